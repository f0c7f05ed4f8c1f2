"""Advanced: a search on an evaluation learnt by self-play."""

import contextlib
import itertools
import time

import creator_core as cc
from creator_ai_advanced.evaluation import Evaluator
from creator_ai_advanced.network import Network, shipped_network
from creator_ai_advanced.search import OutOfTimeError, Search

DEFAULT_EFFORT = 100
"""Positions whose replies are searched, for one move."""

_LEAST_EFFORT = 16
# Past this the tree only costs memory.
_MOST_EFFORT = 2**15
# The rest of the time is for the batch in hand, and for the answer's way back.
_USABLE_TIME = 0.85
_MOST_ROLLS = 4


class AdvancedAgent:
    """Spends a fixed effort, so that games repeat; or, given `turn.seconds`, that time."""

    def __init__(self, effort: int = DEFAULT_EFFORT, network: Network | None = None) -> None:
        self._effort = effort
        self._network = network or shipped_network()

    def choose(self, turn: cc.Turn) -> cc.Move:
        """The best move that the search finds."""
        started = time.perf_counter()
        if wins := turn.variant.winning_moves(turn.position, turn.roll):
            return wins[0]
        moves = list(turn.moves)
        # Equal moves are then chosen between by chance, and games do not fall into a rut.
        turn.rng.shuffle(moves)
        search = Search(Evaluator(turn.variant, self._network), turn.position, moves)
        if turn.seconds is None:
            ranked = search.ranking(self._effort)
        else:
            ranked = _deepen(search, started + turn.seconds * _USABLE_TIME)
        return _guarded(turn, [*ranked, *search.at_a_glance])


def _deepen(search: Search, deadline: float) -> list[cc.Move]:
    ranked, effort = search.at_a_glance[:1], _LEAST_EFFORT
    with contextlib.suppress(OutOfTimeError):
        while effort <= _MOST_EFFORT and time.perf_counter() < deadline:
            ranked = search.ranking(effort, deadline)
            effort *= 2
    return ranked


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
