"""SIGKILL at each system call of a start that writes, by strace's fault injection."""

import itertools
import os
import shutil
import signal
import subprocess
import tarfile

import pytest
from directories import FIXTURES, contents, copies, exported, fill, flip, serve_or_refuse, write_out
from harness import PATIENCE, environment, missing

# A file that is created is written next, so the kill at that write finds it empty.
CALLS = ["/^mkdir", "write", "pwrite64", "sync_file_range", "ftruncate", "/^rename", "/^unlink", "fsync", "fdatasync"]


def is_killed(binary, data, flags, call, count):
    """Starts a server, and tells whether a thread of it made this call so many times before it listened."""
    strace = ["strace", "-f", "-o", os.devnull, "-e", f"trace={call}", "-e", f"inject={call}:signal=KILL:when={count}"]
    command = [*strace, binary, "serve", "--port", "0", "--log-level", "off", "--data", data, *flags]
    with subprocess.Popen(command, env=environment(), stdout=subprocess.PIPE, start_new_session=True) as traced:
        if has_started := bool(traced.stdout.readline()):
            os.killpg(traced.pid, signal.SIGKILL)
        traced.communicate(timeout=PATIENCE)
    assert traced.returncode == -signal.SIGKILL
    return not has_started


@pytest.mark.parametrize("state", ["new", "released", "used", "damaged"])
def test_the_next_start_finds_every_game(binary, tmp_path, state):
    if not shutil.which("strace"):
        missing("strace is not installed")
    data, flags, games = tmp_path / "schnapps-data", [], {}
    if state == "released":
        with tarfile.open(FIXTURES / "format-2.tar.gz") as archive:
            archive.extractall(tmp_path, filter="data")
    elif state != "new":
        fill(data, copies(2))
        fill(data, copies(2, seed=1))
    if state != "new":
        games = exported(data)
    if state == "damaged":
        flip(next(data.glob("sled/snap.*")), 0)
        flags = ["--salvage"]
    files, kills = contents(data), 0

    for call in CALLS:
        for count in itertools.count(1):
            shutil.rmtree(data, ignore_errors=True)
            if files:
                write_out(files, data)
            if not is_killed(binary, data, flags, call, count):
                break
            kills += 1
            server, message = serve_or_refuse(data, *flags)
            assert server, f"after a kill at {call} {count}: {message}"
            server.kill()
            assert exported(data) == games, f"after a kill at {call} {count}"
    assert kills >= 10
    print(f"{state}: {kills} kills")
