"""Many sets of squares at once, as arrays of shape (..., 4, positions).

A set is four 64-bit words. Row r is the 16-bit lane r // 4 of word r % 4, so that a step along
the rows is one shift of each word, and a step along the columns is one shift of each lane.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

import creator_core as cc

Boards = NDArray[np.uint64]

MASK_BYTES = 32


def pack(masks: bytes, per_position: int) -> Boards:
    """Little-endian masks, position by position, as (per_position, 4, positions)."""
    rows = np.frombuffer(masks, "<u2").reshape(-1, per_position, 4, 4)
    return np.ascontiguousarray(rows.transpose(1, 3, 0, 2)).view("<u8")[..., 0]


def count(boards: Boards) -> NDArray[np.uint8]:
    """How many squares each set has."""
    bits = np.bitwise_count(boards)
    total: NDArray[np.uint8] = bits[..., 0, :] + bits[..., 1, :] + bits[..., 2, :] + bits[..., 3, :]
    return total


def reach(boards: Boards, distances_by_roll: Sequence[frozenset[int]]) -> Boards:
    """For each roll, the squares a straight move away. The rolls are a new first axis."""
    result = np.zeros((len(distances_by_roll), *boards.shape), np.uint64)
    done: frozenset[int] = frozenset()
    for roll, distances in enumerate(distances_by_roll):
        # Usually a roll allows all that the one before it did.
        if done and done <= distances:
            result[roll] = result[roll - 1]
        else:
            done = frozenset()
        for distance in distances - done:
            if 0 < distance < cc.BOARD_SIZE:
                _add_steps(result[roll], boards, distance)
        done = distances
    return result


def _add_steps(into: Boards, boards: Boards, distance: int) -> None:
    lanes = boards.view(np.uint16)
    sideways = (lanes << distance | lanes >> distance).view(np.uint64)
    into |= sideways
    sideways |= boards
    for rows in distance, -distance:
        lane, word = divmod(rows, 4)
        into[..., word:, :] |= _shift_lanes(sideways[..., : 4 - word, :], lane)
        if word:
            into[..., :word, :] |= _shift_lanes(sideways[..., 4 - word :, :], lane + 1)


def _shift_lanes(words: Boards, lanes: int) -> Boards:
    if not lanes:
        return words
    return words << np.uint64(16 * lanes) if lanes > 0 else words >> np.uint64(-16 * lanes)
