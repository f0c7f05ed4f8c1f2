"""The learning curve: the first agent's score as a run goes on."""

import math

import attrs

from creator_arena.ratings import PairedScore
from creator_arena.result import Result
from creator_arena.settings import Game

_MOST_STEPS = 20
_LEAST_PAIRS_IN_A_STEP = 5

Pair = list[tuple[int, float | None]]
"""Each game's number and the learner's points; None if it is unfinished."""


@attrs.frozen
class Stretch:
    """The learner's score over some consecutive games."""

    first_game: int
    last_game: int
    score: PairedScore


class Curve:
    """Every game of the first agent, the warm-up included."""

    def __init__(self) -> None:
        self._pairs: list[Pair] = []
        self._open_pair: Pair = []

    def add(self, game: Game, result: Result) -> None:
        """Count the next game."""
        if game.first_agent_team is None:
            return
        points = result.points(game.first_agent_team)
        self._open_pair.append((game.number, points if result.finished else None))
        if game.swapped:
            self._pairs.append(self._open_pair)
            self._open_pair = []

    def steps(self) -> list[Stretch]:
        """The run in stretches of nearly equal length."""
        total = len(self._pairs)
        count = min(_MOST_STEPS, math.ceil(total / _LEAST_PAIRS_IN_A_STEP))
        return [
            _stretch(self._pairs[total * at // count : total * (at + 1) // count])
            for at in range(count)
        ]

    def early_and_late(self) -> tuple[Stretch, Stretch] | None:
        """The first and the last third of the run; None before the second pair."""
        if len(self._pairs) < 2:
            return None
        third = math.ceil(len(self._pairs) / 3)
        return _stretch(self._pairs[:third]), _stretch(self._pairs[-third:])


def _stretch(pairs: list[Pair]) -> Stretch:
    score = PairedScore()
    for pair in pairs:
        finished = [points for _, points in pair if points is not None]
        score.add_pair(sum(finished), len(finished))
    return Stretch(pairs[0][0][0], pairs[-1][-1][0], score)
