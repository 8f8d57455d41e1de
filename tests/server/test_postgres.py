"""What only PostgreSQL has: outages, the schema and TLS. Other files run their tests on both stores."""

import os
import shutil
import signal

import pytest
from database import Postgres
from harness import missing, uuid4, wait_until


@pytest.fixture
def own_postgres():
    with Postgres() as own:
        yield own


def test_servers_answer_503_while_the_database_is_down_and_then_go_on(start_server, own_postgres):
    # A database that is set to lose its latest commits in a crash must not lose a move.
    own_postgres.sql(own_postgres.url(), "ALTER DATABASE postgres SET synchronous_commit = off")
    servers = [start_server("--database-url", own_postgres.url()) for _ in range(2)]
    game = servers[1].act(servers[0].new_game()).ok()
    own_postgres.crash()
    for server in servers:
        for answer in server.act(game, key="k"), server.fetch(game), server.post("/v1/games"), server.get("/health"):
            answer.problem(503, "store_unavailable")
    own_postgres.start()
    for server in servers:
        wait_until(lambda server=server: server.get("/health").status == 200)
        assert server.act(game, key="k").ok()["version"] == 3
        assert server.log.count("the database is unavailable") == server.log.count("the database is back") == 1


def test_a_database_that_hangs_gives_503_and_the_resent_move_is_played_once(start_server, postgres):
    url = postgres.new_database()
    server = start_server("--database-url", url, "--database-connections", 1)
    game = server.new_game()
    ours = "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'schnapps'"
    backend = int(postgres.sql(url, ours))
    os.kill(backend, signal.SIGSTOP)
    try:
        server.act(game, key="k").problem(503, "store_unavailable")
        assert server.act(game, key="k").ok()["version"] == 2
    finally:
        os.kill(backend, signal.SIGCONT)


def test_health_says_when_the_database_is_read_only(start_server, postgres):
    url = postgres.new_database()
    name, server = url.rpartition("/")[2], start_server("--database-url", url)
    postgres.sql(postgres.url(), f"ALTER DATABASE {name} SET default_transaction_read_only = on")
    postgres.sql(
        postgres.url(), f"SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE datname = '{name}'"
    )
    for answer in server.get("/health"), server.post("/v1/games", key=uuid4()), server.get("/health"):
        answer.problem(503, "store_unavailable")
    postgres.sql(postgres.url(), f"ALTER DATABASE {name} RESET default_transaction_read_only")
    server.get("/health").ok()


def test_a_schema_from_a_later_release_is_left_alone(schnapps, postgres):
    url = postgres.new_database()
    schnapps("import", "--database-url", url, input="")
    postgres.sql(url, "UPDATE schnapps_schema SET version = 99")
    assert "99 is from a later release" in schnapps("serve", "--port", 0, "--database-url", url, code=1).stderr


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("postgres://test:s3cret@127.0.0.1:{port}/absent", "does not exist"),
        ("postgres://test:s3cret@127.0.0.1:{port}/postgres?sslmode=require", "does not support TLS"),
        ("postgres://test:s3cret@127.0.0.1:{port}/postgres?sslmode=strict", "verify-full"),
        ("postgres://test:s3cret@127.0.0.1:{port}/postgres?sslrootcert=absent.pem", "absent.pem"),
        ("mysql://test:s3cret@127.0.0.1:{port}/postgres", "postgres://user"),
    ],
)
def test_a_url_that_does_not_work_is_explained_without_its_password(schnapps, postgres, url, cause):
    error = schnapps("serve", "--port", 0, "--database-url", url.format(port=postgres.port), code=1).stderr
    assert cause in error
    assert "s3cret" not in error


def test_tls_is_checked_as_sslmode_says(own_postgres, schnapps, start_server):
    if not shutil.which("openssl"):
        missing("openssl is not installed")

    def certificate(name, *options):
        key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", f"data/{name}.key"]
        own_postgres.run("openssl", "req", "-x509", *key, "-subj", f"/CN={name}", "-out", f"data/{name}.crt", *options)
        return own_postgres.directory / f"data/{name}.crt"

    root, stranger = certificate("root"), certificate("stranger")
    leaf = ["-addext", "subjectAltName=DNS:localhost", "-addext", "basicConstraints=CA:FALSE"]
    certificate("server", "-CA", "data/root.crt", "-CAkey", "data/root.key", *leaf)
    (own_postgres.directory / "data/pg_hba.conf").write_text("hostssl all all 127.0.0.1/32 trust\n")
    own_postgres.crash()
    own_postgres.start("-c ssl=on")

    for host, query, refusal in [
        ("127.0.0.1", "", None),
        ("127.0.0.1", "sslmode=require", None),
        ("127.0.0.1", "sslmode=disable", "no encryption"),
        ("127.0.0.1", f"sslmode=require&sslrootcert={stranger}", "UnknownIssuer"),
        ("127.0.0.1", f"sslmode=verify-ca&sslrootcert={root}", None),
        ("127.0.0.1", f"sslmode=verify-full&sslrootcert={root}", "not valid for name"),
        ("localhost", f"sslmode=verify-full&sslrootcert={stranger}", "UnknownIssuer"),
        ("localhost", "sslmode=verify-full", "certificate"),
    ]:
        done = schnapps("export", "--database-url", f"{own_postgres.url(host=host)}?{query}", code=int(bool(refusal)))
        assert (refusal or "exported: 0") in done.stderr
    server = start_server(
        "--database-url", f"{own_postgres.url(host='localhost')}?sslmode=verify-full&sslrootcert={root}"
    )
    assert server.act(server.new_game()).ok()["version"] == 2
