"""What a deal's past tells a player, and other pasts that would tell the same."""

from __future__ import annotations

import random
from collections.abc import Iterator

from .._native import Deal, View
from .._notation import CARDS, Card

MOST_ACTIONS = len(CARDS) + 2  # With one exchange and one close.


def replay(deal: Deal) -> Iterator[Deal]:
    """One deal that changes: as it was dealt, and then after each action."""
    past = Deal.from_deck(deal.deck or (), deal.rules)
    yield past
    for action in deal.actions:
        past.play(action)
        yield past


def resampled_deck(deal: Deal, seat: int, rng: random.Random) -> list[Card]:
    """A deck with which the deal's actions give `seat` the same views.

    Each place in the deck from which the opponent got a card is filled again. A card that has since
    come to light must arrive before it did so; the rest of a sampled hand takes the places left.
    """
    deck = list(deal.deck or ())
    place_of = {card: place for place, card in enumerate(deck)}
    sample = deal.view(seat).sample(rng.getrandbits(64))
    secret = _secret_cards(Deal.from_deck(deck, deal.rules).view(seat))
    arrived: set[Card] = set()
    free: list[int] = []
    for past in replay(deal):
        still_secret = _secret_cards(past.view(seat))
        for card in sorted((secret - still_secret) & arrived):
            deck[free.pop(rng.randrange(len(free)))] = card
        secret = still_secret
        new = sorted(secret.intersection(past.hand(1 - seat)) - arrived)
        arrived.update(new)
        free += [place_of[card] for card in new]
    rng.shuffle(free)
    places = free + [place_of[card] for card in deal.talon]
    cards = sorted(secret.intersection(sample.hand(1 - seat))) + sample.talon
    for place, card in zip(places, cards, strict=True):
        deck[place] = card
    return deck


def _secret_cards(view: View) -> set[Card]:
    return set(view.unseen).difference(view.known)


def dealt_face_up(deal: Deal) -> Card:
    return (deal.deck or CARDS)[-1]


def arrivals(deal: Deal, seat: int) -> dict[Card, int]:
    """Each card that the seat has held, with the number of actions before it first came."""
    received: dict[Card, int] = {}
    for number, past in enumerate(replay(deal)):
        for card in past.hand(seat):
            received.setdefault(card, number)
    return received
