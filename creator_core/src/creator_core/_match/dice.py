"""Sources of rolls. Only a match holds one; agents never do."""

import random
import secrets
from collections.abc import Iterable
from typing import Protocol

from creator_core._errors import CreatorError
from creator_core._rules.values import ROLLS


class Dice(Protocol):
    """Anything that gives rolls."""

    def roll(self) -> int:
        """The next roll, 1 to 6."""


class SecureDice:
    """Rolls from the operating system, which nobody can predict."""

    def roll(self) -> int:
        """The next roll."""
        return secrets.choice(ROLLS)


class SeededDice:
    """The same rolls for the same seed, on every machine."""

    def __init__(self, seed: int | str) -> None:
        # The prefix keeps these rolls apart from any other stream with the same seed.
        self._random = random.Random(f"dice:{seed}").random

    def roll(self) -> int:
        """The next roll."""
        # Of the generator's methods, only random() is promised to repeat across Python versions.
        return int(self._random() * 6) + 1


class ScriptedDice:
    """The given rolls, in order."""

    def __init__(self, rolls: Iterable[int]) -> None:
        self._rolls = iter([checked_roll(roll) for roll in rolls])

    def roll(self) -> int:
        """The next roll."""
        try:
            return next(self._rolls)
        except StopIteration:
            raise CreatorError("the scripted dice have no rolls left") from None


def checked_roll(roll: object) -> int:
    """`roll`, if a die can show it."""
    if type(roll) is not int or roll not in ROLLS:
        raise ValueError(f"a roll is 1 to 6, not {roll!r}")
    return roll
