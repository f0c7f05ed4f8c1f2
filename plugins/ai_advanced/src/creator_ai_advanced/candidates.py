"""Picking the few moves that are worth valuing, out of hundreds that are mostly alike.

The scout rates each square: a pawn's own as one to leave, any other as one to land on. A move's
promise is the sum for its two squares. These are only proposals: the variant says which are legal.
"""

import functools
from collections.abc import Sequence

import numpy as np

import creator_core as cc
from creator_ai_advanced.network import Floats, Network
from creator_ai_advanced.squares import NOWHERE, listed, survey

_FARTHEST = max(cc.ROLLS)
_NEVER = np.float32(-1e6)
_DIRECTIONS = [(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c]
# Short moves serve more rolls, so they get more places.
_PLACES_BY_LENGTH = np.array([6, 4, 3, 3, 2, 2])
# A move is dropped when one that the same rolls allow has this much more promise.
_MARGIN = 3


def _destinations() -> np.ndarray:
    rows, cols = np.divmod(np.arange(NOWHERE), cc.BOARD_SIZE)
    steps = np.arange(1, _FARTHEST + 1)[:, None, None]
    down, right = np.array(_DIRECTIONS).T
    to_row, to_col = rows[:, None] + steps * down, cols[:, None] + steps * right
    on_board = (np.minimum(to_row, to_col) >= 0) & (np.maximum(to_row, to_col) < cc.BOARD_SIZE)
    squares = np.where(on_board, to_row * cc.BOARD_SIZE + to_col, NOWHERE)
    return np.pad(squares, ((0, 0), (0, 1), (0, 0)), constant_values=NOWHERE)


# By (length, origin, direction), the square landed on.
_DESTINATIONS = _destinations()


@functools.cache
def _move(code: int) -> cc.Move:
    origin, destination = divmod(code, NOWHERE + 1)
    return cc.Move(cc.SQUARES[origin], cc.SQUARES[destination])


def propose(
    variant: cc.Variant, positions: Sequence[cc.Position], scout: Network
) -> list[list[cc.Move]]:
    """For each position, the most promising moves of each length."""
    seen = survey(variant, positions)
    rating = scout.outputs(seen.features.reshape(len(seen.features), -1)).reshape(seen.own.shape)
    # Captures that a shield may forbid are ranked apart, or they would crowd out all the rest.
    kinds = [seen.landing & ~seen.shielded, seen.landing & seen.shielded]
    by_square = np.full((3, len(positions), NOWHERE + 1), _NEVER)
    by_square[..., :-1] = np.where([*kinds, seen.own], rating, _NEVER)

    origins, each = listed(seen.own).T, np.arange(len(positions))[:, None]
    destinations = _DESTINATIONS.take(origins, axis=1).reshape(_FARTHEST, len(positions), -1)
    promise = by_square[:2].reshape(2, -1).take(destinations + each * (NOWHERE + 1), axis=1)
    promise += np.repeat(by_square[2][each, origins], len(_DIRECTIONS), axis=1)

    (_, _, length, position), chosen = _best(promise)
    codes = origins[position, chosen // len(_DIRECTIONS)] * (NOWHERE + 1)
    codes += destinations[length, position, chosen]
    moves: list[list[cc.Move]] = [[] for _ in positions]
    for at, code in zip(position.tolist(), codes.tolist(), strict=True):
        moves[at].append(_move(code))
    return moves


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
