from xml.etree import ElementTree

from playing import deal_after, random_states

import schnapps


def faces(subject):
    """The cards that are drawn face up, and their opacity."""
    groups = ElementTree.fromstring(subject._repr_svg_()).iterfind(".//{*}g[{*}title]")
    return {group.findtext("{*}title"): float(group.get("opacity")) for group in groups}


def test_a_view_draws_what_it_knows_and_a_deal_both_hands():
    for deal in random_states(9):
        view = deal.view()
        table = {view.led} if view.led else set(view.tricks[-1].cards if view.tricks else ())
        table |= {view.face_up} if view.talon_open else set()
        assert set(faces(view)) == {*view.hand, *view.known, *table}
        assert set(faces(deal)) == {*deal.hand(0), *deal.hand(1), *table}


def test_cards_that_may_not_be_played_are_dimmed():
    view = deal_after("close KS").view()
    assert {card for card, opacity in faces(view).items() if opacity < 1} == {"JC", "JD", "TH"}


def test_games_and_cards():
    game = schnapps.Game("random", first="you", seed=1)
    assert set(faces(game)) == {*game.view.hand, game.view.face_up}
    assert "you need 7" in game._repr_svg_()
    assert list(faces(schnapps.Card("TH"))) == ["TH"]


def test_reprs():
    deal = deal_after("close marry:KS")
    table = "trump H, 9 on AH, closed for 3; points"
    assert repr(deal.view()) == f"<View of seat 1: hand JC JD TH TS AS; {table} 0 to 0 (+20 pending); KS led>"
    assert repr(deal).startswith("<Deal seat 1 to move: hands AC TD JH QS / JC JD TH TS AS; trump H")
