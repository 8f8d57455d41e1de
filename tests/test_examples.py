"""The example clients run against a real server."""

import re
import shutil
import subprocess
import sys

import pytest
from harness import PATIENCE, ROOT, environment, missing


def run(*command, cwd):
    env = environment({"no_proxy": "127.0.0.1"})
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, timeout=3 * PATIENCE)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("seed", "123")
def test_a_program_deals_its_own_cards(server, seed):
    printed = run(sys.executable, "-S", "own_cards.py", server.url, seed, cwd=ROOT / "examples")
    assert "computer play:" in printed and re.search(r"The (player|computer) wins [123]\.\n$", printed)


def test_a_generated_typescript_client_plays_a_match(server, tmp_path):
    if not shutil.which("npm"):
        missing("the example needs npm")
    example = tmp_path / "examples/typescript"
    shutil.copytree(ROOT / "examples/typescript", example, ignore=shutil.ignore_patterns("node_modules"))
    shutil.copytree(ROOT / "openapi", tmp_path / "openapi")
    run("npm", "ci", "--prefer-offline", "--no-audit", "--no-fund", "--ignore-scripts", cwd=example)
    run("npm", "run", "build", cwd=example)
    printed = run("npm", "start", "--", server.url, cwd=example)
    assert "\nTalon: " in printed and re.search(r"Winner: (you|computer)\.", printed)
