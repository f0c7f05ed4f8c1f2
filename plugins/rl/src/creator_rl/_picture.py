"""A game as an array of pixels."""

import numpy as np
from numpy.typing import NDArray

import creator_core as cc
from creator_rl._situation import Situation

_CELL = 24
_SQUARES = np.array([(240, 233, 216), (228, 219, 196)], np.uint8)
_COLOURS = {cc.Team.BLUE: (37, 99, 201), cc.Team.RED: (209, 64, 47)}

_ACROSS = abs(np.arange(_CELL) - (_CELL - 1) / 2)
_FROM_EDGE = (_CELL - 1) / 2 - np.maximum.outer(_ACROSS, _ACROSS)
_DISC = np.hypot.outer(_ACROSS, _ACROSS) < 0.3 * _CELL
_PIP = np.hypot.outer(_ACROSS, _ACROSS) < 0.15 * _CELL
_SHIELD = np.hypot.outer(_ACROSS, _ACROSS) < 0.12 * _CELL
# One inside the other, so that a shared square shows both.
_FRAMES = {cc.Team.BLUE: _FROM_EDGE == 1, cc.Team.RED: _FROM_EDGE == 3}


def picture_of(situation: Situation) -> NDArray[np.uint8]:
    """(height, width, RGB): the board, and below it the roll, as pips in the mover's colour."""
    position, size = situation.position, cc.BOARD_SIZE
    cells = np.empty((size + 1, size, _CELL, _CELL, 3), np.uint8)
    cells[:size] = _SQUARES[np.indices((size, size)).sum(axis=0) % 2, None, None]
    cells[size] = 255

    def stamp(mask: int, shape: NDArray[np.bool_], colour: tuple[int, int, int]) -> None:
        for square in cc.squares_of(mask):
            cells[square.row, square.col, shape] = colour

    for team, colour in _COLOURS.items():
        stamp(position.formation.target_mask(team), _FRAMES[team], colour)
        stamp(position.occupancy(team), _DISC, colour)
    if situation.roll:
        stamp(situation.variant.protected(position, situation.roll), _SHIELD, (255, 255, 255))
    cells[size, : situation.roll, _PIP] = _COLOURS[position.to_move]
    return cells.swapaxes(1, 2).reshape(-1, size * _CELL, 3)
