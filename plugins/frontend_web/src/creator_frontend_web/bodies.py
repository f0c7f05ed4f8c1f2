"""Checks a request's origin, then reads its body against a declared schema."""

import json
import re
from typing import Annotated, Any, TypeAlias, TypedDict, TypeVar, is_typeddict
from urllib.parse import urlsplit
from wsgiref.types import WSGIEnvironment

import msgspec
from flask import request
from werkzeug.wsgi import get_content_length, get_host, get_input_stream

from creator_frontend_web.errors import ForbiddenError, InvalidError, TooLargeError
from creator_store.limits import Limits

T = TypeVar("T")

LARGEST_BODY = 4096

Body: TypeAlias = dict[str, Any]
Count: TypeAlias = Annotated[int, msgspec.Meta(ge=0, lt=10**9)]

_NOT_TEXT = re.compile("[\0\ud800-\udfff]")


class Revision(TypedDict):
    """The body of an action."""

    revision: int


def read_bytes(environ: WSGIEnvironment, limits: Limits, largest: int | None = None) -> bytes:
    """Return a request's body, unless it is over `largest` bytes or the server's own limit."""
    largest = min(largest or limits.max_body_bytes, limits.max_body_bytes)
    if (get_content_length(environ) or 0) > largest:
        raise TooLargeError(largest)
    stream, raw = get_input_stream(environ), b""
    while len(raw) <= largest and (more := stream.read(largest + 1 - len(raw))):
        raw += more
    if len(raw) > largest:
        raise TooLargeError(largest)
    return raw


def read_body(environ: WSGIEnvironment, limits: Limits) -> Body:
    """Return a request's JSON object, whatever its Content-Type; an empty body is `{}`."""
    raw = read_bytes(environ, limits, LARGEST_BODY)
    try:
        # Not msgspec: only this reader takes a byte order mark and UTF-16, as PowerShell sends.
        body = json.loads(raw or b"{}")
    except (ValueError, RecursionError) as error:
        raise InvalidError("The request cannot be read: it is not valid JSON.") from error
    if not isinstance(body, dict):
        raise InvalidError("The request cannot be read: it must be a JSON object.")
    return body


def fields(body: Body, schema: type[T]) -> T:
    """Return what a `TypedDict` declares of a body. Other keys do no harm."""
    found = _converted(body, schema, strict=True)
    for key, value in found.items() if isinstance(found, dict) else ():
        if isinstance(value, str) and _NOT_TEXT.search(value):
            raise InvalidError(f'"{key}" holds a character that is not text.')
    return found


def require_known(body: Body, *schemas: type) -> None:
    """Refuse a key that no schema declares, unless one is a plain `dict`."""
    if all(map(is_typeddict, schemas)):
        known = [key for schema in schemas for key in schema.__annotations__]
        for key in body:
            if key not in known:
                raise InvalidError(
                    f'There is no setting "{key:.60}". There are: {", ".join(known)}.'
                )


def arguments(schema: type[T]) -> T:
    """Return what a `TypedDict` declares of the query string."""
    return _converted(request.args.to_dict() if request.query_string else {}, schema, strict=False)


def require_own_origin(environ: WSGIEnvironment | None = None) -> None:
    """Refuse a request that a page on another site made; by default, Flask's current one."""
    environ = environ or request.environ
    origin = environ.get("HTTP_ORIGIN")
    if origin is None:
        return
    try:
        # The scheme is not compared: a proxy may have ended TLS.
        is_own = urlsplit(origin).netloc.lower() == get_host(environ).lower()
    except ValueError:
        is_own = False
    if not is_own:
        raise ForbiddenError("Another site sent this request: its Origin is not this host.")


def _converted(values: Body, schema: type[T], *, strict: bool) -> T:
    try:
        return msgspec.convert(values, schema, strict=strict)
    except (msgspec.ValidationError, UnicodeError) as error:
        problem, _, place = str(error).partition(" - at `$.")
        where = f' for "{place.removesuffix("`")}"' if place else ""
        raise InvalidError(f"{problem}{where}.") from error
