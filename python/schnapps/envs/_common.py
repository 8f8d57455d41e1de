"""What the two environments share."""

from __future__ import annotations

import operator
import reprlib
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces

from .._native import FEATURE_NAMES, Deal
from .._notation import ACTIONS, Rules
from ..errors import IllegalActionError, InvalidError

# Below the worst result of a deal, so that breaking a rule is never the best way out.
ILLEGAL_REWARD = -4.0
RENDER_MODES = ["ansi", "human"]


def feature_space() -> spaces.Space[Any]:
    return spaces.Box(0, 1, (len(FEATURE_NAMES),), np.float32)


def checked_render_mode(mode: str | None) -> str | None:
    if mode not in (None, *RENDER_MODES):
        raise InvalidError(f"render_mode must be 'ansi', 'human' or None, not {reprlib.repr(mode)}")
    return mode


def rendered(subject: object, mode: str | None) -> str | None:
    if mode == "human":
        print(subject)
    return str(subject) if mode == "ansi" else None


def next_deal(rng: np.random.Generator, rules: Rules) -> Deal:
    return Deal(int(rng.integers(2**63)), rules)


def played(deal: Deal, action: SupportsIndex | str) -> bool:
    """Takes the action if it is legal. A number that is no action's index is illegal too."""
    if not isinstance(action, str) and operator.index(action) not in range(len(ACTIONS)):
        return False
    try:
        deal.play(action)
    except IllegalActionError:
        return False
    return True
