"""Hands the native module the Python objects that it answers with, so that it imports none of the package."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from types import ModuleType
from typing import Any

from . import _drawing, _extras, _json, _native, _notation, errors, reports


@dataclass(frozen=True)
class Package:
    """All that the native module uses of the package. `python/src/package.rs` reads it by these names."""

    cards: Sequence[_notation.Card]
    actions: Sequence[_notation.Action]
    reports: ModuleType
    drawing: ModuleType
    invalid_error: type[Exception]
    notation_error: type[Exception]
    error_from_problem: Callable[[Mapping[str, Any]], Exception]
    error_from_bot: Callable[[str, Exception, _native.Deal, _native.View], Exception]
    warn: Callable[[str, str], None]
    json_of: Callable[[object], str]
    text_of: Callable[[object], str]
    require: Callable[[str], None]


def bind() -> None:
    _native.bind(
        Package(
            cards=_notation.CARDS,
            actions=_notation.ACTIONS,
            reports=reports,
            drawing=_drawing,
            invalid_error=errors.InvalidError,
            notation_error=errors.NotationError,
            error_from_problem=errors._from_problem,
            error_from_bot=errors._from_bot,
            warn=errors._warn,
            json_of=_json.dumps,
            text_of=_json.text_of,
            require=_extras.require,
        )
    )
