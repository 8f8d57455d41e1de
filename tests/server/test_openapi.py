"""The OpenAPI document: that it is current and true, and that tools can use it."""

import importlib
import os
import re
import subprocess
import sys
from pathlib import Path

from harness import ROOT, uuid4

DOCUMENT = ROOT / "openapi/openapi.json"


def run_tool(module, *args, cwd, env=None):
    # The client generator formats its code with the ruff that is beside this Python.
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"} | (env or {})
    command = [sys.executable, "-m", module, *map(str, args)]
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def operations(server):
    paths = server.get("/openapi.json").ok()["paths"]
    return [(method.upper(), path, operation) for path, item in paths.items() for method, operation in item.items()]


def examples(operation):
    body = operation.get("requestBody")
    return (
        [example["value"] for example in body["content"]["application/json"]["examples"].values()] if body else [None]
    )


def test_the_committed_document_is_current(server, schnapps):
    served = server.get("/openapi.json").body.decode()
    assert served == schnapps("openapi").stdout
    assert served == DOCUMENT.read_text(), "run: cargo run -- openapi > openapi/openapi.json"
    assert len(server.get("/openapi.json").ok()["components"]["schemas"]["Action"]["enum"]) == 30


def test_every_route_is_described_and_every_example_works(server):
    [start] = [examples(operation)[0] for _, path, operation in operations(server) if path == "/v1/games"]
    needs = {"undo": lambda game: game["can_undo"], "get_review": lambda game: game["last_deal"]}
    for method, path, operation in operations(server):
        assert operation["summary"]
        assert operation["description"]
        for example in examples(operation):
            game = server.play_until(server.post("/v1/games", start).ok(201), needs.get(operation["operationId"], bool))
            answer = server.request(method, path.format(id=game["id"]), example)
            assert str(answer.status) == min(operation["responses"]), (path, answer.body)


def test_the_manual_lists_every_route_and_problem(server):
    manual = (ROOT / "docs/http.md").read_text()
    for _, path, operation in operations(server):
        assert path in manual
        for status, response in operation["responses"].items():
            for code in re.findall(r"- `(\w+)`", response["description"]):
                assert re.search(rf"^\| {status} \|.*`{code}`", manual, re.MULTILINE), code


def test_swagger_ui_is_served_from_the_binary(server):
    assert server.get("/docs").headers["Location"] == "docs/"
    files = re.findall(r'(?:src|href)="([^"]+)"', server.get("/docs/").body.decode())
    assert "./swagger-ui-bundle.js" in files
    for file in files:
        assert server.get(f"/docs/{file.removeprefix('./')}").status == 200
    assert b'validatorUrl: "none"' in server.get("/docs/swagger-initializer.js").body


def test_a_generated_client_plays_a_match(server, tmp_path, monkeypatch):
    options = ["--path", DOCUMENT, "--meta", "none", "--output-path", "generated", "--fail-on-warning"]
    config = tmp_path / "config.json"
    config.write_text('{"post_hooks": [], "content_type_overrides": {"application/openmetrics-text": "text/plain"}}')
    run_tool("openapi_python_client", "generate", *options, "--config", config, cwd=tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    models = importlib.import_module("generated.models")

    with importlib.import_module("generated").Client(server.url, httpx_args={"trust_env": False}) as client:

        def call(operation, *args, **options):
            return importlib.import_module(f"generated.api.{operation}").sync(*args, client=client, **options)

        game = call(
            "games.start_game", body=models.Settings(level=models.Level.RANDOM, seed=4), idempotency_key=uuid4()
        )
        assert len(call("coach.get_hint", game.id).actions) == len(game.legal_actions)
        assert call("coach.undo", game.id).code == "nothing_to_undo"
        seen = set()
        while game.status == models.Status.PLAYING:
            action = models.ActionRequest(action=game.legal_actions[0], version=game.version)
            game = call("games.take_action", game.id, body=action)
            seen |= {type(event) for event in game.events}
        assert {models.TrickWonEvent, models.DealEndedEvent, models.MatchEndedEvent} <= seen
        assert call("games.get_record", game.id).winner == game.winner
        assert call("coach.get_review", game.id).decisions


def test_schemathesis_finds_nothing(start_server, tmp_path):
    server, seed = start_server("--api-key", "key"), os.environ.get("SCHEMATHESIS_SEED", "1")
    options = ["--checks", "all", "--seed", seed, "--max-examples", 15, "--generation-database", "none", "--no-color"]
    options += ["--output-sanitize", "false"]
    report = run_tool(
        "schemathesis.cli",
        *["run", f"{server.url}/openapi.json", "--header", "Authorization: Bearer key", *options],
        cwd=tmp_path,
        env={"SCHEMATHESIS_HOOKS": str(Path(__file__).with_name("schemathesis_hooks.py"))},
    )
    assert "Tested: 11" in report
    assert "panicked" not in server.log
