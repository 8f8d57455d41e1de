"""The single moves, the coach, and how they are shown."""

import pytest
from playwright.sync_api import expect
from table_page import find_ending, find_game, marriages


def shown_values(table):
    """The coach's figures on screen, in rising order."""
    texts = table(".value").all_text_contents()
    return sorted(float(text.replace("best", "").replace("−", "-")) for text in texts)


def values_of(actions):
    return pytest.approx(sorted(entry["value"] for entry in actions), abs=0.0051)


@pytest.mark.parametrize(
    ("rule", "reason"),
    [("must_beat", "with a stronger card."), ("must_follow_suit", "must follow suit."), ("must_trump", "must trump.")],
)
def test_a_dimmed_card_says_why_and_is_not_played(open_table, server, rule, reason):
    game = find_game(server, lambda game: any(refusal["rule"] == rule for refusal in game["refusals"]))
    table = open_table(game, screen="phone")
    table.press(f'[data-action="{game["refusals"][0]["action"]}"]', force=True)
    expect(table("#saying")).to_contain_text(reason)
    expect(table("[role=log]")).to_contain_text(reason)
    table.check_shows(game)
    assert table.game()["version"] == game["version"]


@pytest.mark.parametrize("kind", ["marry", "play"])
def test_leading_from_a_marriage_offers_the_call(open_table, server, kind):
    game = find_game(server, marriages)
    card = marriages(game)[0].removeprefix("marry:")
    table = open_table(game)
    table.press(f'[data-action="play:{card}"]')
    expect(table(f'[data-action="marry:{card}"]')).to_be_focused()
    table.check_accessible()
    table.page.keyboard.press("Escape")
    table.check_shows(game)

    table.press(f'[data-action="play:{card}"]')
    table.act(f"{kind}:{card}")
    moves = table.game()["view"]["moves"]
    assert moves[len(game["view"]["moves"])] == {"by": "you", "action": f"{kind}:{card}"}


@pytest.mark.parametrize(("width", "height"), [(360, 640), (640, 360)])
def test_the_most_calls_that_a_hand_can_have_fit_a_phone(open_table, server, width, height):
    game = server.new_game(seed=1576, first="you")
    assert len(game["legal_actions"]) == 11
    open_table(game, screen="phone", locale="de-AT", viewport={"width": width, "height": height}).check_shows(game)


def test_the_trump_lies_crosswise_is_exchanged_and_is_turned_over(open_table, server):
    game = find_game(server, lambda game: "exchange" in game["legal_actions"])
    table, trump = open_table(game), game["view"]["trump"]
    box = table(".crosswise").bounding_box()
    assert box["width"] > box["height"]

    table.act("exchange")
    expect(table(".crosswise")).to_have_attribute("data-key", f"J{trump}")
    hand = table("#hand .card").evaluate_all("cards => cards.map((card) => card.dataset.key)")
    suits = list(dict.fromkeys(card[1] for card in hand))
    assert suits[0] == trump
    assert hand == sorted(hand, key=lambda card: (suits.index(card[1]), "ATKQJ".index(card[0])))

    table.act("close")
    expect(table(".crosswise .back")).to_be_visible()
    expect(table("#talon-caption")).to_contain_text("Closed by you")
    table.check_shows(table.game())


def test_the_last_trick_can_be_looked_at(open_table, server):
    game = find_game(server, lambda game: len(game["view"]["tricks"]) == 2)
    table = open_table(game, screen="phone")
    table.control("last-trick")
    cards = table("dialog[open] .card").evaluate_all("cards => cards.map((card) => card.dataset.key)")
    assert cards == game["view"]["tricks"][-1]["cards"]
    table.check_accessible()
    table.control("dismiss")
    expect(table("dialog[open]")).to_have_count(0)


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_the_answer_is_shown_step_by_step_and_flies_only_if_motion_is_welcome(open_table, server, motion, moves):
    game = find_game(server, lambda game: not marriages(game) and not game["view"]["led"])
    table = open_table(game, hurry=False, reduced_motion=motion)
    table.page.evaluate("""() => {
        const animate = Element.prototype.animate;
        window.flights = 0;
        Element.prototype.animate = function (...rest) { flights++; return animate.apply(this, rest); };
    }""")
    table.page.clock.install(time=0)
    table.page.clock.pause_at(3600)
    table("#hand .card").first.click()
    expect(table("#trick .card")).to_have_count(1)
    expect(table("[data-action]:not([aria-disabled])")).to_have_count(0)

    table.page.clock.run_for(1400)
    expect(table("#trick .card")).to_have_count(2)
    expect(table("[role=log]")).to_contain_text("The computer plays the")
    table.page.clock.resume()
    table.settle().check_shows(table.game())
    assert (table.page.evaluate("flights") > 0) == moves


def test_a_hint_values_every_action_and_undo_goes_back(open_table, server):
    game = find_game(server, marriages, first="you")
    table = open_table(game, screen="phone")
    with table.page.expect_response("**/hint") as hint:
        table.control("hint")
    actions = hint.value.json()["actions"]
    expect(table(f'.best[data-action="{actions[0]["action"]}"]')).to_be_visible()
    assert shown_values(table) == values_of(actions)
    expect(table("#standing")).to_contain_text("assisted")
    table.check_shows(game)
    table.check_accessible()

    table.act(game["legal_actions"][0])
    expect(table(".value")).to_have_count(0)
    table.control("undo")
    table.check_shows(game)
    assert table.game()["version"] == game["version"] + 2


def test_the_review_steps_through_every_decision(open_table, server):
    game = find_ending(server, {"reason": "last_trick"})
    table = open_table(game, screen="phone")
    expect(table("#result")).to_contain_text("the last trick decides")
    with table.page.expect_response("**/review?deal=1") as review:
        table.control("review")
    decisions = review.value.json()["decisions"]
    expect(table("#steps button")).to_have_count(len(decisions))
    expect(table("[data-action]")).to_have_count(0)
    table.check_accessible()

    for decision in decisions:
        theirs = table("#theirs .card").evaluate_all("cards => cards.map((card) => card.dataset.key)")
        assert sorted(theirs) == sorted(decision["computer_hand"])
        assert shown_values(table) == values_of(decision["actions"])
        assert table(".taken").get_attribute("data-key") == decision["played"].removeprefix("play:")
        assert ("gave away" in table("#saying").inner_text()) == decision["mistake"]
        table.press("#next", force=True)

    table.control("done")
    table.check_result(game["last_deal"])
    table.control("continue")
    table.check_shows(game)


def test_a_failed_close_is_named(open_table, server):
    lost = {"reason": "close_failed", "winner": "computer"}
    game = find_ending(server, lost, choose=lambda game: "close" if "close" in game["legal_actions"] else None)
    expect(open_table(game)("#result")).to_contain_text("Your close failed.")
