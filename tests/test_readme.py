"""The examples of the README and of the command's page run as they are written, and the docs' links lead somewhere."""

import os
import re
import shutil
import subprocess

import pytest
from harness import PATIENCE, ROOT, environment, missing

README = ROOT / "README.md"
PAGES = sorted([README, *ROOT.glob("docs/*.md"), *ROOT.glob("[!.]*/README.md")])


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)


def shell(script, binary):
    env = environment({"PATH": f"{binary.parent}{os.pathsep}{os.environ['PATH']}", "no_proxy": "127.0.0.1"})
    command = ["bash", "-euo", "pipefail", "-c", script]
    return subprocess.check_output(command, stdin=subprocess.DEVNULL, env=env, text=True, timeout=PATIENCE)


def test_the_python_examples_run(capsys):
    exec("\n".join(blocks(README, "python")), {})
    assert capsys.readouterr().out.startswith(("you ", "computer "))


def test_the_curl_example_plays_a_whole_match(server, binary):
    if not (shutil.which("curl") and shutil.which("jq")):
        missing("the example needs curl and jq")
    (example,) = [block for block in blocks(README, "sh") if "curl" in block]
    script = example.replace("http://127.0.0.1:8080", server.url)
    assert set(re.findall(r"https?://[^/]+", script)) == {server.url}
    assert re.search(r'"winner": "(you|computer)"', shell(script, binary))


@pytest.mark.parametrize("page", [README, ROOT / "docs/command.md"], ids=lambda page: page.name)
def test_the_terminal_examples_run(page, binary):
    examples = [block for block in blocks(page, "sh") if block.startswith(("schnapps play", "schnapps arena"))]
    printed = shell("".join(examples), binary)
    assert "Your hand" in printed and "95% interval" in printed


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_to_a_file_and_a_heading(page):
    for path, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_lists_every_page():
    assert [page.name for page in ROOT.glob("docs/*.md") if f"(docs/{page.name})" not in README.read_text()] == []
