"""What is kept between matches, and its stored form."""

import warnings
from typing import Any

import attrs

import creator_core as cc
from creator_ai_learning.features import FEATURES, FIRST_WEIGHTS
from creator_ai_learning.habits import ORDINARY, Habits

VERSION = 1
MOST_VARIANTS = 6
_TRIANGLE = len(FEATURES) * (len(FEATURES) + 1) // 2
_LARGEST = 1e9


@attrs.frozen
class Experience:
    """What the matches under one variant have taught."""

    matches: int = 0
    weights: tuple[float, ...] = FIRST_WEIGHTS
    evidence: tuple[float, ...] = (0.0,) * _TRIANGLE
    """The lower triangle of the matrix that says how well the weights are known."""
    opponent: Habits = ORDINARY


def read(memory: cc.Memory) -> dict[str, Experience]:
    """The experience by variant, the latest last. A `ValueError` says why there is none."""
    if not memory:
        return {}
    if memory.get("version") != VERSION:
        raise ValueError(f"its version is {memory.get('version')!r}, not {VERSION}")
    variants = memory.get("variants")
    if not isinstance(variants, list):
        raise ValueError("it has no list of variants")
    return dict(map(_entry, variants))


def recall(memory: cc.Memory) -> dict[str, Experience]:
    """As `read`, but an unusable memory gives a warning and no experience."""
    try:
        return read(memory)
    except ValueError as error:
        warnings.warn(f"Learning ignores its memory: {error}", stacklevel=2)
        return {}


def write(memory: cc.Memory, variants: dict[str, Experience]) -> None:
    """Replace the contents of `memory`, keeping the latest variants."""
    entries = [
        {
            "id": variant,
            "matches": experience.matches,
            "weights": _rounded(experience.weights),
            "evidence": _rounded(experience.evidence),
            "opponent": _rounded(experience.opponent),
        }
        for variant, experience in variants.items()
    ]
    memory.clear()
    memory.update(version=VERSION, variants=entries[-MOST_VARIANTS:])


def _rounded(numbers: tuple[float, ...]) -> list[float]:
    return [float(f"{number:.7g}") for number in numbers]


def _entry(entry: object) -> tuple[str, Experience]:
    if not isinstance(entry, dict) or not isinstance(entry.get("id"), str):
        raise ValueError("a variant has no id")
    matches = entry.get("matches")
    if type(matches) is not int or matches < 0:
        raise ValueError("its count of matches is damaged")
    return entry["id"], Experience(
        matches,
        _numbers(entry, "weights", len(FEATURES), -_LARGEST, _LARGEST),
        _numbers(entry, "evidence", _TRIANGLE, -_LARGEST, _LARGEST),
        Habits(*_numbers(entry, "opponent", len(ORDINARY), 0, 1)),
    )


def _numbers(
    entry: dict[str, Any], key: str, count: int, low: float, high: float
) -> tuple[float, ...]:
    values = entry.get(key)
    if (
        not isinstance(values, list)
        or len(values) != count
        or not all(type(value) in (int, float) and low <= value <= high for value in values)
    ):
        raise ValueError(f"{key!r} is not {count} numbers from {low:g} to {high:g}")
    return tuple(values)
