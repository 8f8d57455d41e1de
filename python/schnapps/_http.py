"""JSON requests to a Schnapps server, resent while that is safe and may help."""

from __future__ import annotations

import functools
import http.client
import json
import random
import time
import urllib.error
import urllib.parse
import urllib.request
from dataclasses import dataclass, field
from typing import Any

from .errors import InvalidError, RemoteError, SchnappsError, _from_problem

_RESEND_STATUSES = frozenset({408, 429, 502, 503, 504})
_FIRST_PAUSE = 0.1
_LONGEST_PAUSE = 30.0
# Not the shared generator: a retry must not change the course of the user's seeded program.
_jitter = random.SystemRandom()


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    """Following one would turn a move into a GET, and could send the API key to another host."""

    def redirect_request(self, *args: object, **kwargs: object) -> None:
        return None


# Built once, as loading the certificates takes longer than a move.
_opener = functools.cache(lambda: urllib.request.build_opener(_NoRedirects))


@dataclass(frozen=True)
class Endpoint:
    """A server's address, and how to talk to it."""

    url: str
    api_key: str | None = field(repr=False)
    timeout: float
    retries: int

    def __post_init__(self) -> None:
        if not _is_base_url(self.url):
            raise InvalidError("url must look like http://127.0.0.1:8080, with no user name, query or fragment")
        if self.api_key is not None and not (self.api_key.isascii() and self.api_key.isprintable()):
            raise InvalidError("api_key must be printable ASCII, with no line end")
        if not self.timeout > 0 or self.retries < 0:
            raise InvalidError("timeout must be above 0, and retries 0 or more")

    def request(self, method: str, path: str, body: object = None, key: str | None = None) -> Any:
        """The JSON answer. The request must be harmless to repeat, or have an idempotency `key`."""
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(self.url + path, data, {"Content-Type": "application/json"}, method=method)
        if self.api_key:
            request.add_header("Authorization", f"Bearer {self.api_key}")
        if key:
            request.add_header("Idempotency-Key", key)
        for attempt in range(self.retries + 1):
            pause = _FIRST_PAUSE * 2 ** min(attempt, 10) * _jitter.uniform(1, 1.5)
            try:
                status, retry_after, content = self._send(request)
            except (OSError, http.client.HTTPException) as error:
                failure: SchnappsError = RemoteError(f"no answer from {self.url}: {getattr(error, 'reason', error)}")
                failure.__cause__ = error
            else:
                if status < 300:
                    return self._parsed(content)
                failure = self._refusal(status, content)
                if status not in _RESEND_STATUSES:
                    break
                pause = max(pause, float(retry_after) if retry_after.isdecimal() else 0)
            if attempt < self.retries:
                time.sleep(min(pause, _LONGEST_PAUSE))
        raise failure

    def _send(self, request: urllib.request.Request) -> tuple[int, str, bytes]:
        try:
            response = _opener().open(request, timeout=self.timeout)
        except urllib.error.HTTPError as refusal:
            response = refusal
        with response:
            return response.status, response.headers.get("Retry-After", ""), response.read()

    def _parsed(self, content: bytes) -> Any:
        try:
            return json.loads(content) if content else None
        except ValueError:
            raise RemoteError(f"{self.url} did not answer with JSON: is it a Schnapps server?") from None

    def _refusal(self, status: int, content: bytes) -> SchnappsError:
        try:
            return _from_problem(json.loads(content), status)
        except (ValueError, LookupError, TypeError):
            error = RemoteError(f"{self.url} answered with status {status}, and not as a Schnapps server does")
            error.status = status
            return error


def _is_base_url(url: str) -> bool:
    try:
        parts = urllib.parse.urlsplit(url)
        reachable = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
    return reachable and "@" not in parts.netloc and url.isprintable() and not set(url) & set("?# ")
