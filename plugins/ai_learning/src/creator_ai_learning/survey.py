"""Positions as numbers, each seen by the side that has just moved."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

import creator_core as cc
from creator_ai_learning.features import PROSPECTS
from creator_ai_learning.habits import ORDINARY, Habits
from creator_core.arrays import Kernel, Positions, count

Array = NDArray[np.float64]

_LONG_GAME = 100
_DECISIVE_LEAD = 4
_TARGETS, _COVER = PROSPECTS.index("targets"), PROSPECTS.index("cover")


def seen_by(teams: Sequence[cc.Team], positions: Positions) -> Positions:
    """The positions with these teams to move. One team stands for all."""
    is_blue = np.array([team is cc.Team.BLUE for team in teams])
    to_move = positions.is_blue == is_blue
    return positions.where(to_move, positions.turned()) if to_move.any() else positions.turned()


def survey(kernel: Kernel, positions: Positions, opponents: Sequence[Habits]) -> Array:
    """(position, feature) for the side to move, against one player's habits or each position's."""
    own, theirs = _prospects(kernel, positions)
    captures, contests = (np.array(opponents) - ORDINARY).T
    lead = positions.scores[0] - positions.scores[1]
    bounded = _DECISIVE_LEAD * np.tanh(lead / _DECISIVE_LEAD)
    to_go = np.maximum(1, positions.scores_to_win - positions.scores.max(axis=0))
    standing = [
        np.ones(len(positions)),
        lead,
        bounded * np.minimum(1, positions.turn_counts / _LONG_GAME),
        bounded / np.sqrt(to_go),
        np.sign(lead),
        captures * theirs[_TARGETS],
        contests * own[_COVER],
    ]
    return np.concatenate([standing, own, theirs]).T


def _prospects(kernel: Kernel, positions: Positions) -> Array:
    """(side, prospect, position)."""
    held, targets = positions.held, positions.targets  # (side, word, position)
    free, missing = positions.pawns ^ held, targets ^ held
    # These are (roll, side, word, position).
    reaches = kernel.reach(np.array([free, missing, targets | targets[::-1]]))
    by_free, near_missing, near_targets = reaches.swapaxes(0, 1)
    barred = np.array([*map(kernel.protected, [positions, positions.turned()])]).swapaxes(0, 1)
    landings = by_free & ~barred
    fills, strikes = landings & missing, landings & held[::-1]
    loose = strikes & ~np.bitwise_or.reduce(by_free)[::-1]
    likely = [fills & strikes, loose, barred[:, ::-1] & held, fills, strikes]
    counts = count(np.array([*likely, landings & held, near_missing & free, near_targets & free]))
    swing, unanswered, shield, fill, strike = (counts[:5] > 0).sum(axis=1) / len(cc.ROLLS)
    # Square roots, since a second option adds more than a tenth.
    openings, victims, cover, supply, support = np.sqrt(counts[3:].sum(axis=1) / len(cc.ROLLS))
    win = fill * (positions.scores + 1 >= positions.scores_to_win)
    prospects = fill, strike, swing, win, openings, victims, unanswered, cover, supply, support
    return np.array([*prospects, shield]).swapaxes(0, 1)
