"""The race: how many turns each side needs to complete its formation, if left in peace."""

import functools

import numpy as np
from numpy.typing import NDArray

import creator_core as cc
from creator_core.arrays import DESTINATIONS, NOWHERE, Kernel

# Journeys are counted up to so many turns. Crossing the whole board takes about five.
_LONGEST_JOURNEY = 12


def lead_in_turns(kernel: Kernel, position: cc.Position, team: cc.Team) -> float:
    """How many turns fewer `team` needs than its opponent."""
    own, theirs = (_turns_needed(kernel, position, side) for side in (team, team.opponent))
    return theirs - own


def _turns_needed(kernel: Kernel, position: cc.Position, team: cc.Team) -> float:
    """Each missing square is sent a pawn of its own, the quickest journeys first."""
    target, pawns = position.formation.target_mask(team), position.occupancy(team)
    free, missing = (
        [square.index for square in cc.squares_of(mask)]
        for mask in (pawns & ~target, target & ~pawns)
    )
    journeys = _journeys(kernel.rules.distances)[np.ix_(free, missing)]
    short = kernel.variant.score_to_win(position.formation) - position.score(team)
    total = 0.0
    for _ in range(min(short, len(free), len(missing))):
        pawn, square = divmod(int(journeys.argmin()), len(missing))
        total += journeys[pawn, square]
        journeys[pawn, :] = journeys[:, square] = np.inf
    return float(total)


@functools.lru_cache(maxsize=8)
def _journeys(distances: tuple[tuple[int, ...], ...]) -> NDArray[np.float32]:
    """(from, to): the turns that a lone pawn takes on average, if it plays each roll well."""
    turns = np.zeros((NOWHERE + 1, NOWHERE), np.float32)
    turns[NOWHERE] = np.inf
    on_the_way = ~np.eye(NOWHERE + 1, NOWHERE, dtype=bool)
    for _ in range(_LONGEST_JOURNEY):
        after = {n: turns[DESTINATIONS[n - 1]].min(axis=1) for n in set().union(*distances)}
        # Standing still is always possible: another pawn takes the roll.
        best = [np.min([turns, *(after[n] for n in lengths)], axis=0) for lengths in distances]
        turns[:-1] = ((1 + np.mean(best, axis=0)) * on_the_way)[:-1]
    return turns
