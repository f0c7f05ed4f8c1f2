"""Squares and velocities, and how they are written."""

import functools
import itertools
import operator
import re

Vector = tuple[int, ...]
"""A square is (column, row[, level]), from 1. A velocity is (east, north[, up])."""

_LETTERS = ("we", "sn", "du")
_SQUARE_TEXT = re.compile(r"([@a-z])([0-9]{1,2})(?:/([0-9]{1,2}))?")
_COLUMNS = "@abcdefghijklmnopqrstuvwxyz"


def add(first: Vector, second: Vector) -> Vector:
    """The sum, axis by axis."""
    return tuple(map(operator.add, first, second))


def speed(velocity: Vector) -> int:
    """The largest component."""
    return max(map(abs, velocity))


def distance(first: Vector, second: Vector) -> int:
    """The largest difference on any axis."""
    return speed(tuple(map(operator.sub, first, second)))


@functools.lru_cache(maxsize=4096)
def steps(velocity: Vector) -> tuple[Vector, ...]:
    """The single steps of one phase's travel."""
    count = speed(velocity)

    def covered(component: int, step: int) -> int:
        # In whole numbers, so that halves round away from zero exactly.
        length = (2 * abs(component) * step + count) // (2 * count)
        return length if component > 0 else -length

    return tuple(
        tuple(covered(part, step + 1) - covered(part, step) for part in velocity)
        for step in range(count)
    )


@functools.cache
def changes(axes: int) -> tuple[Vector, ...]:
    """Every change of at most 1 on each axis, no change first."""
    return tuple(itertools.product((0, -1, 1), repeat=axes))


def square_text(square: Vector) -> str:
    """`c3`, or `c3/2` with a level."""
    return f"{_COLUMNS[square[0]]}{'/'.join(map(str, square[1:]))}"


def read_square(text: str) -> Vector | None:
    """Read `square_text`, in lower case."""
    found = _SQUARE_TEXT.fullmatch(text)
    return found and (_COLUMNS.index(found[1]), *(int(n) for n in found.groups()[1:] if n))


def velocity_text(velocity: Vector) -> str:
    """`2e1n`, or `at rest`."""
    parts = (f"{abs(part)}{_LETTERS[axis][part > 0]}" for axis, part in enumerate(velocity) if part)
    return "".join(parts) or "at rest"


def change_text(change: Vector) -> str:
    """`ne`: north or south first, as on a compass. Empty for no change."""
    axes = (1, 0, 2)[: len(change)]
    return "".join(_LETTERS[axis][change[axis] > 0] for axis in axes if change[axis])


def direction_of(letter: str) -> tuple[int, int] | None:
    """The axis and the sign that a letter stands for."""
    for axis, letters in enumerate(_LETTERS):
        if letter in letters:
            return axis, 1 if letter == letters[1] else -1
    return None
