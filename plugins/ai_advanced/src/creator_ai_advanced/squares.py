"""What the scout sees of each square: what stands there, and what a pawn there would reach.

The *closeness* of two squares is the number of rolls that get from one to the other. Arrays end
in (positions, squares), and are from the side to move.
"""

import attrs
import numpy as np
from numpy.typing import NDArray

import creator_core as cc
from creator_ai_advanced.features import FLAG, Counts
from creator_core.arrays import DISTANCES, LENGTHS, NOWHERE, Kernel, Positions, unpack

Flags = NDArray[np.bool_]

_ROWS, _COLS = np.divmod(np.arange(NOWHERE), cc.BOARD_SIZE)
_OFF_CENTRE = np.stack([abs(2 * axis + 1 - cc.BOARD_SIZE) // 2 for axis in (_ROWS, _COLS)])


# Both are by (square or `NOWHERE`, square).
_CLOSENESS = (LENGTHS[:, :-1, None] <= cc.ROLLS).sum(axis=-1, dtype=np.uint8) * (
    LENGTHS[:, :-1] > 0
)
# Nearness ignores lines and dice, so that it also draws distant pawns in.
_NEARNESS = np.pad(cc.BOARD_SIZE - DISTANCES, ((0, 1), (0, 0))).astype(np.uint8)


@attrs.frozen
class Survey:
    """Some positions, square by square."""

    features: Counts
    own: Flags
    landing: Flags
    """Where the highest roll may land."""
    shielded: Flags
    """Where the lowest roll may not."""


def listed(squares: Flags) -> NDArray[np.intp]:
    """Each position's squares as a column of indexes, padded with `NOWHERE`."""
    position, square = np.divmod(np.flatnonzero(squares), NOWHERE)
    place = np.arange(len(position)) - np.searchsorted(position, position)
    columns = np.full((place.max(initial=0) + 1, len(squares)), NOWHERE)
    columns[place, position] = square
    return columns


def survey(kernel: Kernel, positions: Positions) -> Survey:
    """Describe every square of many positions at once."""
    barred = kernel.protected(positions)[[0, 2, 5]]  # With a 1, a 3 and a 6.
    squares = unpack(np.concatenate([positions.pawns, positions.targets, barred]))
    own, enemy, target, their_target, shielded, firmly_shielded, safe = np.ascontiguousarray(
        squares.swapaxes(0, 1)
    )
    free, held = own & ~target, own & target
    their_free, theirs = enemy & ~their_target, enemy & their_target
    contested, open_squares = theirs & target, target & ~own & ~theirs

    lines = _CLOSENESS[listed(free)]
    cover = lines.max(axis=0)
    closest = lines == cover
    # What the cover of a square would lose without its closest pawn.
    reliance = (cover - (lines * ~closest).max(axis=0)) * (closest.sum(axis=0, dtype=np.uint8) == 1)
    kinds = open_squares, contested, theirs & ~target, held, their_target & ~enemy & ~target
    threats = _CLOSENESS[listed(their_free)]
    lead = held.sum(axis=1, keepdims=True) - theirs.sum(axis=1, keepdims=True)
    flags = [free, held, their_free, theirs, target, their_target, contested]
    flags += [mask.any(axis=1, keepdims=True) for mask in (shielded, firmly_shielded, safe)]
    channels = [
        *(flag * FLAG for flag in flags),
        *(channel for kind in kinds for channel in _towards(kind, free, cover, reliance)),
        cover,
        threats.max(axis=0),
        _NEARNESS[listed(target & ~own)].max(axis=0) // 2,
        np.where(positions.is_blue[:, None], _ROWS, _ROWS[::-1]) // 2,
        *_OFF_CENTRE,
        np.clip(lead + 4, 0, 8),
    ]
    features = np.empty((len(channels), *own.shape), np.uint8)
    for row, channel in zip(features, channels, strict=True):
        row[:] = channel
    return Survey(features, own, ~(own | safe), shielded)


def _towards(goals: Flags, free: Flags, cover: Counts, reliance: Counts) -> list[Counts]:
    """How a pawn on each square bears on the `goals`, and what it adds to the other pawns."""
    columns = listed(goals)
    lines = _CLOSENESS[columns]
    at_goals = np.arange(len(goals)), columns % NOWHERE
    covered, relied = cover[at_goals][..., None], reliance[at_goals][..., None]
    gain = (np.maximum(lines, covered) - covered).sum(axis=0, dtype=np.uint8)
    loss = ((lines == covered) * (relied * (columns < NOWHERE)[..., None])).sum(0, dtype=np.uint8)
    closest, best_cover = lines.max(axis=0), (cover * goals).max(axis=1, keepdims=True)
    return [
        closest,
        lines.sum(axis=0, dtype=np.uint8) // 3,
        np.where(free, loss, gain),
        np.maximum(closest, best_cover) - best_cover,
    ]
