"""Observations and information states, as strings and tensors."""

from __future__ import annotations

from typing import Protocol

import numpy as np

from .._native import FEATURE_NAMES, Deal
from .._notation import ACTIONS, CARDS
from ._history import MOST_ACTIONS, arrivals, dealt_face_up


class Observed(Protocol):
    """What an observer reads of a `SchnappsState`."""

    deal: Deal | None

    def history(self) -> list[int]: ...
    def current_player(self) -> int: ...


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
        sizes = [int(np.prod(shape)) for shape in shapes.values()]
        self.tensor = np.zeros(sum(sizes), np.float32)
        parts = np.split(self.tensor, np.cumsum(sizes)[:-1])
        self.dict = {name: part.reshape(shape) for (name, shape), part in zip(shapes.items(), parts, strict=True)}

    def set_from(self, state: Observed, player: int) -> None:
        self.tensor.fill(0)
        self.dict["player"][player] = 1
        if state.deal is None:
            return
        self.dict["features"][:] = state.deal.view(player).features()
        if self._perfect_recall:
            self.dict["dealt_face_up"][dealt_face_up(state.deal).index] = 1
            for number, action in enumerate(state.deal.actions):
                self.dict["actions"][number, action.index] = 1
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
