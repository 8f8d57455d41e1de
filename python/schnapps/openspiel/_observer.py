"""Observations and information states, as strings and tensors."""

from __future__ import annotations

from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from .._native import FEATURE_NAMES, Deal
from .._notation import ACTIONS, CARDS, Card
from ._history import MOST_ACTIONS, arrivals, dealt_face_up


class Observed(Protocol):
    """What an observer reads of a `SchnappsState`."""

    deal: Deal | None

    def history(self) -> list[int]: ...
    def current_player(self) -> int: ...


def _tensor(shapes: dict[str, tuple[int, ...]]) -> tuple[NDArray[np.float32], dict[str, NDArray[np.float32]]]:
    """A flat tensor, and its named parts, which share its memory."""
    sizes = [int(np.prod(shape)) for shape in shapes.values()]
    tensor = np.zeros(sum(sizes), np.float32)
    parts = np.split(tensor, np.cumsum(sizes)[:-1])
    return tensor, {name: part.reshape(shape) for (name, shape), part in zip(shapes.items(), parts, strict=True)}


class Observer:
    """The present view and, with perfect recall, each action and when each card came to the hand."""

    def __init__(self, perfect_recall: bool) -> None:
        self._perfect_recall = perfect_recall
        shapes: dict[str, tuple[int, ...]] = {"player": (2,), "features": (len(FEATURE_NAMES),)}
        if perfect_recall:
            shapes |= {
                "dealt_face_up": (len(CARDS),),
                "actions": (MOST_ACTIONS, len(ACTIONS)),
                "received": (len(CARDS),),
            }
        self.tensor, self.dict = _tensor(shapes)

    def set_from(self, state: Observed, player: int) -> None:
        self.tensor.fill(0)
        self.dict["player"][player] = 1
        if state.deal is None:
            return
        self.dict["features"][:] = state.deal.view(player).features()
        if self._perfect_recall:
            _write_play(self.dict, state.deal)
            for card, number in arrivals(state.deal, player).items():
                self.dict["received"][card.index] = (number + 1) / (MOST_ACTIONS + 1)

    def string_from(self, state: Observed, player: int) -> str:
        if state.deal is None:
            return f"seat {player}: dealing card {len(state.history())}"
        if not self._perfect_recall:
            view = state.deal.view(player)
            sets = {"played": view.played, "known": view.known, "not held": view.not_held, "shown": view.shown}
            words = [f"{name}: {' '.join(cards)}" for name, cards in sets.items()]
            return "; ".join([repr(view), *words, f"closed by: {view.closed_by}", f"to move: {state.current_player()}"])
        received = " ".join(f"{card}@{number}" for card, number in arrivals(state.deal, player).items())
        return f"seat {player}; face up {dealt_face_up(state.deal)}; got {received}; {' '.join(state.deal.actions)}"


class PartObserver:
    """Any other mix: the open play or not, and the hands of `NONE`, a `SINGLE_PLAYER` or `ALL_PLAYERS`.

    The open play is the first face-up card and every action, from which all public facts follow. With perfect recall,
    a hand is every card that it has held, with when it came.
    """

    def __init__(self, perfect_recall: bool, public: bool, private: str) -> None:
        self._perfect_recall, self._public, self._private = perfect_recall, public, private
        shapes: dict[str, tuple[int, ...]] = {"dealt": (1,)}
        if public:
            shapes |= {"dealt_face_up": (len(CARDS),), "actions": (MOST_ACTIONS, len(ACTIONS))}
        if private != "NONE":
            shapes["hands"] = (2, len(CARDS))
        self.tensor, self.dict = _tensor(shapes)

    def _hands(self, deal: Deal, player: int) -> dict[int, dict[Card, int]]:
        seats = {"SINGLE_PLAYER": [player], "ALL_PLAYERS": [0, 1]}.get(self._private, [])
        recall = self._perfect_recall
        return {
            seat: arrivals(deal, seat) if recall else dict.fromkeys(deal.hand(seat), MOST_ACTIONS) for seat in seats
        }

    def set_from(self, state: Observed, player: int) -> None:
        self.tensor.fill(0)
        if state.deal is None:
            return
        self.dict["dealt"][0] = 1
        if self._public:
            _write_play(self.dict, state.deal)
        for seat, hand in self._hands(state.deal, player).items():
            for card, number in hand.items():
                self.dict["hands"][seat, card.index] = (number + 1) / (MOST_ACTIONS + 1)

    def string_from(self, state: Observed, player: int) -> str:
        if state.deal is None:
            return f"dealing card {len(state.history())}"
        parts = [" ".join([f"face up {dealt_face_up(state.deal)}:", *state.deal.actions])] if self._public else []
        for seat, hand in self._hands(state.deal, player).items():
            cards = (f"{card}@{number}" if self._perfect_recall else card for card, number in hand.items())
            parts.append(" ".join([f"seat {seat}:", *cards]))
        return "; ".join(parts)


def _write_play(parts: dict[str, NDArray[np.float32]], deal: Deal) -> None:
    parts["dealt_face_up"][dealt_face_up(deal).index] = 1
    for number, action in enumerate(deal.actions):
        parts["actions"][number, action.index] = 1
