"""A real PostgreSQL, unprivileged, in a temporary directory."""

import os
import shutil
import socket
import subprocess
import tempfile
import uuid
from pathlib import Path

from harness import missing

# PostgreSQL refuses to run as root.
OWNER = "nobody" if os.geteuid() == 0 else None


def find_programs():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = shutil.which("initdb") or (debian and debian[-1])
    if not initdb:
        missing("PostgreSQL is not installed")
    return Path(initdb).resolve().parent


class Postgres:
    def __init__(self):
        self.programs = find_programs()
        self.directory = Path(tempfile.mkdtemp(prefix="schnapps-postgres-"))
        if OWNER:
            shutil.chown(self.directory, OWNER)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.run(self.programs / "initdb", "-D", "data", "-A", "trust", "-U", "test", "-N")

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        if (self.directory / "data/postmaster.pid").exists():
            self.crash()
        shutil.rmtree(self.directory)

    def run(self, *command):
        done = subprocess.run(command, cwd=self.directory, user=OWNER, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def start(self, options=""):
        options = f"-p {self.port} -h 127.0.0.1 -k '' -c fsync=off {options}"
        self.run(self.programs / "pg_ctl", "-D", "data", "-l", "log", "-o", options, "-w", "start")

    def crash(self):
        self.run(self.programs / "pg_ctl", "-D", "data", "-m", "immediate", "stop")

    def sql(self, url, statement):
        return self.run(self.programs / "psql", "-XAt", "-c", statement, url)

    def url(self, database="postgres", host="127.0.0.1"):
        return f"postgres://test@{host}:{self.port}/{database}"

    def new_database(self):
        """The URL of an empty database."""
        name = f"games_{uuid.uuid4().hex}"
        self.sql(self.url(), f"CREATE DATABASE {name}")
        return self.url(name)
