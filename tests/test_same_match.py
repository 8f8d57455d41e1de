"""One seed and the same actions give the same match in Rust, over HTTP and in Python."""

import json
import random
import subprocess

import pytest
from harness import ROOT

import schnapps

SETTINGS = [
    {"seed": 42},
    {"seed": 0, "level": "random", "rules": {"closing": False, "late_exchange": True}},
    {"seed": 1, "level": "beginner", "target": 9, "rules": "austrian", "first": "computer"},
    {"seed": 2**64 - 1, "level": "intermediate", "rules": "sharp", "first": "you"},
    {"seed": 3, "level": "master"},
]


def over_http(server, settings):
    """The actions of a match of random play, and its transcript: each state, and then the record."""
    chooser, actions = random.Random(settings["seed"]), []
    states = [server.post("/v1/games", settings).ok(201)]
    while states[-1]["status"] == "playing":
        actions.append(chooser.choice(states[-1]["legal_actions"]))
        states.append(server.act(states[-1], actions[-1]).ok())
    answers = [*states, server.fetch(states[-1], "/record").ok()]
    return actions, [{key: value for key, value in answer.items() if key != "id"} for answer in answers]


def in_rust(binary, settings, actions):
    example = binary.parent / "examples" / "transcript"
    example = example if example.exists() else ROOT / "target/debug/examples/transcript"
    assert example.exists(), "run `cargo build --examples`"
    lines = subprocess.check_output([example, json.dumps(settings), *actions]).splitlines()
    return [json.loads(line) for line in lines]


def in_python(settings, actions):
    game = schnapps.Game(**settings)
    transcript = [game.state]
    for action in actions:
        game = schnapps.Game.from_json(game.to_json())
        game.play(action)
        transcript.append(game.state)
    return json.loads(json.dumps([*transcript, game.record()]))


@pytest.mark.parametrize("settings", SETTINGS, ids=lambda settings: settings.get("level", "default"))
def test_one_seed_and_the_same_actions_give_the_same_match(binary, server, settings):
    actions, transcript = over_http(server, settings)
    assert len(transcript[-1]["deals"]) >= 3
    assert in_rust(binary, settings, actions) == transcript
    assert in_python(settings, actions) == transcript


def test_a_seeded_deal_is_the_first_of_the_match_with_that_seed(server):
    game = server.new_game(seed=7, first="you")
    assert [str(card) for card in schnapps.Deal(seed=7).view(0).hand] == game["view"]["hand"]


def test_the_coach_says_the_same_over_http_and_in_python(server):
    remote, local = server.new_game(seed=5), schnapps.Game(level="random", seed=5)
    hint = server.post(f"/v1/games/{remote['id']}/hint").ok()["actions"]
    assert [(entry["action"], entry["value"]) for entry in hint] == [(it.action, it.value) for it in local.hint()]
    server.play_until(remote, lambda game: game["last_deal"])
    while not local.last_deal:
        local.play(local.legal_actions[0])
    assert server.fetch(remote, "/review").ok() == json.loads(json.dumps(local.review()))


def test_the_arena_gives_the_same_result_from_the_command_and_in_python(binary):
    command = [binary, "arena", "beginner", "random", "--deals", "20", "--seed", "9", "--rules", "sharp", "--json"]
    printed = json.loads(subprocess.check_output(command))
    result = schnapps.arena("beginner", "random", deals=20, seed=9, rules="sharp")
    assert (printed["mean"], printed["interval"]) == (result.mean, list(result.interval))
    assert (printed["win_rate"], printed["win_interval"]) == (result.win_rate, list(result.win_interval))
