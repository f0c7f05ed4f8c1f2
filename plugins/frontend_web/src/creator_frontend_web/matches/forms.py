"""The fields of a plain form, from a game's `TypedDict`. The API checks what is sent."""

import enum
import inspect
import types
import typing
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

_SCALARS = {bool: "boolean", int: "integer", float: "number", str: "text"}
_LISTS = (list, tuple, set, frozenset, Sequence)
# A type may contain itself.
_DEEPEST = 3


class Field(NamedTuple):
    """`kind` is a scalar's, or `choice`, `list`, `group`, or `json` for all the rest."""

    name: str
    kind: str
    parts: Sequence[Any] = ()
    """A choice's values, the kind of each item of a list, or a group's fields."""
    when_empty: str = ""
    """`omit` or `null`, if it may be left empty."""


class Form(NamedTuple):
    """`about` is the type's docstring."""

    about: str
    fields: Sequence[Field]


def form_of(schema: Any, depth: int = 0) -> Form:
    """Its fields are in the order in which they are declared."""
    if not hasattr(schema, "__required_keys__"):
        return Form("", ())
    marked = typing.get_type_hints(schema, include_extras=True)
    fields = []
    for name, declared in typing.get_type_hints(schema).items():
        field = _field(name, declared, depth)
        # With postponed annotations, `__required_keys__` does not know of these marks.
        mark = typing.get_origin(marked[name])
        is_required = mark is typing.Required or (
            name in schema.__required_keys__ and mark is not typing.NotRequired
        )
        fields.append(field if is_required else field._replace(when_empty="omit"))
    return Form(inspect.cleandoc(schema.__doc__ or ""), fields)


def _field(name: str, declared: Any, depth: int) -> Field:
    origin, inner = typing.get_origin(declared), typing.get_args(declared)
    others = [each for each in inner if each is not types.NoneType]
    if origin in (typing.Union, types.UnionType) and len(others) == 1:
        return _field(name, others[0], depth)._replace(when_empty="null")
    if origin is Literal:
        return Field(name, "choice", inner)
    if isinstance(declared, enum.EnumType):
        return Field(name, "choice", [each.value for each in declared.__members__.values()])  # type: ignore[var-annotated]
    if origin in _LISTS and inner:
        kinds = [_item_kind(each) for each in inner if each is not ...]
        return Field(name, "list", kinds) if all(kinds) else Field(name, "json")
    if hasattr(declared, "__required_keys__") and depth < _DEEPEST:
        return Field(name, "group", form_of(declared, depth + 1).fields)
    return Field(name, _SCALARS.get(declared, "json"))


def _item_kind(declared: Any) -> str | None:
    if typing.get_origin(declared) is Literal:
        declared = type(typing.get_args(declared)[0])
    return _SCALARS.get(declared)
