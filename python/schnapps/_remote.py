"""A match on a Schnapps server."""

from __future__ import annotations

import contextlib
import urllib.parse
import uuid
from typing import Any

from . import _native
from ._game import BaseGame, deal_number, settings
from ._http import LONGEST_TEXT, Endpoint
from ._native import View
from ._notation import Action, ActionLike, Rules
from ._remote_view import view_of
from .errors import GameNotFoundError, StaleVersionError
from .reports import ActionValue, Event, MatchRecord, Review, _typed


def connect(url: str, api_key: str | None = None, *, timeout: float = 30.0, retries: int = 6) -> Client:
    """A client of the server at `url`. Nothing is sent until a game is started or resumed.

    A request with no answer within `timeout` seconds, or one that the server is too busy for, is
    resent up to `retries` times, after pauses that double from 0.1 s. No move is played twice.
    """
    return Client(Endpoint(url.strip().rstrip("/"), api_key, timeout, retries))


class Client:
    """Starts and resumes games on one server. Get one from `connect`."""

    __module__ = "schnapps"

    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint

    def new_game(
        self,
        level: str = "expert",
        target: int = 7,
        rules: Rules = "snaps",
        first: str = "random",
        seed: int | None = None,
    ) -> RemoteGame:
        """Starts a match, with the options of `Game`."""
        options = settings(level, target, rules, first, seed)
        return RemoteGame(self._endpoint, self._endpoint.request("POST", "/v1/games", options, str(uuid.uuid4())))

    def resume(self, game_id: str) -> RemoteGame:
        """The match with this `id`, as it stands."""
        return RemoteGame(self._endpoint, self._endpoint.request("GET", _path(game_id)))

    def __repr__(self) -> str:
        return f"<Client of {self._endpoint.url}>"


class RemoteGame(BaseGame):
    """A match on a server, with the interface of `Game`. It is resumed by its `id`, and not saved.

    Its properties show the game as of the last answer, and send nothing. If `play` or `undo` raises
    `RemoteError`, the server may or may not have done it: repeat the same call, or `refresh`.
    """

    __module__ = "schnapps"

    def __init__(self, endpoint: Endpoint, state: dict[str, Any]) -> None:
        self._endpoint = endpoint
        self._last = state
        self._key_prefix = uuid.uuid4().hex

    @property
    def id(self) -> str:
        """The key to the game: whoever has it can play it."""
        return str(self._last["id"])

    def refresh(self) -> None:
        """Catches up with moves that were made elsewhere."""
        self._last = self._request("GET", "")

    def delete(self) -> None:
        """Removes the game from the server, if it is still there."""
        with contextlib.suppress(GameNotFoundError):
            self._request("DELETE", "")

    def _state(self) -> dict[str, Any]:
        return self._last

    @property
    def view(self) -> View:
        return view_of(self._last)

    def play(self, action: ActionLike) -> list[Event]:
        return self._turn("actions", action=Action(action))

    def events_since(self, version: int) -> list[Event]:
        since = _native.whole_number("version", version)
        return _typed(list[Event], self._request("GET", f"?since={since}")["events"])

    def record(self) -> MatchRecord:
        return _typed(MatchRecord, self._request("GET", "/record"))

    def hint(self) -> list[ActionValue]:
        values = self._request("POST", "/hint")["actions"]
        self.refresh()
        return _typed(list[ActionValue], values)

    def undo(self) -> list[Event]:
        return self._turn("undo")

    def review(self, deal: int | None = None) -> Review:
        query = "" if deal is None else f"?deal={deal_number(deal)}"
        return _typed(Review, self._request("GET", f"/review{query}"))

    def _turn(self, route: str, **body: str) -> list[Event]:
        # The key follows from the request, so that the caller's own repeat is recognised too.
        key = "-".join([self._key_prefix, str(self.version), route, *body.values()])
        try:
            self._last = self._request("POST", f"/{route}", {**body, "version": self.version}, key)
        except StaleVersionError:
            self.refresh()
            raise
        return self.events

    def _request(self, method: str, suffix: str, body: object = None, key: str | None = None) -> Any:
        return self._endpoint.request(method, _path(self.id) + suffix, body, key)


def _path(game_id: str) -> str:
    if len(game_id) > LONGEST_TEXT:
        raise GameNotFoundError(f"no game has an id of more than {LONGEST_TEXT} characters")
    return f"/v1/games/{urllib.parse.quote(game_id.strip(), safe='')}"
