"""Python values and saved files as JSON text for the engine."""

import json
from collections.abc import Mapping, Set

from .errors import InvalidError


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
        return json.dumps(value, default=_plain, allow_nan=False)
    except (TypeError, ValueError, RecursionError) as error:
        raise InvalidError(str(error)) from None


def text_of(document: object) -> str:
    """The text of a JSON document, which as bytes may be in UTF-8, UTF-16 or UTF-32."""
    if not isinstance(document, str | bytes | bytearray):
        raise TypeError(f"JSON must be a str or bytes, not {type(document).__name__}")
    try:
        data = document.encode() if isinstance(document, str) else document
        return data.decode(json.detect_encoding(data))
    except UnicodeError as error:
        raise InvalidError(f"not JSON text: {error}") from None
