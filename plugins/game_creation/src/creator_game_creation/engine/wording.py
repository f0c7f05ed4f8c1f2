"""Two ways to name squares, velocities and directions: the notation, and plain words."""

import functools
from collections.abc import Hashable
from typing import Protocol

import attrs

import creator_core as cc
from creator_game_creation.engine.box import Box
from creator_game_creation.engine.messages import tr, trc, trn
from creator_game_creation.engine.vectors import (
    Vector,
    change_text,
    speed,
    square_text,
    velocity_text,
)

COMPASS = {
    "n": trc("direction", "north"),
    "s": trc("direction", "south"),
    "e": trc("direction", "east"),
    "w": trc("direction", "west"),
    "u": trc("direction", "up"),
    "d": trc("direction", "down"),
}
_DIRECTIONS = COMPASS | {
    "ne": trc("direction", "north-east"),
    "nw": trc("direction", "north-west"),
    "se": trc("direction", "south-east"),
    "sw": trc("direction", "south-west"),
}


class Wording(Hashable, Protocol):
    """The parts of a sentence that depend on its reader."""

    @property
    def box(self) -> Box:
        """Whose gates name the players."""

    def square(self, square: Vector) -> str:
        """Where something is."""

    def motion(self, velocity: Vector) -> str:
        """How it moves."""

    def direction(self, change: Vector) -> str:
        """Which way it is steered or willed."""


@attrs.frozen(cache_hash=True)
class Notation:
    """Short, and as it is typed. It is for programs, so it is English."""

    box: Box

    def square(self, square: Vector) -> str:
        """`c3/2`."""
        return square_text(square)

    def motion(self, velocity: Vector) -> str:
        """`at 2e1n`, or `at rest`."""
        return f"at {velocity_text(velocity)}" if any(velocity) else "at rest"

    def direction(self, change: Vector) -> str:
        """`nwu`."""
        return change_text(change)


@attrs.frozen(cache_hash=True)
class PlainWords:
    """For someone who has not learnt the notation."""

    box: Box

    def square(self, square: Vector) -> str:
        """`c3`, `c3 (level 2)` or `West's porch`."""
        for gate in self.box.gates:
            if gate.porch == square:
                return tr("{name}'s porch", name=gate.label)
        flat = square_text(square[:2])
        return tr("{square} (level {level})", square=flat, level=square[2]) if square[2:] else flat

    def motion(self, velocity: Vector) -> str:
        """`going north-east at speed 2`, `going 2 north and 1 east a turn`, or `at rest`."""
        return _motion(velocity)

    def whereabouts(self, square: Vector, velocity: Vector) -> str:
        """`on c3, at rest`."""
        return tr("on {square}, {motion}", square=self.square(square), motion=_motion(velocity))

    def direction(self, change: Vector) -> str:
        """`north-west and up`."""
        return _direction(change_text(change))


@functools.lru_cache(maxsize=512)
def _motion(velocity: Vector) -> str:
    if not any(velocity):
        return tr("at rest")
    letters = change_text(velocity)
    lengths = [abs(part) for part in (velocity[1], velocity[0], *velocity[2:]) if part]
    if len(set(lengths)) == 1:
        way = _direction(letters)
        return tr("going {direction} at speed {speed}", direction=way, speed=speed(velocity))
    parts = (
        trn("{count} {direction}", "{count} {direction}", length, direction=COMPASS[letter])
        for length, letter in zip(lengths, letters, strict=True)
    )
    return tr("going {distances} a turn", distances=cc.listed(parts))


@functools.cache
def _direction(letters: str) -> str:
    return _DIRECTIONS.get(letters) or cc.listed([_DIRECTIONS[letters[:-1]], COMPASS[letters[-1]]])
