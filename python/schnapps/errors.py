"""The package's exceptions. A local and a remote game raise the same ones."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from ._notation import Action

if TYPE_CHECKING:
    from ._native import Deal, View

__all__ = [
    "BotError",
    "GameError",
    "GameFinishedError",
    "GameNotFoundError",
    "IllegalActionError",
    "InvalidError",
    "NotationError",
    "RemoteError",
    "SchnappsError",
    "StaleVersionError",
]


class SchnappsError(Exception):
    """The base of all errors here."""

    code: str | None = None
    """The cause as a stable name, such as `illegal_action`."""

    status: int | None = None
    """The HTTP status, if a server refused the request."""


class InvalidError(SchnappsError, ValueError):
    """An option, deck, position or saved game that cannot be."""


class NotationError(InvalidError):
    """Not a way to write a card, an action, a level or a preset."""


class GameError(SchnappsError, ValueError):
    """A request that cannot be met as things stand. Nothing has changed."""


class IllegalActionError(GameError):
    """A well-formed action that breaks a rule."""

    rule: str | None = None
    """The rule's stable name, such as `must_follow_suit`."""

    legal_actions: Sequence[Action] = ()
    """What could be done."""


class GameFinishedError(GameError):
    """The match is over."""


class StaleVersionError(GameError):
    """The remote game had moved on, so the request was not played. The object has now caught up."""


class RemoteError(SchnappsError):
    """The server could not be reached, or would not serve the request."""


class GameNotFoundError(RemoteError, LookupError):
    """The server has no game with this id."""


class BotError(SchnappsError):
    """A bot raised, or chose what is no legal action. `__cause__` is that error."""

    bot: str
    """The bot's name."""

    view: View
    """What the bot was given. Call it on this to see the error again."""

    deal: Deal
    """The whole deal as it stood."""

    record: str
    """That deal as JSON, for `Deal.from_json`."""


_BY_CODE: dict[str, type[SchnappsError]] = {
    "bad_notation": NotationError,
    "invalid_request": InvalidError,
    "illegal_action": IllegalActionError,
    "game_finished": GameFinishedError,
    "stale_version": StaleVersionError,
    "nothing_to_undo": GameError,
    "too_many_undos": GameError,
    "no_finished_deal": GameError,
    "game_not_found": GameNotFoundError,
}


def _from_problem(problem: Mapping[str, Any], status: int | None = None) -> SchnappsError:
    """The exception for a refusal by the engine or by a server."""
    error = _BY_CODE.get(problem["code"], RemoteError)(problem.get("detail", problem["code"]))
    error.code, error.status = problem["code"], status
    if isinstance(error, IllegalActionError):
        error.rule = problem["rule"]
        error.legal_actions = [Action(action) for action in problem["legal_actions"]]
        if error.legal_actions:
            error.args = (f"{error} (legal: {', '.join(error.legal_actions)})",)
    return error


def _from_bot(name: str, cause: Exception, deal: Deal, view: View) -> BotError:
    record = deal.to_json()
    score = f"score={view.score}" if view.score else ""
    error = BotError(
        f"{name} failed with {type(cause).__name__}: {cause}\n"
        f"To see it again, call the bot on this view:\nschnapps.Deal.from_json({record!r}).view({score})"
    )
    error.code, error.bot, error.view, error.deal, error.record = "bot_failed", name, view, deal, record
    error.__cause__ = cause
    return error
