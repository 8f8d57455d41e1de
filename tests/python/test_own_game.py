"""Deals as text, plays and loose positions; chosen starts and a match's life. In process and on a server alike."""

import json
import pickle
import warnings

import pytest
from harness import ROOT
from playing import finish_deal

import schnapps
from schnapps import Bot, Deal, PositionWarning, View

TEXT = (ROOT / "fuzz/seeds/text/one-side.txt").read_text()
PLAY = {"face_up": "KH", "seat": 0, "actions": "exchange TS TH TC", "dealt": "AD JH AH TS AS", "draws": ["QC"]}
BOOK = {"hand": "♠ — ♥ TJ ♣ AK ♦ A", "played": "JC TC JD TD KH QS KS TS", "trump": "JS", "points": [25, 20]}
DECK = "KH QH AS JC TD AH TH KS QS JS AC TC KC QC AD KD QD JD TS JH"


@pytest.fixture
def client(server):
    return schnapps.connect(server.url)


@pytest.fixture(params=["local", "remote"])
def engine(request):
    return schnapps if request.param == "local" else request.getfixturevalue("client")


@pytest.fixture
def new_game(engine):
    start = schnapps.Game if engine is schnapps else engine.new_game
    return lambda **options: start(**{"level": "random", "seed": 7, "first": "you"} | options)


def test_a_text_and_a_play_give_the_same_view():
    view = View.from_text(TEXT[: TEXT.index(" AH, draw")].encode("utf-16"))
    held = {key: PLAY[key] for key in ("face_up", "seat", "actions")} | {"hand": "♥ AK ♦ A ♠ A ♣ Q"}
    assert view == View.from_play(**PLAY, score=(5, 2)) == View.from_play(**held, score=(5, 2))
    assert view == View.from_position(json.loads(json.dumps(view.to_dict())))
    assert view.to_dict()["legal_actions"] == view.legal_actions
    assert view.describe().endswith(f"Legal actions: {', '.join(view.legal_actions)}\n")


def test_a_deal_reads_back_from_its_text():
    deal = Deal(seed=1, rules={"late_close": False})
    while not deal.finished:
        assert Deal.from_text(deal.to_text()) == deal == Deal.from_text(deal.to_text(1))
        assert View.from_text(deal.to_text(1, score=(3, 4))) == deal.view(1, score=(3, 4))
        deal.play(Bot("random")(deal.view()))
    with pytest.raises(schnapps.InvalidError, match="Opponent: and Talon:"):
        Deal.from_text(TEXT)


def test_a_bots_error_has_the_deal_as_text():
    with pytest.raises(schnapps.BotError) as raised:
        schnapps.arena(lambda view: None if view.tricks else view.legal_actions[0], "random", matches=2)
    error = raised.value
    assert (Deal.from_text(error.text), View.from_text(error.text)) == (error.deal, error.view)


def test_a_play_is_reviewed(engine):
    review = engine.review(PLAY, score=(5, 2))
    assert review == engine.review(json.dumps({"play": PLAY}), "snaps", [5, 2]) == schnapps.review(PLAY, score=(5, 2))
    assert [decision.played for decision in review.decisions] == ["exchange", "play:TS"]
    assert (review.result, review.decisions[1].view.hand[0].points, review.moves[2].by) == (None, 11, "opponent")


def test_an_unfinished_text_tells_what_may_come_next(engine):
    view = engine.read_view(TEXT[: TEXT.index(", draw")].replace("snaps", "austrian").encode())
    assert (view.turn, view.points.opponent, view.rules, len(view.next.draws)) == ("opponent", 20, "austrian", 13)


@pytest.mark.parametrize(
    ("told", "options", "cause"),
    [
        (TEXT, {"rules": "sharp"}, "line 1: the rules are given as sharp"),
        (TEXT.replace("TD AD", "TD AS"), {}, "line 10: .* must follow suit"),
        (PLAY | {"draws": []}, {}, "the card that you drew after trick 1 is missing"),
        ({"play": PLAY, "score": [1, 2]}, {"score": [2, 1]}, "score is given as"),
        (7, {}, "7"),
    ],
    ids=range(5),
)
def test_a_deal_that_cannot_be_is_refused(engine, told, options, cause):
    with pytest.raises(schnapps.InvalidError, match=cause):
        engine.review(told, **options)


@pytest.mark.parametrize("level", schnapps.LEVELS)
def test_the_servers_move_is_the_bots(client, level):
    deal = Deal(seed=3, rules="austrian")
    for seed in range(4 if level == "master" else 22):
        if not deal.finished:
            view = deal.view(score=(2, 1))
            assert client.move(view, level, seed=seed) == Bot(level, seed)(view)
            deal.play(Bot("random", 1)(view))
    assert client.move(BOOK, level, seed=5) == Bot(level, 5)(View.from_position(BOOK))


def test_points_that_cannot_be_warn_wherever_advice_is_given(client):
    wrong = BOOK | {"points": [4, 4]}
    with pytest.warns(PositionWarning, match="worth 45") as caught:
        view = View.from_position(wrong)
    assert (caught[0].message.code, caught[0].filename) == ("impossible_points", __file__)
    assert pickle.loads(pickle.dumps(caught[0].message)).code == "impossible_points"
    for advise in (schnapps.analyse, Bot(), client.analyse, client.move):
        with pytest.warns(PositionWarning, match="worth 45"):
            advise(view)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert schnapps.analyse(View.from_position(BOOK)) == client.analyse(BOOK)


def test_a_game_starts_from_chosen_cards_and_reads_loose_replies(new_game):
    game = new_game(decks=[DECK, range(20)], score=(6, 5), seed=None)
    assert (game.score, game.state.seeded, game.view.face_up) == ({"you": 6, "computer": 5}, True, "JH")
    with pytest.raises(schnapps.NotationError, match="marry:QH or marry:KH") as raised:
        game.play("marry hearts")
    assert raised.value.legal_actions == game.legal_actions
    assert game.play("40 Herz König")[0].type == "married"
    finish_deal(game)
    assert game.view.hand and game.record().deals[1].face_up == "AS"
    for options in ({"decks": DECK.split()}, {"decks": [DECK] * 18}, {"score": (0, 1)}):
        with pytest.raises(schnapps.InvalidError):
            new_game(**options)


def test_resigning_keeps_the_finished_deals(new_game):
    game = new_game()
    with pytest.raises(schnapps.GameError, match="no such finished deal"):
        game.replay()
    finish_deal(game)
    assert "Legal actions: " in game.describe() and not game.resigned
    assert [event.type for event in game.resign()] == ["match_ended"]
    assert (game.winner, game.resigned, game.legal_actions, game.summary().status) == ("computer", True, [], "finished")
    assert "You resign." in game.describe(since=0)
    replay = game.replay()
    assert (
        Deal.from_text(replay.text).actions == [step.action for step in replay.steps] == game.record().deals[0].actions
    )
    with pytest.raises(schnapps.GameFinishedError):
        game.resign()


def test_a_resigned_game_with_chosen_decks_is_saved():
    game = schnapps.Game("random", decks=[DECK], score=(2, 1))
    game.resign()
    assert pickle.loads(pickle.dumps(game)).state == game.copy().state == game.state


def test_summaries_of_any_number_of_games(client):
    game = client.new_game("random")
    listed = client.summaries([game.id, "gone"] * 60)
    assert listed == [game.summary(), None] * 60 and listed[0].started <= listed[0].updated
