"""What other game APIs got wrong, checked on every turn of some seeded matches."""

import hashlib
import json
import random
import re
from dataclasses import dataclass

import pytest


@dataclass
class Turn:
    game: dict
    others: list  # What the other routes, and refusals, said at this version.
    record: dict  # Of the whole match.


def play_and_ask(server, game, dice):
    turns = []
    while game["status"] == "playing":
        refusals = [server.act(game, "marry:KH" if "marry:KH" not in game["legal_actions"] else "?")]
        refusals += [server.act(game | {"version": 0}), server.fetch(game, f"/review?deal={game['view']['deal']}")]
        assert [answer.status for answer in refusals] == [422, 409, 409]
        turns.append((game, [server.fetch(game, "?since=0"), server.fetch(game, "/record"), *refusals]))
        game = server.act(game, dice.choice(game["legal_actions"])).ok()
    record = server.fetch(game, "/record").ok()
    return [Turn(game, others, record) for game, others in turns]


@pytest.fixture(scope="module")
def turns(server):
    return [
        turn for seed in range(12) for turn in play_and_ask(server, server.new_game(seed=seed), random.Random(seed))
    ]


def events(turns, kind, **fields):
    """Each such event with its turn. There must be some."""
    found = [(t, e) for t in turns for e in t.game["events"] if ({"type": kind} | fields).items() <= e.items()]
    assert found
    return found


def seen_cards(turn):
    """What the player can have seen, worked out from the deck that was revealed later."""
    view = turn.game["view"]
    deck = turn.record["deals"][view["deal"] - 1]["deck"]
    seen = {*(deck[:5] if view["leader"] == "you" else deck[5:10]), deck[19]}
    draws = (10 - view["face_down"]) // 2
    for number, trick in enumerate(view["tricks"][:draws]):
        seen.add(deck[10 + 2 * number + (trick["winner"] == "computer")])
    for move in view["moves"]:
        verb, _, card = move["action"].partition(":")
        seen |= {"play": {card}, "marry": {"K" + card[1:], "Q" + card[1:]}, "exchange": {"J" + view["trump"]}}.get(
            verb, set()
        )
    return seen


def without_finished_deals(answer):
    answer = answer | {"last_deal": None, "deals": answer.get("deals", [])[-1:], "detail": None}
    starts = [index for index, event in enumerate(answer.get("events", [])) if event["type"] == "deal_started"]
    return answer | {"events": answer["events"][starts[-1] :]} if starts else answer


def test_no_answer_names_an_unseen_card(turns):
    for turn in turns:
        for answer in [turn.game, *(other.json for other in turn.others)]:
            named = set(re.findall(r"\b[ATKQJ][CDHS]\b", json.dumps(without_finished_deals(answer))))
            assert named <= seen_cards(turn), answer


def test_no_answer_holds_a_secret_or_a_salt_before_its_time(start_server, schnapps):
    server = start_server()
    turns = play_and_ask(server, server.new_game(), random.Random(0))
    saved = json.loads(schnapps("export").stdout)["saved"]["game"]
    for turn in turns:
        salts = [deal["salt"] for deal in turn.record["deals"][turn.game["view"]["deal"] - 1 :]]
        said = json.dumps(turn.game) + "".join(f"{other.headers}{other.body}" for other in turn.others)
        assert not [secret for secret in [saved["deck_secret"], saved["computer_secret"], *salts] if secret in said]
        assert '"seed"' not in said


def test_games_that_differ_in_hidden_cards_give_the_same_answers(start_server, schnapps):
    server = start_server()
    game = server.new_game(seed=3, first="you")
    server.stop()
    line = json.loads(schnapps("export").stdout) | {"id": "f" * 32}
    deck = line["saved"]["game"]["decks"][0]
    deck[5:19] = reversed(deck[5:19])
    schnapps("import", input=json.dumps(line))
    server.start()

    def answers(game):
        said = [server.post(f"/v1/games/{game['id']}/hint"), server.fetch(game), server.fetch(game, "/record")]
        said += [server.act(game, f"play:{card}") for card in sorted(deck[5:])]
        return [re.sub(rb"[0-9a-f]{32,}", b"", answer.body) for answer in said]

    assert answers(game) == answers(game | {"id": line["id"]})


