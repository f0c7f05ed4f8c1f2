"""JSON against the types that a game declares."""

import enum
import random
import types
from collections.abc import Iterable, Mapping
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict


def misfit(value: Any, wanted: Any, place: str) -> str:
    """Where a value that was read from JSON is not of a type; else nothing."""
    kind, parts = get_origin(wanted) or wanted, get_args(wanted)
    wrong = f"{place} is {value!r:.60}, which is not {getattr(wanted, '__name__', wanted)}"
    if kind in (Union, types.UnionType):
        if value is not None and len(parts) == 2 and types.NoneType in parts:
            return misfit(value, parts[parts[0] is types.NoneType], place)
        return wrong if all(misfit(value, part, place) for part in parts) else ""
    if choices := _choices(wanted):
        return "" if value in choices else wrong
    if kind in (str, int, bool, float, types.NoneType):
        return "" if type(value) is kind or (kind, type(value)) == (float, int) else wrong
    if is_typeddict(wanted):
        return _misfit_of_keys(value, wanted, place) if isinstance(value, dict) else wrong
    if not (isinstance(kind, type) and issubclass(kind, Iterable)):
        return ""
    if not isinstance(value, dict if issubclass(kind, Mapping) else list):
        return wrong
    each = Any if kind is tuple or not parts else parts[-1]
    items = value.items() if isinstance(value, dict) else enumerate(value)
    return next(filter(None, (misfit(item, each, f"{place}[{at!r}]") for at, item in items)), "")


def guess(wanted: Any, rng: random.Random) -> Any:
    """Some small value of a type."""
    kind, parts = get_origin(wanted) or wanted, get_args(wanted)
    if is_typeddict(wanted):
        return {key: guess(each, rng) for key, each in get_type_hints(wanted).items()}
    if kind in (Union, types.UnionType):
        return guess(rng.choice(parts), rng)
    if kind is tuple:
        return tuple(guess(each, rng) for each in parts if each is not ...)
    small: dict[Any, list[Any]] = {
        int: [-1, *range(10)],
        float: [0.0, 0.5, 2.0],
        bool: [False, True],
        str: ["", "?"],
        dict: [{}],
        list: [[]],
        set: [set()],
    }
    return rng.choice(_choices(wanted) or small.get(kind, [None]))


def _choices(wanted: Any) -> list[Any]:
    if isinstance(wanted, enum.EnumType):
        members: Iterable[enum.Enum] = wanted.__members__.values()
        return [member.value for member in members]
    return list(get_args(wanted)) if get_origin(wanted) is Literal else []


def _misfit_of_keys(value: dict[str, Any], wanted: Any, place: str) -> str:
    declared = get_type_hints(wanted)
    if missing := sorted(wanted.__required_keys__ - value.keys()):
        return f"{place} lacks {missing[0]!r}"
    if unknown := sorted(value.keys() - declared.keys()):
        return f"{place} has {unknown[0]!r}, which {wanted.__name__} does not declare"
    faults = (misfit(item, declared[key], f"{place}[{key!r}]") for key, item in value.items())
    return next(filter(None, faults), "")
