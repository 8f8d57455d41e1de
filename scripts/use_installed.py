"""Uses a freshly installed `schnapps` as a newcomer would. `check-install` runs it."""

import json
import os
import subprocess
import sys
import urllib.request
from importlib import metadata
from pathlib import Path

import schnapps

COMMAND = str(Path(sys.executable).with_name("schnapps"))
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith("SCHNAPPS_")}


def check_package() -> None:
    assert Path(schnapps.__file__).is_relative_to(sys.prefix), schnapps.__file__
    installed = {distribution.name for distribution in metadata.distributions()}
    assert installed - {"pip", "setuptools"} == {"schnapps"}, installed
    files = {file.name for file in metadata.files("schnapps") or []}
    assert files >= {"py.typed", "_native.pyi", "LICENSE-MIT", "LICENSE-APACHE"}, files


def check_match() -> None:
    game = schnapps.Game(seed=1)
    while not game.finished:
        game.play(game.legal_actions[0])
    assert game.winner in ("you", "computer")


def check_command() -> None:
    arena = subprocess.check_output([COMMAND, "arena", "expert", "random", "--deals", "20", "--json"])
    assert json.loads(arena)["deals"] == 20
    assert b"Your hand" in subprocess.check_output([COMMAND, "play"], stdin=subprocess.DEVNULL)


def check_server() -> None:
    with subprocess.Popen([COMMAND, "serve", "--port", "0"], stdout=subprocess.PIPE, env=ENVIRONMENT) as server:
        try:
            assert server.stdout
            url = next(word for word in server.stdout.readline().decode().split() if word.startswith("http://"))
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            for page in ("", "docs/"):
                assert b"<html" in direct.open(url + page).read(), page
            assert json.load(direct.open(url + "v1/games", data=b"{}"))["status"] == "playing"
        finally:
            server.terminate()
    assert server.returncode == 0, server.returncode


for check in (check_package, check_match, check_command, check_server):
    check()
print(f"schnapps {metadata.version('schnapps')} installs alone, plays and serves")