def test_each_deck_fits_the_commitment_given_before_its_first_card(turns):
    for turn, started in events(turns, "deal_started"):
        deal = turn.record["deals"][started["deal"] - 1]
        assert hashlib.sha256(f"{deal['salt']}:{' '.join(deal['deck'])}".encode()).hexdigest() == started["commitment"]
        assert started["face_up"] == deal["deck"][19]
    for turn, ended in events(turns, "deal_ended"):
        deal = turn.record["deals"][ended["deal"] - 1]
        assert (ended["deck"], ended["salt"]) == (deal["deck"], deal["salt"])


def test_a_married_card_stays_known_until_it_is_played(turns):
    longest = 0
    for view in (turn.game["view"] for turn in turns):
        actions = [move["action"] for move in view["moves"] if move["by"] == "computer"]
        for index, action in enumerate(actions):
            partner = {"marry:K": "Q", "marry:Q": "K"}.get(action[:-1])
            if partner and f"play:{partner}{action[-1]}" not in actions:
                assert partner + action[-1] in view["known"]
                longest = max(longest, len(actions) - index)
    assert longest > 2


def test_an_exchange_is_an_event_of_its_own_and_keeps_the_lead(turns):
    for turn, event in events(turns, "exchanged", by="computer"):
        assert event["gave"] == "J" + event["took"][1]
        assert turn.game["events"][turn.game["events"].index(event) + 1]["by"] == "computer"


@pytest.mark.parametrize("key", ["closed_by", "face_up"])
def test_a_closed_or_used_up_talon_still_shows_trumps(turns, key):
    late = [turn for turn in turns if (turn.game["view"][key] is None) == (key == "face_up")]
    assert late
    for turn in late:
        assert turn.game["view"]["trump"] == turn.record["deals"][turn.game["view"]["deal"] - 1]["deck"][19][1]


def test_a_failed_close_says_so_and_names_the_opponent(turns):
    results = [event for _, event in events(turns, "deal_ended", closed_by="you", winner="computer")]
    assert {result["reason"] for result in results} == {"close_failed"}


def test_a_finished_deal_stays_readable_beside_the_new_one(turns):
    for turn, ended in events(turns, "deal_ended"):
        assert turn.game["view"]["deal"] == ended["deal"] + 1
        assert turn.game["last_deal"].items() <= ended.items()
        assert len(turn.game["last_deal"]["last_trick"]["cards"]) == 2
        assert turn.game["view"]["tricks"] == []


def test_refusals_name_their_cause_and_change_nothing(server):
    leading, answering = server.new_game(seed=42, first="you"), server.new_game(seed=42, first="computer")
    closed = server.act(server.new_game(seed=42, first="you"), "close").ok()
    for game, action, rule in [
        (leading, "marry:KC", "needs_king_and_queen"),
        (leading, "play:AH", "card_not_in_hand"),
        (answering, "marry:KH", "needs_lead"),
        (closed, "close", "talon_closed"),
    ]:
        problem = server.act(game, action).problem(422, "illegal_action")
        assert (problem["rule"], problem["legal_actions"]) == (rule, game["legal_actions"])
        assert server.fetch(game).ok() == game
    null = server.post(f"/v1/games/{leading['id']}/actions", {"action": None}).problem(422, "invalid_request")
    assert re.search("action.*null.*play:TH", null["detail"])
    assert server.fetch(leading).ok() == leading


def test_a_card_after_the_match_has_its_own_code_and_the_result_stays(server):
    game = server.play_until(server.new_game())
    server.act(game, "play:AH").problem(409, "game_finished")
    assert server.fetch(game).ok() == game


def test_options_hold_beside_a_seed_in_later_deals_too(server):
    options = {"level": "beginner", "target": 9, "rules": "sharp"}
    game = server.new_game(seed=2**64 - 1, first="computer", **options)
    assert (game["score"], game["view"]["leader"]) == ({"you": 9, "computer": 9}, "computer")
    while game["status"] == "playing":
        assert (options | {"seeded": True}).items() <= game.items()
        assert not [action for action in game["legal_actions"] if action.startswith("marry:Q")]
        game = server.act(game).ok()
    assert game["view"]["deal"] >= 3
