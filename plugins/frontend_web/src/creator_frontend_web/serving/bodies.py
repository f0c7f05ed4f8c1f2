"""Reads a request's body or query against a `TypedDict`."""

import json
import re
from collections.abc import Mapping
from typing import Annotated, Any, TypeAlias, TypedDict, TypeVar, is_typeddict

import msgspec

from creator_frontend_web.serving.errors import InvalidError

T = TypeVar("T")

LARGEST_JSON = 4096
LARGEST_FILE = 2 * 1024 * 1024

Body: TypeAlias = dict[str, Any]
Count: TypeAlias = Annotated[int, msgspec.Meta(ge=0, lt=10**9)]
PageNumber: TypeAlias = Annotated[int, msgspec.Meta(ge=1, lt=10**6)]
Typed: TypeAlias = Annotated[str, msgspec.Meta(max_length=200)]
From = TypedDict("From", {"from": Count}, total=False)

_NOT_TEXT = re.compile("[\0\ud800-\udfff]")


class Revision(TypedDict):
    """The revision that an action was made on. On any other it is refused as `stale`."""

    revision: int


def json_object(raw: bytes) -> Body:
    """A body's JSON, whatever its Content-Type; an empty one is `{}`."""
    try:
        # Not msgspec: only this reader takes a byte order mark and UTF-16, as PowerShell sends.
        body = json.loads(raw or b"{}")
    except (ValueError, RecursionError) as error:
        raise InvalidError("The request cannot be read: it is not valid JSON.") from error
    if not isinstance(body, dict):
        raise InvalidError("The request cannot be read: it must be a JSON object.")
    return body


def fields(values: Mapping[str, Any], schema: type[T], *, from_text: bool = False) -> T:
    """What a `TypedDict` declares of a body, or of an address's text. Other keys do no harm."""
    try:
        found = msgspec.convert(values, schema, strict=not from_text)
    except (msgspec.ValidationError, UnicodeError) as error:
        problem, _, place = str(error).partition(" - at `$.")
        where = f' for "{place.removesuffix("`")}"' if place else ""
        raise InvalidError(f"{problem}{where}.") from error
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
