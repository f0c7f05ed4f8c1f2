"""Checks a request's origin, then reads its body and the body's fields."""

import json
from collections.abc import Mapping
from typing import TypeAlias
from urllib.parse import urlsplit

from flask import request

from creator_frontend_web.errors import ForbiddenError, InvalidError, TooLargeError

LARGEST_BODY = 4096

Body: TypeAlias = Mapping[str, object]


def read_body() -> Body:
    """Return the request's JSON object, whatever its Content-Type; an empty body is `{}`."""
    raw = request.stream.read(LARGEST_BODY + 1)
    if len(raw) > LARGEST_BODY:
        raise TooLargeError(f"The body is over {LARGEST_BODY} bytes.")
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
    return value


def integer_field(body: Body, key: str) -> int:
    """Return a required integer field."""
    value = body.get(key)
    if not isinstance(value, int) or isinstance(value, bool):
        raise InvalidError(f'"{key}" must be an integer.')
    return value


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
