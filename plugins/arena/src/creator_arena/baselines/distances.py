"""Manhattan distances to the nearest of some squares, for the whole board at once.

A *field* is an integer with a 32-bit lane for each square, in which a distance of n is n set
bits. So `a & b` is the lesser distance everywhere, and `bit_count` adds distances up.
"""

import functools
import operator
from collections.abc import Iterator

import creator_core as cc

_LANE_BYTES = 4
_FIELD_BYTES = _LANE_BYTES * len(cc.SQUARES)
_BIT_COUNTS = bytes(byte.bit_count() for byte in range(256))

LANES = tuple(0xFFFFFFFF << 8 * _LANE_BYTES * square.index for square in cc.SQUARES)


def indexes(mask: int) -> Iterator[int]:
    """The index of each square in a mask."""
    while mask:
        index = mask.bit_length() - 1
        mask ^= 1 << index
        yield index


def lanes_of(mask: int) -> int:
    """What to `&` a field with, to keep only the squares in `mask`."""
    return functools.reduce(operator.or_, map(LANES.__getitem__, indexes(mask)), 0)


@functools.cache
def field_to_square(index: int) -> int:
    """The field of distances to one square."""
    goal = cc.SQUARES[index]
    distances = (abs(at.row - goal.row) + abs(at.col - goal.col) for at in cc.SQUARES)
    lanes = (((1 << distance) - 1).to_bytes(_LANE_BYTES, "little") for distance in distances)
    return int.from_bytes(b"".join(lanes), "little")


@functools.lru_cache(maxsize=4096)
def field_to(goals: int) -> int:
    """The field of distances to the nearest square in the mask `goals`, which is not empty."""
    return functools.reduce(operator.and_, map(field_to_square, indexes(goals)))


@functools.lru_cache(maxsize=4096)
def table_to(goals: int) -> bytes:
    """`field_to` as one distance for each square's index."""
    counts = field_to(goals).to_bytes(_FIELD_BYTES, "little").translate(_BIT_COUNTS)
    # The product gathers the sum of a lane's four bytes in the highest of them.
    sums = int.from_bytes(counts, "little") * 0x01010101
    return sums.to_bytes(_FIELD_BYTES + _LANE_BYTES, "little")[3:_FIELD_BYTES:_LANE_BYTES]
