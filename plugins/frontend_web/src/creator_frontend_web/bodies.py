"""Checks a request's origin, then reads its body against a declared schema."""

import json
import re
from typing import Annotated, Any, TypeAlias, TypeVar
from urllib.parse import urlsplit

import msgspec
from flask import current_app, request

from creator_frontend_web.errors import ForbiddenError, InvalidError, TooLargeError

T = TypeVar("T")

LARGEST_BODY = 4096

Body: TypeAlias = dict[str, Any]
Count: TypeAlias = Annotated[int, msgspec.Meta(ge=0, lt=10**9)]

_NOT_TEXT = re.compile("[\0\ud800-\udfff]")


def read_bytes(largest: int) -> bytes:
    """Return the request's body, unless it is over `largest` bytes or the server's own limit."""
    largest = min(largest, current_app.config["CREATOR_MAX_BODY_BYTES"])
    if (request.content_length or 0) > largest:
        raise TooLargeError(largest)
    raw = b""
    while len(raw) <= largest and (more := request.stream.read(largest + 1 - len(raw))):
        raw += more
    if len(raw) > largest:
        raise TooLargeError(largest)
    return raw


def read_body() -> Body:
    """Return the request's JSON object, whatever its Content-Type; an empty body is `{}`."""
    raw = read_bytes(LARGEST_BODY)
    try:
        # Not msgspec: only this reader takes a byte order mark and UTF-16, as PowerShell sends.
        body = json.loads(raw or b"{}")
    except (ValueError, RecursionError) as error:
        raise InvalidError("The body is not valid JSON.") from error
    if not isinstance(body, dict):
        raise InvalidError("The body must be a JSON object.")
    return body


def fields(body: Body, schema: type[T]) -> T:
    """Return what a `TypedDict` declares of a body. Other keys do no harm."""
    found = _converted(body, schema, strict=True)
    for key, value in found.items() if isinstance(found, dict) else ():
        if isinstance(value, str) and _NOT_TEXT.search(value):
            raise InvalidError(f'"{key}" holds a character that is not text.')
    return found


def arguments(schema: type[T]) -> T:
    """Return what a `TypedDict` declares of the query string."""
    return _converted(request.args.to_dict() if request.query_string else {}, schema, strict=False)


def require_own_origin() -> None:
    """Refuse a request that a page on another site made."""
    origin = request.environ.get("HTTP_ORIGIN")
    if origin is None:
        return
    try:
        # The scheme is not compared: a proxy may have ended TLS.
        is_own = urlsplit(origin).netloc.lower() == request.host.lower()
    except ValueError:
        is_own = False
    if not is_own:
        raise ForbiddenError("The request's Origin is not this host.")


def _converted(values: Body, schema: type[T], *, strict: bool) -> T:
    try:
        return msgspec.convert(values, schema, strict=strict)
    except (msgspec.ValidationError, UnicodeError) as error:
        problem, _, place = str(error).partition(" - at `$.")
        where = f' for "{place.removesuffix("`")}"' if place else ""
        raise InvalidError(f"{problem}{where}.") from error
