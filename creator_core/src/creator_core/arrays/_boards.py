"""Many sets of squares at once, as arrays of shape (..., 4, positions).

A set is four 64-bit words. Row r is the 16-bit lane r // 4 of word r % 4, so that a step along
the rows is one shift of each word, and a step along the columns is one shift of each lane.
"""

import math
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from creator_core._board.square import BOARD_SIZE, SQUARES, WHOLE_BOARD
from creator_core._rules.moveset import DIRECTIONS

Boards = NDArray[np.uint64]
Flags = NDArray[np.bool_]

_WORDS = 4
_MASK_BYTES = len(SQUARES) // 8


def pack(masks: Iterable[int], per_position: int = 1) -> Boards:
    """Masks, given position by position, as (per_position, 4, positions)."""
    data = b"".join([(mask & WHOLE_BOARD).to_bytes(_MASK_BYTES, "little") for mask in masks])
    rows = np.frombuffer(data, "<u2").reshape(-1, per_position, 4, _WORDS)
    return rows.transpose(1, 3, 0, 2).copy().view("<u8")[..., 0]


def unpack(boards: Boards) -> Flags:
    """A flag for each square, as (positions, ..., 256)."""
    return np.unpackbits(as_bytes(boards), axis=-1, bitorder="little").view(bool)


def as_bytes(boards: Boards) -> NDArray[np.uint8]:
    """Little-endian masks, as (positions, ..., 32)."""
    *kinds, _, positions = boards.shape
    lanes = np.ascontiguousarray(boards).view(np.uint16)
    # numpy copies long runs far quicker than runs of four: so first the rows, then whole masks.
    rows = np.empty((*kinds, 4 * positions, _WORDS), np.uint16)
    for word in range(_WORDS):
        rows[..., word] = lanes[..., word, :]
    masks = rows.reshape(math.prod(kinds), positions * BOARD_SIZE).view(f"V{_MASK_BYTES}")
    return np.ascontiguousarray(masks.T).view(np.uint8).reshape(positions, *kinds, _MASK_BYTES)


def count(boards: Boards) -> NDArray[np.int16]:
    """How many squares each set has."""
    total: NDArray[np.int16] = np.add.reduce(np.bitwise_count(boards), axis=-2, dtype=np.int16)
    return total


def mirrored(boards: Boards) -> Boards:
    """The sets flipped top to bottom."""
    lanes = np.ascontiguousarray(boards).view(np.uint16).reshape(*boards.shape, 4)
    return lanes[..., ::-1, :, ::-1].copy().view(np.uint64)[..., 0]


def reach(boards: Boards, distances: Sequence[Sequence[int]]) -> Boards:
    """The squares a straight move away, for each roll's `distances`. Rolls are a new first axis."""
    result = np.zeros((len(distances), *boards.shape), np.uint64)
    rows = _Rows(boards, max((max(each, default=0) for each in distances), default=0))
    done: set[int] = set()
    for roll, lengths in enumerate(map(set, distances)):
        reached = result[roll]
        # Usually a roll allows all that the one before it did.
        if done and done <= lengths:
            reached[...] = result[roll - 1]
        else:
            done = set()
        lanes = reached.view(np.uint16)
        for length in lengths - done:
            column = rows.below(length) | rows.below(-length)
            reached |= column
            column |= boards
            lanes |= column.view(np.uint16) << length
            lanes |= column.view(np.uint16) >> length
        done = lengths
    return result


def steps_onto(boards: Boards, longest: int) -> Boards:
    """By (length - 1, direction), the squares from which that step lands in the set."""
    result = np.empty((longest, len(DIRECTIONS), *boards.shape), np.uint64)
    rows = _Rows(boards, longest)
    for length, by_direction in enumerate(result.view(np.uint16), 1):
        for (down, right), origins in zip(DIRECTIONS, by_direction, strict=True):
            shift = np.right_shift if right > 0 else np.left_shift
            shift(rows.below(down * length).view(np.uint16), abs(right) * length, out=origins)
    return result


class _Rows:
    """Sets laid out so that moving them up or down is only a slice."""

    def __init__(self, boards: Boards, farthest: int) -> None:
        lanes = -(-farthest // _WORDS)
        *kinds, _, positions = boards.shape
        self._start = _WORDS * lanes
        self._words = np.empty((*kinds, _WORDS * (2 * lanes + 1), positions), np.uint64)
        for lane in range(-lanes, lanes + 1):
            shift = np.right_shift if lane > 0 else np.left_shift
            shift(boards, BOARD_SIZE * abs(lane), out=self.below(_WORDS * lane))

    def below(self, rows: int) -> Boards:
        """The squares that have one of the set so many rows below them."""
        return self._words[..., self._start + rows : self._start + rows + _WORDS, :]


# By (word, square), the set of that square alone; and the empty set, for `NOWHERE`.
ALONE = pack([*(square.mask for square in SQUARES), 0])[0]
