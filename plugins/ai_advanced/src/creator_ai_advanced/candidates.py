"""Picking the few moves that are worth valuing, out of hundreds that are mostly alike.

The scout rates each square: a pawn's own as one to leave, any other as one to land on. A move's
promise is the sum for its two squares. These are only proposals: the variant says which are legal.
"""

import numpy as np

import creator_core as cc
from creator_ai_advanced.network import Floats, Network
from creator_ai_advanced.squares import listed, survey
from creator_core.arrays import DESTINATIONS, NOWHERE, Kernel, Moves, Positions

_FARTHEST = max(cc.ROLLS)
_NEVER = np.float32(-1e6)
_DIRECTIONS = DESTINATIONS.shape[-1]
# Short moves serve more rolls, so they get more places.
_PLACES_BY_LENGTH = np.array([6, 4, 3, 3, 2, 2])
# A move is dropped when one that the same rolls allow has this much more promise.
_MARGIN = 3


def propose(kernel: Kernel, positions: Positions, scout: Network) -> Moves:
    """For each position, the most promising moves of each length."""
    seen = survey(kernel, positions)
    rating = scout.outputs(seen.features.reshape(len(seen.features), -1)).reshape(seen.own.shape)
    # Captures that a shield may forbid are ranked apart, or they would crowd out all the rest.
    kinds = [seen.landing & ~seen.shielded, seen.landing & seen.shielded]
    by_square = np.full((3, len(positions), NOWHERE + 1), _NEVER)
    by_square[..., :-1] = np.where([*kinds, seen.own], rating, _NEVER)

    origins, each = listed(seen.own).T, np.arange(len(positions))[:, None]
    destinations = DESTINATIONS[:_FARTHEST].take(origins, axis=1)
    destinations = destinations.reshape(_FARTHEST, len(positions), -1)
    promise = by_square[:2].reshape(2, -1).take(destinations + each * (NOWHERE + 1), axis=1)
    promise += np.repeat(by_square[2][each, origins], _DIRECTIONS, axis=1)

    (_, _, length, position), chosen = _best(promise)
    starts = origins[position, chosen // _DIRECTIONS]
    return Moves(position, starts, destinations[length, position, chosen])


def _best(promise: Floats) -> tuple[tuple[np.ndarray, ...], np.ndarray]:
    """Of (kind, length, position, move): where the moves worth valuing are."""
    lines = promise.reshape(-1, promise.shape[-1])
    every = np.arange(len(lines))
    chosen, promised = [], []
    places = np.arange(_PLACES_BY_LENGTH.max())
    for _ in places:
        best = lines.argmax(axis=1)
        chosen.append(best)
        promised.append(lines[every, best])
        lines[every, best] = _NEVER
    ranked = np.reshape(promised, (len(places), *promise.shape[:-1]))
    # The rivals of a move are no longer than it is, and no more shielded.
    rival = np.maximum.accumulate(np.maximum.accumulate(ranked[0], axis=0), axis=1)
    kept = ranked > np.maximum(rival - _MARGIN, _NEVER / 2)
    kept &= (places[:, None] < _PLACES_BY_LENGTH)[:, None, :, None]
    return np.nonzero(kept), np.reshape(chosen, kept.shape)[kept]
