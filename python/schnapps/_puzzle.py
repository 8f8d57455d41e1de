"""Positions with one best move."""

import json

from . import _native
from .reports import Puzzle, _typed


def puzzle(seed: int) -> Puzzle:
    """The puzzle of a seed: a position from real play with one best move, proved, that a weaker level gets wrong.

    `View.from_play(**puzzle.play, rules=puzzle.rules)` is its view. Seeds in a row go through the themes.
    """
    return _typed(Puzzle, json.loads(_native.puzzle_json(_native.checked_seed(seed))))
