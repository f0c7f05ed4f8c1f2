"""Straight lines, as tables of square indexes."""

import numpy as np
from numpy.typing import NDArray

from creator_core._board.square import BOARD_SIZE, SQUARES
from creator_core._rules.moveset import DIRECTIONS

Integers = NDArray[np.int64]

NOWHERE = len(SQUARES)
"""An index past the last square: off the board, and both ends of a pass."""


def _tables() -> tuple[Integers, NDArray[np.uint8]]:
    origins = np.arange(NOWHERE)[:, None]
    lengths = np.arange(1, BOARD_SIZE)[:, None, None]
    down, right = np.array(DIRECTIONS).T
    rows, cols = origins // BOARD_SIZE + lengths * down, origins % BOARD_SIZE + lengths * right
    on_board = (np.minimum(rows, cols) >= 0) & (np.maximum(rows, cols) < BOARD_SIZE)
    ends = np.where(on_board, rows * BOARD_SIZE + cols, NOWHERE)
    between = np.zeros((NOWHERE + 1, NOWHERE + 1), np.uint8)
    between[origins, ends] = lengths * on_board
    ends = np.pad(ends, ((0, 0), (0, 1), (0, 0)), constant_values=NOWHERE)
    ends.flags.writeable = between.flags.writeable = False
    return ends, between


# By (length - 1, origin, direction), the square landed on. And by (origin, destination), the
# length of the straight move, or 0 if there is none.
DESTINATIONS, LENGTHS = _tables()

# By (square, square), `Move.distance`: in a line or not.
_PLACES = np.array(np.divmod(np.arange(NOWHERE), BOARD_SIZE), np.int8)
DISTANCES: NDArray[np.int8] = abs(_PLACES[:, :, None] - _PLACES[:, None]).max(axis=0)
DISTANCES.flags.writeable = False
