"""Typed access to JSON that came from a file."""

from typing import Any, TypeVar

T = TypeVar("T")

_KIND_NAMES = {str: "text", int: "a whole number", list: "a list", dict: "an object"}


def required(data: object, key: str, kind: type[T]) -> T:
    """`data[key]`, or a `ValueError` that says what is wrong with it."""
    value = optional(data, key, kind)
    if value is None:
        raise ValueError(f'"{key}" is missing')
    return value


def optional(data: object, key: str, kind: type[T]) -> T | None:
    """Like `required`, but None when the key is absent or null."""
    if not isinstance(data, dict):
        raise ValueError(f'expected an object with "{key}"')
    value: Any = data.get(key)
    if value is None:
        return None
    # Not isinstance: true and false must not pass for numbers.
    if type(value) is not kind:
        raise ValueError(f'"{key}" must be {_KIND_NAMES[kind]}')
    if isinstance(value, str):
        value.encode()  # JSON can spell half a character, which could never be saved again.
    return value
