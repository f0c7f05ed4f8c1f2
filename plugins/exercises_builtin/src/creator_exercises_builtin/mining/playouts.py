"""Play-outs on paired dice: a test of a claim that owes nothing to the coach who made it."""

import math
from collections.abc import Sequence

import attrs
import numpy as np
from numpy.typing import NDArray

import creator_core as cc
from creator_core.arrays import Kernel, Moves
from creator_exercises_builtin.mining import player

PLAYOUTS = 600
"""For each move."""
LONGEST = 600
"""The turns after which a play-out is left unfinished."""

# The rule, for the lead over each rival. The least lead is half of the least that is claimed.
LEAST_LEAD = 0.04
LEAST_STANDARD_ERRORS = 2
MOST_UNFINISHED_SHARE = 0.05


@attrs.frozen
class Comparison:
    """How much more often one move won than another, on the same dice."""

    lead: float
    standard_error: float
    pairs: int
    unfinished: int
    """The pairs that are left out of `lead`, because one of their two games did not end."""

    @property
    def confirms(self) -> bool:
        """Whether the lead is large, beyond doubt, and drawn from nearly all the pairs."""
        least = max(LEAST_LEAD, LEAST_STANDARD_ERRORS * self.standard_error)
        return self.lead >= least and self.unfinished <= MOST_UNFINISHED_SHARE * self.pairs


def compare(results: NDArray[np.float64]) -> list[Comparison]:
    """The first move of `play_out` against each of the others."""
    comparisons = []
    for differences in results[0] - results[1:]:
        finished = differences[~np.isnan(differences)]
        lead, error = 0.0, 1.0
        if len(finished) > 1:
            lead, error = finished.mean(), finished.std(ddof=1) / math.sqrt(len(finished))
        pairs = len(differences)
        comparisons.append(Comparison(float(lead), float(error), pairs, pairs - len(finished)))
    return comparisons


def play_out(
    turn: cc.Turn,
    moves: Sequence[cc.Move],
    seed: int,
    games: int = PLAYOUTS,
    longest: int = LONGEST,
) -> NDArray[np.float64]:
    """By (move, game): 1 if the mover won, 0 if not, NaN if unfinished. Columns share dice."""
    kernel, rng = Kernel(turn.variant), np.random.default_rng(seed)
    tastes = player.tastes(rng, games)
    running = np.arange(len(moves) * games)
    results = np.full(len(running), np.nan)
    positions = kernel.apply(kernel.pack([turn.position]), Moves.of(moves)).take(running // games)
    mover = 1 if turn.team is cc.Team.BLUE else -1
    for _ in range(longest):
        over, winners = kernel.outcomes(positions)
        if over.any():
            results[running[over]] = winners[over] == mover
            running, positions = running[~over], positions.take((~over).nonzero()[0])
            if not len(running):
                break
        columns = running % games
        rolls = rng.choice(cc.ROLLS, games)[columns]
        chosen = player.choose(kernel, positions, rolls, tastes[columns])
        positions = kernel.apply(positions, chosen)
    return results.reshape(len(moves), games)
