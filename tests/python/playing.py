"""Deals and positions for the tests."""

import random

import schnapps

# Hearts are trumps. Seat 0 can exchange, marry in spades and close on its first lead.
DECK = "JH KS QS AC TD  AS TS JC JD TH  QC KC TC QD KD AD JS QH KH  AH"

POSITION = {
    "trump": "H",
    "hand": ["AH", "KH", "TS", "QC", "JD"],
    "unseen": ["TH", "QH", "AS", "KS", "TC", "AD"],
    "known": ["TH"],
    "face_up": "JH",
    "face_down": 1,
    "points": [25, 14],
}


def deal_after(actions="", rules="snaps"):
    deal = schnapps.Deal.from_deck(DECK, rules)
    for action in actions.split():
        deal.play(action)
    return deal


def random_states(deals):
    """Every state, the last one too, of this many random deals under each preset in turn. Few are closed early."""
    for seed in range(deals):
        rng = random.Random(seed)
        deal = schnapps.Deal(seed, list(schnapps.PRESETS)[seed % 3])
        yield deal.copy()
        while actions := deal.legal_actions:
            deal.play(rng.choices(actions, [0.3 if action == "close" else 1 for action in actions])[0])
            yield deal.copy()


def first_action(view):
    return view.legal_actions[0]


def finish_deal(game):
    """Plays first legal actions until the running deal ends, and returns them."""
    number, actions = game.state.view.deal, []
    while game.last_deal is None or game.last_deal.deal < number:
        actions.append(game.legal_actions[0])
        game.play(actions[-1])
    return actions
