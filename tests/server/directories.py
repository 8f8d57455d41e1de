"""Data directories to damage, and ways to look at them."""

import json
import random
import subprocess
from pathlib import Path

from harness import PATIENCE, Server, environment, find_binary

FIXTURES = Path(__file__).parent / "fixtures"
EXPORT = FIXTURES / "format-1.jsonl"
SEGMENT = 512 * 1024


def run(*args, **options):
    command = [find_binary(), *map(str, args)]
    return subprocess.run(
        command, env=environment(), capture_output=True, text=True, timeout=PATIENCE, check=False, **options
    )


def games_in(export):
    return {line["id"]: line for line in map(json.loads, export.splitlines())}


def exported(data):
    """The games of a directory that must be whole."""
    done = run("export", "--data", data)
    assert done.returncode == 0, done.stderr
    return games_in(done.stdout)


def copies(count, seed=0):
    """An export of this many games, each with a start key."""
    dice, line = random.Random(seed), json.loads(min(EXPORT.read_text().splitlines(), key=len))
    names = ({"id": dice.randbytes(16).hex(), "start_key": dice.randbytes(16).hex()} for _ in range(count))
    return "".join(json.dumps(line | name) + "\n" for name in names)


def ballast(count, size, seed=0):
    """An export of records that are no games. They fill a store quickly."""
    dice = random.Random(seed)
    ids = (dice.randbytes(16).hex() for _ in range(count))
    lines = ({"id": id, "updated": 1, "start_key": None, "damaged": "ff" + dice.randbytes(size).hex()} for id in ids)
    return "".join(json.dumps(line) + "\n" for line in lines)


def fill(data, export):
    done = run("import", "--data", data, input=export)
    assert done.returncode == 0, done.stderr


def contents(data):
    """The bytes of each file, by its path within the directory."""
    return {path.relative_to(data).as_posix(): path.read_bytes() for path in sorted(data.rglob("*")) if path.is_file()}


def write_out(files, data):
    (data / "sled/blobs").mkdir(parents=True)
    for name, content in files.items():
        (data / name).write_bytes(content)


def flip(path, offset):
    with path.open("r+b") as file:
        file.seek(offset)
        byte = file.read(1)[0]
        file.seek(offset)
        file.write(bytes([byte ^ 1]))


def serve_or_refuse(data, *flags, logs=None):
    """A started server, or else None, with its message. A refusal has exit code 1 and no panic."""
    server = Server(logs or data.parent, "--data", data, *flags)
    try:
        return server.start(), server.log
    except AssertionError:
        server.process.communicate(timeout=PATIENCE)
    assert server.process.returncode == 1, server.log
    assert "panic" not in server.log
    return None, server.log
