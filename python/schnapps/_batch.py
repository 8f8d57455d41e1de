"""Thousands of deals stepped in one call."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from . import _native
from ._extras import require
from ._native import Deal
from ._notation import ACTIONS, Rules
from .errors import InvalidError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray


class BatchStep(NamedTuple):
    """The deals of a `BatchEnv`, one in each row. The arrays are new, so they can be kept."""

    observations: NDArray[np.float32]
    """`View.features()` for the seat to move; it has no columns if observations are off."""
    masks: NDArray[np.bool_]
    """Which of the 30 `ACTIONS` are legal."""
    seats: NDArray[np.int8]
    """The seat to move."""
    rewards: NDArray[np.float32]
    """The game points that the seat which just acted won or lost; the other seat gets the opposite."""
    dones: NDArray[np.bool_]
    """Whether the deal ended. The first three arrays then show the fresh deal that took its place."""


class BatchEnv:
    """Many deals, stepped together on NumPy arrays with the GIL released. It needs the `numpy` extra.

    Args:
        size: The number of deals, at most 1,048,576.
        opponent: A level that plays the other seat; yours then changes with each deal. By default
            you play both seats.
        rules: A preset's name, or a dict of switches.
        seed: Fixes the cards and the built-in players' choices.
        observations: `False` saves their cost, where the masks are enough.
    """

    __module__ = "schnapps"

    def __init__(
        self,
        size: int,
        *,
        opponent: str | None = None,
        rules: Rules = "snaps",
        seed: int | None = None,
        observations: bool = True,
    ) -> None:
        require("numpy")
        self._size = _native.whole_number("size", size)
        self._opponent = opponent
        self._observations = observations
        self._batch = _native.Batch(self._size, rules, opponent, seed)
        self._rules = self.deal(0).rules

    def reset(self, seed: int | None = None) -> BatchStep:
        """Fresh deals: those of this seed, or else the next that the environment's own seed gives."""
        import numpy as np

        batch = self._batch if seed is None else _native.Batch(self._size, self._rules, self._opponent, seed)
        batch.deal_again()
        self._batch = batch  # Only now, so that a Ctrl-C above changes nothing.
        return self._result(np.zeros(self._size, np.int8))

    def step(self, actions: ArrayLike) -> BatchStep:
        """Takes one action, by index, in each deal. If any is illegal, it raises and no deal changes."""
        import numpy as np

        indices = np.asarray(actions)
        if indices.dtype.kind not in "iu" or indices.ndim != 1:
            raise InvalidError(
                f"actions must be {self._size} integers in one row, not {indices.dtype} of shape {indices.shape}"
            )
        return self._result(self._batch.step(np.require(indices, np.int64, ["CONTIGUOUS", "ALIGNED"])))

    def choose(self, level: str = "random") -> NDArray[np.int64]:
        """The index of the action that a built-in player would take in each deal."""
        return self._batch.choose(level)

    def deal(self, row: int) -> Deal:
        """A copy of the deal in this row, to draw, search or take a view of."""
        return self._batch.deal(range(self._size)[row])

    def _result(self, rewards: NDArray[np.int8]) -> BatchStep:
        features, masks, seats = self._batch.situation(self._observations)
        return BatchStep(
            features.reshape(self._size, len(features) // self._size),
            masks.reshape(self._size, len(ACTIONS)),
            seats,
            rewards.astype("float32"),
            rewards != 0,
        )

    def __len__(self) -> int:
        return self._size

    def __repr__(self) -> str:
        return f"BatchEnv({self._size}, opponent={self._opponent!r}, rules={self._rules!r})"
