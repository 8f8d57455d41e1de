"""The game, record and analysis routes."""

import re

import pytest
from harness import ENDGAME


def test_a_match_starts_with_no_body_and_the_defaults(server):
    answer = server.post("/v1/games")
    game = answer.ok(201)
    assert re.fullmatch("[0-9a-f]{32}", game["id"])
    assert answer.headers["Cache-Control"] == "no-store"
    assert server.get(answer.headers["Location"]).ok() == game
    expected = {"version": 1, "status": "playing", "winner": None, "level": "expert", "rules": "snaps", "seeded": False}
    assert expected.items() <= game.items()
    assert game["score"] == {"you": 7, "computer": 7}


@pytest.mark.parametrize("level", ["random", "beginner", "intermediate", "expert", "master"])
def test_every_level_leads_and_answers(server, level):
    game = server.new_game(level=level, first="computer", seed=1)
    assert (game["level"], game["view"]["moves"][0]["by"]) == (level, "computer")
    assert server.act(game).ok()["version"] == 2


def test_a_match_is_played_to_its_end_across_restarts(start_server, store_flags):
    server = start_server(*store_flags)
    game = server.play_until(server.new_game(), lambda game: game["version"] == 5)
    assert server.stop() == 0
    assert server.start().fetch(game).ok() == game
    game = server.play_until(game)
    assert game["score"][game["winner"]] <= 0
    assert game["legal_actions"] == []
    assert server.fetch(game, "/record").ok()["winner"] == game["winner"]


def test_unseeded_games_get_other_cards(server):
    assert len({tuple(server.new_game(seed=None)["view"]["hand"]) for _ in range(8)}) > 4


def test_since_gives_the_events_after_a_version(server):
    answers = [server.new_game()]
    for _ in range(4):
        answers.append(server.act(answers[-1]).ok())
    for since in range(7):
        expected = [event for answer in answers[since:] for event in answer["events"]]
        assert server.fetch(answers[0], f"?since={since}").ok()["events"] == expected


def test_a_stale_version_is_refused_with_the_present_one(server):
    first = server.new_game()
    second = server.act(first).ok()
    assert server.act(first, second["legal_actions"][0]).problem(409, "stale_version")["version"] == 2
    assert server.fetch(first).ok() == second


@pytest.mark.parametrize("typed", ["play:JC", "PLAY:jc", " play : JC ", "play JC", "jc", "J♣"])
def test_actions_are_taken_as_people_type_them(server, typed):
    game = server.act(server.new_game(seed=42, first="you"), typed).ok()
    assert game["events"][0] == {"type": "played", "by": "you", "card": "JC", "version": 2}


def test_a_deleted_game_is_gone_from_every_route(server):
    game = server.new_game()
    path = f"/v1/games/{game['id']}"
    assert server.request("DELETE", path).status == 204
    reads = [server.get(path + suffix) for suffix in ("", "/record", "/review")]
    writes = [server.act(game), server.post(path + "/hint"), server.post(path + "/undo")]
    for answer in [*reads, *writes, server.request("DELETE", path), server.get("/v1/games/not-an-id")]:
        answer.problem(404, "game_not_found")


def test_an_endgame_is_analysed_exactly_and_best_first(server):
    actions = server.post("/v1/analysis", {"position": ENDGAME, "rules": "austrian"}).ok()["actions"]
    assert {entry["action"] for entry in actions} == {f"play:{card}" for card in ENDGAME["hand"]} | {"close"}
    assert all(entry["exact"] for entry in actions)
    values = [entry["value"] for entry in actions]
    assert values == sorted(values, reverse=True)


def test_the_rules_of_an_analysis_count(server):
    actions = server.post("/v1/analysis", {"position": ENDGAME, "rules": "sharp"}).ok()["actions"]
    assert "close" not in [entry["action"] for entry in actions]


def test_an_earlier_position_is_sampled_and_repeats(server):
    body = {"position": ENDGAME | {"unseen": [*ENDGAME["unseen"], "JC", "JS"]}, "samples": 32}
    actions = server.post("/v1/analysis", body).ok()["actions"]
    assert [entry["exact"] for entry in actions] == [False] * 6
    assert server.post("/v1/analysis", body).ok()["actions"] == actions


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"face_up": "AH"}, "AH"), ({"trump": "S"}, "trump"), ({"face_down": 3}, "unseen"), ({"points": [66, 0]}, "65")],
)
def test_a_position_that_cannot_be_is_refused_with_the_reason(server, change, cause):
    assert (
        cause in server.post("/v1/analysis", {"position": ENDGAME | change}).problem(422, "invalid_position")["detail"]
    )
