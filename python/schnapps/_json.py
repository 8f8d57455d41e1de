"""Python values and saved files as JSON text for the engine. Sizes are checked before anything is copied."""

import json
from collections.abc import Mapping, Set, Sized

from ._native import MAX_DOCUMENT_BYTES
from .errors import InvalidError


def _too_large() -> InvalidError:
    return InvalidError(f"too large: a saved game, a position or an option has at most {MAX_DOCUMENT_BYTES} bytes")


def _room_after(value: object, room: int) -> int:
    """Takes off a byte for each character and two for each item, which is no more than the value's JSON has."""
    if value is None or isinstance(value, (int, float)):
        return room
    if isinstance(value, str):
        room -= len(value)
    elif isinstance(value, (list, tuple, Mapping, Set)):
        room -= 2 * len(value)
        if room >= 0:
            for item in (*value, *value.values()) if isinstance(value, Mapping) else value:
                room = _room_after(item, room)
    elif hasattr(value, "tolist") and isinstance(value, Sized):
        room -= getattr(value, "size", None) or len(value)  # NumPy's `size` counts all dimensions.
    if room < 0:
        raise _too_large()
    return room


def _plain(value: object) -> object:
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Set):
        return list(value)
    if hasattr(value, "tolist"):  # NumPy's arrays and numbers
        return value.tolist()
    raise TypeError(f"a value of type {type(value).__name__} cannot be used here")


def dumps(value: object) -> str:
    """The JSON of plain data."""
    try:
        _room_after(value, MAX_DOCUMENT_BYTES)
        text = json.dumps(value, default=_plain, allow_nan=False)
    except RecursionError:
        raise InvalidError("the value is nested too deeply, or holds itself") from None
    except (TypeError, ValueError) as error:
        raise InvalidError(str(error)) from None
    if len(text) > MAX_DOCUMENT_BYTES:
        raise _too_large()
    return text


def text_of(document: object) -> str:
    """The text of a JSON document, which as bytes may be in UTF-8, UTF-16 or UTF-32."""
    if not isinstance(document, str | bytes | bytearray):
        raise TypeError(f"JSON must be a str or bytes, not {type(document).__name__}")
    if len(document) > MAX_DOCUMENT_BYTES:
        raise _too_large()
    try:
        data = document.encode() if isinstance(document, str) else document
        text = data.decode(json.detect_encoding(data))
    except UnicodeError as error:
        raise InvalidError(f"not JSON text: {error}") from None
    if len(data) > MAX_DOCUMENT_BYTES:
        raise _too_large()
    return text
