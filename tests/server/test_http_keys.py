"""Idempotency keys, and requests that race."""

import hashlib
from functools import partial

import pytest
from harness import EASY_GAME, at_once, uuid4


@pytest.fixture
def pair(start_server, store_flags):
    """Two servers on one database; with sled, one server twice."""
    first = start_server(*store_flags)
    return [first, start_server(*store_flags) if "--database-url" in store_flags else first]


def test_every_turn_of_a_match_gets_its_first_answer_again(pair):
    one, other = pair
    start_key = uuid4()
    started = one.post("/v1/games", EASY_GAME | {"seed": 7}, key=start_key)
    game, sent = started.ok(201), []
    path = f"/v1/games/{game['id']}"
    while game["status"] == "playing":
        if game["version"] == 4:
            other.post(f"{path}/hint").ok()
        undo = game["version"] % 7 == 0 and game["can_undo"]
        route, body = ("undo", {}) if undo else ("actions", {"action": game["legal_actions"][0]})
        request = partial(pair[len(sent) % 2].post, f"{path}/{route}", body | {"version": game["version"]})
        answer = request(key=f"turn {len(sent)}")
        sent.append((request, answer.body))
        game = answer.ok()

    assert [request(key=f"turn {number}").body for number, (request, _) in enumerate(sent)] == [b for _, b in sent]
    again = other.post("/v1/games", EASY_GAME | {"seed": 7}, key=start_key.upper())
    assert (again.status, again.body, again.headers["Location"]) == (201, started.body, path)
    assert other.fetch(game).ok() == game


def test_a_key_with_another_request_is_refused(server):
    key = uuid4()
    game = server.post("/v1/games", EASY_GAME | {"first": "you"}, key=key).ok(201)
    server.post("/v1/games", EASY_GAME, key=key).problem(422, "idempotency_key_reused")
    played = server.act(game, key="k").ok()
    server.act(game, game["legal_actions"][1], key="k").problem(422, "idempotency_key_reused")
    server.act(played, game["legal_actions"][0], key="k").problem(422, "idempotency_key_reused")
    server.post(f"/v1/games/{game['id']}/undo", key="k").problem(422, "idempotency_key_reused")
    assert server.act(game, game["legal_actions"][0].lower(), key="k").ok() == played
    assert server.fetch(game).ok() == played


def test_a_key_belongs_to_its_game_and_a_refusal_does_not_use_it_up(server):
    for game in server.new_game(), server.new_game():
        server.act(game | {"version": 9}, key="k").problem(409, "stale_version")
        assert server.act(game, key="k").ok()["id"] == game["id"]


@pytest.mark.parametrize(("bare", "quoted"), [("k", '"k"'), ('a"b\\', r'"a\"b\\"'), ("k" * 255, f'"{"k" * 255}"')])
def test_a_key_is_the_same_in_quotes(server, bare, quoted):
    start_key = uuid4()
    started = server.post("/v1/games", EASY_GAME, key=start_key).ok(201)
    assert server.post("/v1/games", EASY_GAME, key=f'"{start_key}"').ok(201) == started
    for game, first, second in (server.new_game(), bare, quoted), (server.new_game(), quoted, bare):
        assert server.act(game, key=first).ok() == server.act(game, key=second).ok()


def test_a_key_that_was_saved_with_its_quotes_is_still_found(start_server, schnapps):
    server = start_server()
    game = server.new_game()
    played = server.act(game, key='"k"').ok()
    bare, quoted = (hashlib.sha256(key).hexdigest()[:16] for key in (b"k", b'"k"'))
    [line] = [line for line in schnapps("export").stdout.splitlines() if bare in line]
    schnapps("import", "--data", "older", input=line.replace(bare, quoted))
    assert start_server("--data", "older").act(game, key='"k"').ok() == played


@pytest.mark.parametrize(
    "key", ["1", "", "00000000-0000-0000-0000-000000000000", "c232ab00-9414-11ec-b3c8-9f6bdeced846"]
)
def test_a_start_key_must_be_a_random_uuid(server, key):
    assert "UUID" in server.post("/v1/games", key=key).problem(422, "invalid_idempotency_key")["detail"]


def test_keys_are_stored_hashed(start_server, schnapps):
    server, keys = start_server(), [uuid4(), "a turn's key"]
    server.act(server.post("/v1/games", EASY_GAME, key=keys[0]).ok(201), key=keys[1]).ok()
    stored = (server.directory / "schnapps-data/sled/db").read_bytes() + schnapps("export").stdout.encode()
    assert hashlib.sha256(keys[1].encode()).digest()[:8] in stored
    for form in [
        *(key.encode() for key in keys),
        keys[0].replace("-", "").encode(),
        bytes.fromhex(keys[0].replace("-", "")),
    ]:
        assert form not in stored


def test_racing_moves_have_exactly_one_winner(pair):
    for _ in range(15):
        game = pair[0].new_game(first="you")
        answers = at_once(*(partial(pair[n % 2].act, game, action) for n, action in enumerate(game["legal_actions"])))
        winner, *losers = sorted(answers, key=lambda answer: answer.status)
        assert [server.fetch(game).ok() for server in pair] == [winner.ok()] * 2
        for loser in losers:
            loser.problem(409, "stale_version")


def test_racing_copies_of_a_request_are_played_once(pair):
    for _ in range(10):
        key = uuid4()
        starts = at_once(*(partial(server.post, "/v1/games", EASY_GAME, key=key) for server in pair * 3))
        game = starts[0].ok(201)
        path, body = f"/v1/games/{game['id']}/actions", {"action": game["legal_actions"][0]}
        moves = at_once(*(partial(server.post, path, body, key="k") for server in pair * 3))
        assert len({answer.body for answer in starts}) == len({answer.body for answer in moves}) == 1
        assert moves[0].ok()["version"] == pair[1].fetch(game).ok()["version"] == 2


def test_a_racing_hint_is_kept_and_does_not_fail_the_move(pair):
    # At `master` the hint tends to be saved while the move is thought about, and at `random` the reverse.
    for level in ["random", "master"] * 2:
        game = pair[0].new_game(level=level, first="you")
        hint, move = at_once(partial(pair[0].post, f"/v1/games/{game['id']}/hint"), partial(pair[1].act, game))
        advised = {entry["action"] for entry in hint.ok()["actions"]}
        assert advised == set([game, move.ok()][hint.json["version"] - 1]["legal_actions"])
        assert pair[0].fetch(game).ok() == move.json | {"assisted": True}
