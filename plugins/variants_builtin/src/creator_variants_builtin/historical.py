"""Rules that CREATOR's designer tried and dropped. Each is classic with one change."""

import math
from collections.abc import Sequence

import creator_core as cc
from creator_core import tr, trn
from creator_variants_builtin.measured import MeasuredVariant

_LAST_TURN = 400


class Exact(MeasuredVariant):
    """A move is exactly as long as the roll."""

    id = "exact"
    name = tr("Exact")
    summary = tr("A move is exactly as long as the roll.")
    rules = (tr("A pawn moves exactly as many squares as you rolled, never fewer."),)

    def distances(self, roll: int) -> Sequence[int]:
        """Only the roll itself."""
        return (roll,)


class ThreeQuarters(MeasuredVariant):
    """Most of the target is enough."""

    id = "three-quarters"
    name = tr("Three quarters")
    summary = tr("Three quarters of your target is enough to win.")
    rules = (tr("You win by holding three quarters of your target's squares, rounded up."),)

    def score_to_win(self, formation: cc.Formation) -> int:
        """75% of the cells, rounded up."""
        return math.ceil(formation.cell_count * 3 / 4)


class Adjudicated(MeasuredVariant):
    """The score decides a game that goes on too long."""

    id = "adjudicated"
    name = tr("Adjudicated")
    summary = tr("After {turns} turns, the higher score wins.", turns=_LAST_TURN)
    rules = (
        tr(
            "If nobody has won after {turns} turns, the team that holds more squares of its own "
            "target wins. Level scores are a draw.",
            turns=_LAST_TURN,
        ),
    )

    def outcome(self, position: cc.Position) -> cc.Outcome | None:
        """A completed formation, or else the score once the turns are used up."""
        if (won := super().outcome(position)) or position.turn_count < _LAST_TURN:
            return won
        blue, red = map(position.score, cc.Team)
        leader = cc.Team.BLUE if blue > red else cc.Team.RED
        return cc.Outcome(None if blue == red else leader, "adjudication")

    def notice(self, position: cc.Position) -> str:
        """The turns that are left."""
        left = _LAST_TURN - position.turn_count
        return trn(
            "The score decides in {count} turn.", "The score decides in {count} turns.", left
        )
