"""The player of the lower levels."""

import creator_core as cc
from creator_ai_advanced.evaluation import Evaluator
from creator_ai_advanced.levels import Level
from creator_ai_advanced.network import shipped_networks
from creator_ai_advanced.search import Search


class OverlookingAgent:
    """Plays the best of the moves that it notices."""

    def __init__(self, level: Level) -> None:
        self._level = level

    def choose(self, turn: cc.Turn) -> cc.Move:
        """A win, or else the best move of the pawns that it thinks of."""
        if wins := turn.variant.winning_moves(turn.position, turn.roll):
            return wins[0]
        pawns = [p for p in turn.position.pawns(turn.team) if turn.rng.random() < self._level.pawns]
        moves = cc.MoveSet.of(turn.moves).restricted(origins=cc.mask_of(pawns)) or turn.moves
        evaluator = Evaluator(turn.variant, shipped_networks())
        best: cc.Move = Search(evaluator, turn.position, list(moves)).at_a_glance[0]
        return best
