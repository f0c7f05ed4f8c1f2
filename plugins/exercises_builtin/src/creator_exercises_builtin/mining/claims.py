"""The coach's claim that a turn has one right answer."""

from collections.abc import Iterable, Mapping

import attrs

import creator_core as cc
from creator_exercises_builtin.mining.cast import Ranker

LEAD = 0.08
"""The winning chance by which the best move leads every move to a square with no solution."""
TOLERANCE = 0.03
"""A move that is no further behind the best is accepted too."""
# Nobody should be told that a move is wrong when it only just missed being accepted.
_LEAST_LOSS_OF_WRONG_PAWN = 0.05
# Finding the best way to lose is no fun.
_LEAST_CHANCE = 0.2


@attrs.frozen
class Claim:
    """Moves with the mover's winning chance, best first."""

    chances: Mapping[cc.Move, float]
    most_squares: int = 1
    """On how many squares the solutions of a clear claim may land."""

    @property
    def best(self) -> cc.Move:
        """The solution."""
        return next(iter(self.chances))

    @property
    def chance(self) -> float:
        """The winning chance after the solution."""
        return self.chances[self.best]

    @property
    def solutions(self) -> list[cc.Move]:
        """The accepted moves, best first."""
        return [move for move in self.chances if self.loss(move) <= TOLERANCE]

    @property
    def squares(self) -> set[cc.Square]:
        """Where the solutions land."""
        return {move.destination for move in self.solutions}

    @property
    def rivals(self) -> list[cc.Move]:
        """The best move to each other square, best first."""
        by_square: dict[cc.Square, cc.Move] = {}
        for move in self.chances:
            by_square.setdefault(move.destination, move)
        return list(by_square.values())[len(self.squares) :]

    @property
    def is_clear(self) -> bool:
        """Whether the margins of a puzzle hold."""
        if not self.rivals or self.chance < _LEAST_CHANCE or len(self.squares) > self.most_squares:
            return False
        near_misses = (TOLERANCE < self.loss(m) < _LEAST_LOSS_OF_WRONG_PAWN for m in self.chances)
        return self.loss(self.rivals[0]) >= LEAD and not any(near_misses)

    def loss(self, move: cc.Move) -> float:
        """How far a move is behind the best."""
        return self.chance - self.chances[move]


def claim_about(
    coach: Ranker, turn: cc.Turn, include: Iterable[cc.Move] = (), most_squares: int = 1
) -> Claim:
    """For the coach's best few moves and those in `include`, where it gives chances."""
    ranked = coach.rank(turn, include)
    rated = [(each.move, each.chance) for each in ranked if each.chance is not None]
    return Claim(dict(sorted(rated, key=lambda pair: -pair[1])), most_squares)
