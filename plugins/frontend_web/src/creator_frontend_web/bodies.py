"""Checks a request's origin, then reads its body and the body's fields."""

import json
import unicodedata
from collections.abc import Mapping
from typing import TypeAlias
from urllib.parse import urlsplit

from flask import request

from creator_frontend_web.errors import ForbiddenError, InvalidError, TooLargeError

LARGEST_BODY = 4096
_MOST_DIGITS = 9

Body: TypeAlias = Mapping[str, object]


def read_bytes(largest: int) -> bytes:
    """Return the request's body, unless it is over `largest` bytes."""
    raw = request.stream.read(largest + 1)
    if len(raw) > largest:
        raise TooLargeError(f"The body is over {largest} bytes.")
    return raw


def read_body() -> Body:
    """Return the request's JSON object, whatever its Content-Type; an empty body is `{}`."""
    raw = read_bytes(LARGEST_BODY)
    try:
        body = json.loads(raw or b"{}")
    except (ValueError, RecursionError) as error:
        raise InvalidError("The body is not valid JSON.") from error
    if not isinstance(body, dict):
        raise InvalidError("The body must be a JSON object.")
    return body


def text_field(body: Body, key: str, default: str | None = None) -> str:
    """Return a string field, which is required unless it has a default."""
    value = body.get(key, default)
    if not isinstance(value, str):
        raise InvalidError(f'"{key}" must be a string.')
    if any(unicodedata.category(char) == "Cs" or char == "\0" for char in value):
        raise InvalidError(f'"{key}" holds a character that is not text.')
    return value


def integer_field(body: Body, key: str) -> int:
    """Return a required integer field."""
    value = body.get(key)
    if not isinstance(value, int) or isinstance(value, bool):
        raise InvalidError(f'"{key}" must be an integer.')
    return value


def count_argument(key: str) -> int | None:
    """Return a whole number from the query string, if it is there."""
    text = request.args.get(key)
    if text is not None and not (text.isdecimal() and len(text) <= _MOST_DIGITS):
        raise InvalidError(f'"{key}" must be a whole number.')
    return None if text is None else int(text)


def require_own_origin() -> None:
    """Refuse a request that a page on another site made."""
    origin = request.headers.get("Origin")
    if origin is None:
        return
    try:
        # The scheme is not compared: a proxy may have ended TLS.
        is_own = urlsplit(origin).netloc.lower() == request.host.lower()
    except ValueError:
        is_own = False
    if not is_own:
        raise ForbiddenError("The request's Origin is not this host.")
