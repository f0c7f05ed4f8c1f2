"""Two ways to name squares, velocities and directions: the notation, and plain words."""

from typing import Protocol

import attrs

from creator_game_creation.engine.box import Box
from creator_game_creation.engine.vectors import (
    Vector,
    change_text,
    speed,
    square_text,
    velocity_text,
)

COMPASS = {"n": "north", "s": "south", "e": "east", "w": "west", "u": "up", "d": "down"}


class Wording(Protocol):
    """The parts of a sentence that depend on its reader."""

    def square(self, square: Vector) -> str:
        """Where something is."""

    def motion(self, velocity: Vector) -> str:
        """How it moves."""

    def direction(self, change: Vector) -> str:
        """Which way it is steered or willed."""


class Notation:
    """Short, and as it is typed."""

    def square(self, square: Vector) -> str:
        """`c3/2`."""
        return square_text(square)

    def motion(self, velocity: Vector) -> str:
        """`at 2e1n`, or `at rest`."""
        return f"at {velocity_text(velocity)}" if any(velocity) else "at rest"

    def direction(self, change: Vector) -> str:
        """`nwu`."""
        return change_text(change)


@attrs.frozen
class PlainWords:
    """For someone who has not learnt the notation."""

    box: Box

    def square(self, square: Vector) -> str:
        """`c3`, `c3 (level 2)` or `West's porch`."""
        for gate in self.box.gates:
            if gate.porch == square:
                return f"{gate.name}'s porch"
        return square_text(square[:2]) + "".join(f" (level {level})" for level in square[2:])

    def motion(self, velocity: Vector) -> str:
        """`going north-east at speed 2`, `going 2 north and 1 east a turn`, or `at rest`."""
        if not any(velocity):
            return "at rest"
        lengths = [abs(part) for part in (velocity[1], velocity[0], *velocity[2:]) if part]
        if len(set(lengths)) == 1:
            return f"going {self.direction(velocity)} at speed {speed(velocity)}"
        *others, last = (
            f"{length} {COMPASS[letter]}"
            for length, letter in zip(lengths, change_text(velocity), strict=True)
        )
        return f"going {', '.join(others)} and {last} a turn"

    def whereabouts(self, square: Vector, velocity: Vector) -> str:
        """`on c3, at rest`."""
        return f"on {self.square(square)}, {self.motion(velocity)}"

    def direction(self, change: Vector) -> str:
        """`north-west and up`."""
        letters = change_text(change)
        level = "-".join(COMPASS[letter] for letter in letters if letter not in "ud")
        climb = "".join(COMPASS[letter] for letter in letters if letter in "ud")
        return " and ".join(filter(None, (level, climb)))
