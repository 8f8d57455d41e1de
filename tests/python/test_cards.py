import copy
import json
import pickle

import numpy as np
import pytest

from schnapps import ACTIONS, CARDS, Action, Card, NotationError


def test_indices_are_fixed():
    assert " ".join(CARDS) == "JC QC KC TC AC JD QD KD TD AD JH QH KH TH AH JS QS KS TS AS"
    assert list(ACTIONS[:20]) == [f"play:{card}" for card in CARDS]
    assert " ".join(ACTIONS[20:]).replace("marry:", "") == "QC KC QD KD QH KH QS KS exchange close"
    assert [action.index for action in ACTIONS] == list(range(30))
    assert [card.index for card in CARDS] == list(range(20))


def test_parts():
    card = Card("TH")
    assert (card.rank, card.suit, card.points) == ("T", "H", 10)
    assert [(Action(text).kind, Action(text).card) for text in ("TH", "marry:QS", "exchange", "close")] == [
        ("play", "TH"),
        ("marry", "QS"),
        ("exchange", None),
        ("close", None),
    ]


@pytest.mark.parametrize("typed", ["play:TH", "PLAY : th", "play 10h", "10♥", " TH ", 13, np.int8(13), np.array(13)])
def test_what_people_type(typed):
    assert Action(typed) is ACTIONS[13]


@pytest.mark.parametrize(
    "typed",
    ["", "9H", "marry:AH", "\ud800", "x" * 10**5, None, True, 1.0, -1, 30, 2**70, b"TH"],
    ids=lambda typed: ascii(typed)[:12],
)
def test_anything_else_shows_the_accepted_form(typed):
    with pytest.raises(NotationError, match="play:TH") as refusal:
        Action(typed)
    assert isinstance(refusal.value, ValueError)
    assert len(str(refusal.value)) < 300


@pytest.mark.parametrize(("value", "text"), [(Card("10h"), "TH"), (Action("Marry kh"), "marry:KH")])
def test_they_are_their_notation(value, text):
    assert value == str(value) == f"{value}" == json.loads(json.dumps(value)) == text
    assert {text: 1}[value] == {value: 1}[text]
    assert copy.deepcopy(value) is pickle.loads(pickle.dumps(value)) is value
    with pytest.raises(AttributeError, match="cannot be changed"):
        value.index = 0
