"""Fixtures that start the real `schnapps` binary, and PostgreSQL for it. The helpers are in `harness.py`."""

import pytest
from harness import Server, find_binary


@pytest.fixture(scope="session")
def binary():
    """The path of the `schnapps` command: `$SCHNAPPS_BIN`, or else the debug build."""
    return find_binary()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server with the default options, shared by the whole run. Do not stop it."""
    with Server(tmp_path_factory.mktemp("server")) as shared:
        yield shared


@pytest.fixture
def start_server(tmp_path):
    """`start_server(*flags, env=None)` starts a server of the test's own. All of a test's servers share a directory."""
    servers = []

    def start(*flags, **options):
        servers.append(Server(tmp_path, *flags, **options))
        return servers[-1].start()

    yield start
    for started in servers:
        started.kill()
