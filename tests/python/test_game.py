"""One suite for `Game` and `RemoteGame`."""

import copy
import json
import pickle
import typing
from concurrent.futures import ThreadPoolExecutor

import pytest
from playing import finish_deal

import schnapps


@pytest.fixture(params=["local", "remote"])
def new_game(request):
    start = (
        schnapps.Game if request.param == "local" else schnapps.connect(request.getfixturevalue("server").url).new_game
    )
    return lambda **options: start(**{"level": "random", "seed": 7, "first": "you"} | options)


def test_options(new_game):
    game = new_game(level="Beginner", target=9, rules="austrian", first="computer")
    assert (game.level, game.target, game.rules, game.version) == ("beginner", 9, "austrian", 1)
    assert game.score == {"you": 9, "computer": 9}
    assert (game.view.seat, game.view.score, game.view.rules) == (1, (9, 9), "austrian")
    assert (game.events[0].type, game.events[-1].card) == ("deal_started", game.view.led)
    assert new_game(rules={"late_close": False}).rules["late_close"] is False


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ({"level": "best"}, "level.*beginner"),
        ({"target": 8}, "7 or 9"),
        ({"first": "me"}, "first.*computer"),
        ({"rules": "x"}, "austrian"),
        ({"seed": -1}, "seed"),
    ],
)
def test_bad_options(new_game, option, cause):
    with pytest.raises(schnapps.InvalidError, match=cause):
        new_game(**option)


def test_a_whole_match(new_game):
    game, bot = new_game(), schnapps.Bot("random")
    events = game.events
    while not game.finished:
        assert (game.view.legal_actions, game.view.score) == (game.legal_actions, (game.score.you, game.score.computer))
        events += game.play(bot(game.view))
    assert events == game.events_since(0)
    assert events[-1] == {"type": "match_ended", "winner": game.winner, "version": game.version}
    assert game.score[game.winner] <= 0
    assert game.legal_actions == game.view.legal_actions == game.events_since(2**64 - 1) == []
    for refused in (lambda: game.play("TH"), game.hint, game.undo):
        with pytest.raises(schnapps.GameFinishedError):
            refused()
    assert game.record().deals[-1].result == game.last_deal


def test_the_record_replays_in_a_deal(new_game):
    game = new_game()
    finish_deal(game)
    done, running = game.record().deals
    deal = schnapps.Deal.from_deck(done.deck)
    for action in done.actions:
        deal.play(action)
    assert deal.reward(0) == done.result.game_points * (1 if done.result.winner == "you" else -1)
    assert running.deck is None


def test_answers_hold_cards_and_actions_and_are_the_callers_own(new_game):
    game = new_game()
    played = game.play(game.legal_actions[0].card.lower())[0]
    assert (played.type, played["by"], type(played.card)) == ("played", "you", schnapps.Card)
    assert type(game.state.view.moves[0].action) is schnapps.Action
    with pytest.raises(AttributeError, match="no 'stake', only type"):
        _ = played.stake
    before = json.dumps(game.state)
    game.legal_actions.clear()
    game.state.view.hand.clear()
    game.score["you"] = 0
    assert json.dumps(game.state) == before
    assert pickle.loads(pickle.dumps(game.state)).view.hand == game.view.hand


def test_refusals_change_nothing(new_game):
    game = new_game()
    before = game.state
    with pytest.raises(schnapps.IllegalActionError, match="not in your hand") as refusal:
        game.play(game.view.unseen[0])
    assert (refusal.value.rule, refusal.value.legal_actions) == ("card_not_in_hand", game.legal_actions)
    for junk in ("dance", None):
        with pytest.raises(schnapps.NotationError):
            game.play(junk)
    assert game.state == before


def test_hint(new_game):
    game = new_game()
    assert not game.assisted
    assert game.hint() == schnapps.analyse(game.view)
    assert (game.version, game.assisted) == (1, True)


def test_undo(new_game):
    game = new_game()
    view, action = game.view, game.legal_actions[0]
    with pytest.raises(schnapps.GameError) as refusal:
        game.undo()
    assert (refusal.value.code, game.can_undo) == ("nothing_to_undo", False)
    game.play(action)
    later = game.view
    assert game.can_undo
    (undone,) = game.undo()
    assert (undone.type, undone.actions[0], game.view, game.version, game.assisted) == ("undone", action, view, 3, True)
    game.play(action)
    assert game.view == later
    finish_deal(game)
    assert not game.can_undo


def test_review(new_game):
    game = new_game()
    with pytest.raises(schnapps.GameError) as refusal:
        game.review()
    assert refusal.value.code == "no_finished_deal"
    hand, actions = game.view.hand, finish_deal(game)
    review = game.review()
    assert (review.deal, review.hands.you, review.result) == (1, hand, game.last_deal)
    assert [decision.played for decision in review.decisions] == actions
    assert all(decision.loss >= 0 and decision.best.kind for decision in review.decisions)
    assert not game.assisted
    for deal in (2, 2**64 - 1):
        with pytest.raises(schnapps.GameError, match="no such finished deal"):
            game.review(deal)
    with pytest.raises(schnapps.InvalidError, match="from 1"):
        game.review(0)


def test_repr(new_game):
    game = new_game()
    assert f"Game against random: you need 7, the computer 7; hand {' '.join(game.view.hand)}>" in repr(game)


def test_local_answers_equal_the_servers_json(server):
    game, sent = schnapps.Game("random", seed=11), server.new_game(seed=11)
    while game.last_deal is None:
        game.play(game.legal_actions[0])
        sent = server.act(sent).ok()
        assert game.state == {key: sent[key] for key in game.state}
    assert {"id": sent["id"], **game.record()} == server.fetch(sent, "/record").ok()
    assert game.review(1) == server.fetch(sent, "/review").ok()


def test_every_key_of_an_answer_is_annotated():
    def check(value):
        if isinstance(value, dict):
            keys = schnapps.CARDS if type(value) is dict else typing.get_type_hints(type(value))
            assert set(value) <= set(keys), type(value)
        for part in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
            check(part)

    game = schnapps.Game("random", seed=2)
    finish_deal(game)
    check([game.state, game.record(), game.review()])
    for seed in range(5):
        game = schnapps.Game("random", seed=seed)
        while not game.finished:
            check(game.play(game.legal_actions[-1]))


@pytest.mark.parametrize(
    "duplicate",
    [
        schnapps.Game.copy,
        copy.copy,
        copy.deepcopy,
        lambda game: pickle.loads(pickle.dumps(game)),
        lambda game: schnapps.Game.from_json(game.to_json().encode("utf-8-sig")),
    ],
)
def test_a_copy_goes_on_as_the_original(duplicate):
    game = schnapps.Game("random", seed=1)
    game.play(game.legal_actions[0])
    twin = duplicate(game)
    finish_deal(game)
    assert twin.version == 2
    finish_deal(twin)
    assert twin.state == game.state


def test_a_damaged_save_is_refused():
    with pytest.raises(schnapps.InvalidError, match="not a saved game"):
        schnapps.Game.from_json(schnapps.Game("random").to_json()[:-9])


def test_threads_can_share_a_game():
    game = schnapps.Game("random", seed=1, first="you")
    action = game.legal_actions[0]
    with ThreadPoolExecutor(4) as pool:
        errors = [attempt.exception() for attempt in [pool.submit(game.play, action) for _ in range(4)]]
    assert sorted(type(error).__name__ for error in errors) == ["IllegalActionError"] * 3 + ["NoneType"]
