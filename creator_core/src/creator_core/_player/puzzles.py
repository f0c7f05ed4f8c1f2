"""A player's puzzles: the one of the day, and a stream that follows their results."""

import datetime
import hashlib
import math

from creator_core._errors import UnknownIdError
from creator_core._exercises.exercise import Exercise
from creator_core._host.host import Host
from creator_core._host.progress import Profile

# A player solves about two in three of the puzzles at their own level, at the first try.
_EASE = 0.7


class Puzzles:
    """Only the first try at a puzzle counts. With no `player`, nothing is kept."""

    def __init__(self, host: Host, player: str) -> None:
        self._host, self._player = host, player

    def of_the_day(self, day: datetime.date | None = None) -> Exercise:
        """The same for everyone on a day, by default today in UTC. None repeats until all have."""
        day = day or datetime.datetime.now(datetime.UTC).date()
        puzzles = sorted(self._installed(), key=lambda each: _shuffled(each.id))
        return puzzles[day.toordinal() % len(puzzles)]

    def next(self, after: str = "") -> Exercise:
        """The untried puzzle nearest to the player's level; or the one that was tried longest ago.

        `after` is the id of one to pass over.
        """
        profile, puzzles = self._profile(), self._installed()
        tried = {id: place for place, id in enumerate(profile.puzzles)}
        level = round(profile.puzzle_level)

        def remoteness(puzzle: Exercise) -> tuple[bool, int, int, bytes]:
            gap = abs(puzzle.difficulty - level)
            order = _shuffled(f"{self._player} {len(tried)} {after} {puzzle.id}")
            return puzzle.id == after, tried.get(puzzle.id, -1), gap, order

        return min(puzzles, key=remoteness)

    def result(self, puzzle: Exercise) -> bool | None:
        """Whether the first try at it was right; None before that."""
        return self._profile().puzzles.get(puzzle.id)

    def standing(self) -> str:
        """The player's results so far, in a sentence; nothing before the first."""
        profile = self._profile()
        if not (results := list(profile.puzzles.values())):
            return ""
        level = round(profile.puzzle_level)
        return f"{sum(results)} of {len(results)} solved at the first try. Your level is {level}."

    def note(self, puzzle: Exercise, *, solved: bool) -> None:
        """Keep a result. The level moves by as much as the result was a surprise."""
        hardest = max(each.difficulty for each in (puzzle, *self._host.registry.puzzles()))

        def edit(profile: Profile) -> None:
            if puzzle.id not in profile.puzzles:
                odds = math.tanh((profile.puzzle_level - puzzle.difficulty + _EASE) / 2)
                level = profile.puzzle_level + solved - (1 + odds) / 2
                profile.puzzle_level = min(max(level, 1), hardest)
            profile.puzzles[puzzle.id] = profile.puzzles.pop(puzzle.id, solved)

        self._host.progress.note(self._player, edit)

    def _installed(self) -> list[Exercise]:
        if puzzles := self._host.registry.puzzles():
            return puzzles
        raise UnknownIdError("No puzzles are installed.")

    def _profile(self) -> Profile:
        return self._host.progress.of(self._player)


def _shuffled(text: str) -> bytes:
    return hashlib.sha256(text.encode(errors="replace")).digest()
