"""The player of the lower levels: Advanced's judgement, of only the moves that it notices."""

import numpy as np

import creator_core as cc
from creator_ai_advanced.evaluation import Evaluator, sign
from creator_ai_advanced.network import shipped_networks
from creator_ai_advanced.squares import Flags
from creator_core.arrays import DISTANCES, Moves, Positions, unpack

# A move so many squares longer is as hard to notice as two moves together.
_TWICE_AS_HARD = 5


class OverlookingAgent:
    """Notices a move of one square with the chance `sight`, and a longer one less often."""

    def __init__(self, sight: float) -> None:
        self._sight = sight

    def choose(self, turn: cc.Turn) -> cc.Move:
        """A win; or else the best, at a glance, of the purposeful moves that it notices."""
        if wins := turn.variant.winning_moves(turn.position, turn.roll):
            return wins[0]
        evaluator = Evaluator(turn.variant, shipped_networks())
        position = evaluator.kernel.pack([turn.position])
        moves = Moves.of(turn.variant.safe_moves(turn.position, turn.roll))
        if (purposeful := _purposeful(position, moves)).any():
            moves = moves.take(purposeful)

        lengths = DISTANCES[moves.origins, moves.destinations]
        chances = self._sight ** (1 + (lengths - 1) / _TWICE_AS_HARD)
        obscurity = np.array([turn.rng.random() for _ in chances]) / chances
        # It looks until it has found a move.
        moves = moves.take(obscurity <= max(1, obscurity.min()))
        worths = evaluator.value(evaluator.kernel.apply(position, moves)).worth
        best = (sign(turn.team) * worths).argmax()
        return cc.Move(cc.SQUARES[moves.origins[best]], cc.SQUARES[moves.destinations[best]])


def _purposeful(position: Positions, moves: Moves) -> Flags:
    """A placed pawn only captures a placed one. Others capture, or approach a missing square."""
    [[(_, enemies), (target, _), (held, their_held)]] = unpack(
        np.array([position.pawns, position.targets, position.held])
    )
    gaps = DISTANCES[target & ~held].min(axis=0, initial=cc.BOARD_SIZE)
    _, origins, destinations = moves
    useful = enemies[destinations] | (gaps[destinations] < gaps[origins])
    purposeful: Flags = np.where(held[origins], their_held[destinations], useful)
    return purposeful
