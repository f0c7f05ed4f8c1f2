"""Typed access to JSON that came from a file."""

from typing import Any, TypeVar

from creator_core._message import tr
from creator_core._text import is_printable

T = TypeVar("T")

_MUST_BE = {
    str: tr('"{key}" must be text'),
    int: tr('"{key}" must be a whole number'),
    list: tr('"{key}" must be a list'),
    dict: tr('"{key}" must be an object'),
}
_MOST_VALUES = 32
_LONGEST_VALUE = 200


def required(data: object, key: str, kind: type[T]) -> T:
    """`data[key]`, or a `ValueError` that says what is wrong with it."""
    value = optional(data, key, kind)
    if value is None:
        raise ValueError(tr('"{key}" is missing', key=key))
    return value


def optional(data: object, key: str, kind: type[T]) -> T | None:
    """Like `required`, but None when the key is absent or null."""
    if not isinstance(data, dict):
        raise ValueError(tr('expected an object with "{key}"', key=key))
    value: Any = data.get(key)
    if value is None:
        return None
    # Not isinstance: true and false must not pass for numbers.
    if type(value) is not kind:
        raise ValueError(_MUST_BE[kind].with_values({"key": key}))
    if isinstance(value, str):
        value.encode()  # JSON can spell half a character, which could never be saved again.
    return value


def plain_values(data: object, key: str) -> dict[str, Any]:
    """A few named numbers, switches and short texts; none when the key is absent."""
    values = optional(data, key, dict) or {}
    if len(values) > _MOST_VALUES or not all(map(_is_plain, [*values, *values.values()])):
        raise ValueError(
            tr(
                '"{key}" holds {most_values} values at most, each a number, true, false or up to '
                "{most_characters} printable characters",
                key=key,
                most_values=_MOST_VALUES,
                most_characters=_LONGEST_VALUE,
            )
        )
    return values


def is_number(value: object) -> bool:
    """Whether `value` is a number that a float holds. JSON has room for others."""
    return isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 2**53


def _is_plain(value: object) -> bool:
    if isinstance(value, str):
        return len(value) <= _LONGEST_VALUE and is_printable(value)
    return isinstance(value, bool) or is_number(value)
