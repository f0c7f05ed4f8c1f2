"""What the scout sees of each square: what stands there, and what a pawn there would reach.

The *closeness* of two squares is the number of rolls that get from one to the other. Arrays end
in (positions, squares), and are from the side to move.
"""

from collections.abc import Sequence

import attrs
import numpy as np
from numpy.typing import NDArray

import creator_core as cc
from creator_ai_advanced.bitboards import MASK_BYTES
from creator_ai_advanced.features import FLAG, Counts

Flags = NDArray[np.bool_]

NOWHERE = len(cc.SQUARES)
"""An index past the last square, which pads lists of squares."""

_WHOLE_BOARD = cc.mask_of(cc.SQUARES)
_ROWS, _COLS = np.divmod(np.arange(NOWHERE), cc.BOARD_SIZE)
_OFF_CENTRE = np.stack([abs(2 * axis + 1 - cc.BOARD_SIZE) // 2 for axis in (_ROWS, _COLS)])


def _tables() -> tuple[Counts, Counts]:
    tall, wide = abs(_ROWS[:, None] - _ROWS), abs(_COLS[:, None] - _COLS)
    distance = np.maximum(tall, wide)
    straight = ((tall == 0) | (wide == 0) | (tall == wide)) & (distance > 0)
    tables = [straight * np.maximum(len(cc.ROLLS) + 1 - distance, 0), cc.BOARD_SIZE - distance]
    closeness, nearness = np.pad(tables, ((0, 0), (0, 1), (0, 0))).astype(np.uint8)
    return closeness, nearness


# Nearness ignores lines and dice, so that it also draws distant pawns in.
_CLOSENESS, _NEARNESS = _tables()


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
    position, square = np.nonzero(squares)
    place = np.arange(len(position)) - np.searchsorted(position, position)
    columns = np.full((place.max(initial=0) + 1, len(squares)), NOWHERE)
    columns[place, position] = square
    return columns


def survey(variant: cc.Variant, positions: Sequence[cc.Position]) -> Survey:
    """Describe every square of many positions at once."""
    packed = b"".join(
        [mask.to_bytes(MASK_BYTES, "little") for p in positions for mask in _masks(variant, p)]
    )
    bits = np.unpackbits(np.frombuffer(packed, np.uint8), bitorder="little").view(bool)
    own, enemy, target, their_target, shielded, firmly_shielded, safe = bits.reshape(
        len(positions), -1, NOWHERE
    ).swapaxes(0, 1)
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
    is_blue = np.array([[position.to_move is cc.Team.BLUE] for position in positions])
    flags = [free, held, their_free, theirs, target, their_target, contested]
    flags += [mask.any(axis=1, keepdims=True) for mask in (shielded, firmly_shielded, safe)]
    channels = [
        *(flag * FLAG for flag in flags),
        *(channel for kind in kinds for channel in _towards(kind, free, cover, reliance)),
        cover,
        threats.max(axis=0),
        _NEARNESS[listed(target & ~own)].max(axis=0) // 2,
        np.where(is_blue, _ROWS, _ROWS[::-1]) // 2,
        *_OFF_CENTRE,
        np.clip(lead + 4, 0, 8),
    ]
    features = np.empty((len(channels), *own.shape), np.uint8)
    for row, channel in zip(features, channels, strict=True):
        row[:] = channel
    return Survey(features, own, ~(own | safe), shielded)


def _masks(variant: cc.Variant, position: cc.Position) -> tuple[int, ...]:
    team, formation = position.to_move, position.formation
    return (
        position.occupancy(team),
        position.occupancy(team.opponent),
        formation.target_mask(team),
        formation.target_mask(team.opponent),
        *[variant.protected(position, roll) & _WHOLE_BOARD for roll in (1, 3, 6)],
    )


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
