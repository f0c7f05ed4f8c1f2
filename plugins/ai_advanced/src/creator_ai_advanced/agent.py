"""Advanced: a search on an evaluation learnt by self-play."""

import itertools
import time

import creator_core as cc
from creator_ai_advanced.evaluation import Evaluator
from creator_ai_advanced.network import Networks, shipped_networks
from creator_ai_advanced.search import Search

DEFAULT_EFFORT = 80
"""Positions whose replies are searched, for one move."""

# Past this the tree only costs memory.
_MOST_EFFORT = 2**15
# The rest of the time is for a batch that is slower than those before, and the answer's way back.
_USABLE_TIME = 0.85
_MOST_ROLLS = 4


class AdvancedAgent:
    """Spends a fixed effort, so that games repeat; or, given `turn.seconds`, that time."""

    def __init__(self, effort: int = DEFAULT_EFFORT, networks: Networks | None = None) -> None:
        self._effort = effort
        self._networks = networks or shipped_networks()

    def choose(self, turn: cc.Turn) -> cc.Move:
        """The best move that the search finds."""
        started = time.perf_counter()
        if wins := turn.variant.winning_moves(turn.position, turn.roll):
            return wins[0]
        moves = list(turn.moves)
        # Equal moves are then chosen between by chance, and games do not fall into a rut.
        turn.rng.shuffle(moves)
        search = Search(Evaluator(turn.variant, self._networks), turn.position, moves)
        if turn.seconds is None:
            ranked = search.ranking(self._effort)
        else:
            ranked = search.ranking(_MOST_EFFORT, started + turn.seconds * _USABLE_TIME)
        return _guarded(turn, [*ranked, *search.at_a_glance])


def _guarded(turn: cc.Turn, ranked: list[cc.Move]) -> cc.Move:
    """The best move, unless most rolls then lose and another move leaves no winning reply."""

    def losing_rolls(move: cc.Move, enough: int) -> int:
        after = turn.variant.apply(turn.position, move)
        if outcome := turn.variant.outcome(after):
            return enough if outcome.winner else 0
        if after.to_move is turn.team:
            return 0
        losing = (roll for roll in cc.ROLLS[::-1] if turn.variant.winning_moves(after, roll))
        return len(list(itertools.islice(losing, enough)))

    if losing_rolls(ranked[0], _MOST_ROLLS) < _MOST_ROLLS:
        return ranked[0]
    return next((move for move in ranked if not losing_rolls(move, 1)), ranked[0])
