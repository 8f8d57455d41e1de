import copy
import itertools
import pickle

import pytest
from playing import DECK, deal_after, random_states

import schnapps
from schnapps import Deal


def test_a_deck_is_dealt_in_order():
    deal = Deal.from_deck(DECK.split())
    assert (deal.turn, deal.trump, deal.face_up, deal.result) == (0, "H", "AH", None)
    assert (set(deal.hand(0)), set(deal.hand(1))) == (set(DECK.split()[:5]), set(DECK.split()[5:10]))
    assert (deal.talon, deal.deck) == (DECK.split()[10:19], DECK.split())
    assert deal.legal_actions[5:] == ["marry:QS", "marry:KS", "exchange", "close"]


def test_points_leave_out_pending_marriages():
    deal = deal_after("exchange close marry:KS")
    assert (deal.points, deal.pending, deal.led, deal.turn) == ((0, 0), (20, 0), "KS", 1)
    assert (deal.face_up, deal.closed_by, deal.stake) == ("JH", 0, 3)
    deal.play("AS")
    assert (deal.points, deal.tricks) == ((0, 15), [{"leader": 0, "cards": ["KS", "AS"], "winner": 1}])
    assert deal.actions == ["exchange", "close", "marry:KS", "play:AS"]


def test_result():
    deal = deal_after("exchange close AH TH AC JC TD JD marry:KS")
    assert deal.result == {"winner": 0, "game_points": 3, "reason": "reached_66"}
    assert (deal.result.winner, deal.finished, deal.legal_actions) == (0, True, [])
    assert (deal.points, deal.reward(0), deal.reward(1)) == ((66, 0), 3, -3)


def test_an_illegal_action_names_its_rule_and_changes_nothing():
    deal = deal_after("close KS")
    before = deal.copy()
    with pytest.raises(schnapps.IllegalActionError, match=r"must follow suit.*legal: play:TS, play:AS") as refusal:
        deal.play("TH")
    error = pickle.loads(pickle.dumps(refusal.value))
    assert (error.code, error.rule, error.legal_actions) == ("illegal_action", "must_beat", ["play:TS", "play:AS"])
    assert isinstance(error, ValueError)
    assert deal == before


def test_a_seed_gives_the_first_deal_of_that_match():
    assert Deal(seed=5) == Deal(seed=5) != Deal(seed=6)
    assert Deal(seed=5).hand(0) == schnapps.Game("random", first="you", seed=5).view.hand
    assert Deal() != Deal()


def test_rules_are_a_name_or_switches():
    assert "exchange" not in deal_after(rules="Sharp").legal_actions
    assert deal_after(rules=schnapps.PRESETS["austrian"]).rules == "austrian"
    custom = deal_after(rules={"queen_leads_marriage": False})
    assert custom.rules == {**schnapps.PRESETS["snaps"], "queen_leads_marriage": False}
    assert "marry:QS" not in custom.legal_actions


@pytest.mark.parametrize(
    "duplicate", [Deal.copy, copy.copy, copy.deepcopy, lambda deal: pickle.loads(pickle.dumps(deal))]
)
def test_copies_are_equal_and_independent(duplicate):
    for deal in random_states(6):
        twin = duplicate(deal)
        assert twin == deal
        if not deal.finished:
            twin.play(twin.legal_actions[0])
            assert twin != deal


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Deal(seed=-1), "seed must be a whole number"),
        (lambda: Deal(seed=2**64), "seed must be a whole number"),
        (lambda: Deal(seed="1"), "seed must be a whole number"),
        (lambda: Deal(rules="bavarian"), "snaps, austrian or sharp"),
        (lambda: Deal(rules={"late_closing": True}), "late_closing.*late_close"),
        (lambda: Deal(rules={"late_close": 1}), "late_close: .*boolean"),
        (lambda: Deal.from_deck(DECK.split()[1:]), "20 cards, not 19"),
        (lambda: Deal.from_deck(DECK.replace("KS", "QS")), "QS appears twice"),
        (lambda: Deal.from_deck(itertools.repeat("AH")), "too many"),
        (lambda: Deal.from_json("{}"), "not a saved deal"),
        (lambda: Deal.from_json(b"\xff\xff\xff"), "not JSON text"),
        (lambda: Deal(1).view(2), "a seat is 0 or 1"),
        (lambda: Deal(1).view(score=(0, 7)), "from 1 to 9"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(schnapps.InvalidError, match=cause):
        call()


def minimax(deal, seat):
    if deal.finished:
        return deal.reward(seat)
    return (max if deal.turn == seat else min)(minimax(after(deal, action), seat) for action in deal.legal_actions)


def after(deal, action):
    deal = deal.copy()
    deal.play(action)
    return deal


def test_the_solver_agrees_with_minimax():
    late = [deal for deal in random_states(30) if len(deal.hand(deal.turn)) <= 3 or deal.finished]
    assert len(late) > 60
    for deal in late:
        expected = {action: minimax(after(deal, action), deal.turn) for action in deal.legal_actions}
        values = schnapps.solve(deal)
        assert {entry.action: entry.value for entry in values} == expected
        assert [entry.value for entry in values] == sorted(expected.values(), reverse=True)
        assert [schnapps.solve_value(deal, seat) for seat in (0, 1)] == [minimax(deal, seat) for seat in (0, 1)]
        assert schnapps.solve_value(deal) == minimax(deal, deal.turn)
