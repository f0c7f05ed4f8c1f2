"""Moves as numbers, seen from the mover's side: RED's board is turned top to bottom."""

import operator
from collections.abc import Sequence
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

import creator_core as cc
from creator_core import arrays
from creator_core.arrays import NOWHERE

LONGEST = max(cc.ROLLS)
_DESTINATIONS = arrays.DESTINATIONS[:LONGEST, :NOWHERE].transpose(0, 2, 1)

PASS = _DESTINATIONS.size
"""The last action. The others are (distance - 1, direction, origin), flattened."""
ACTIONS = PASS + 1


def _ends() -> NDArray[np.int64]:
    squares = np.arange(NOWHERE)
    origins = np.broadcast_to(squares, _DESTINATIONS.shape)
    blue = np.array([np.append(each, NOWHERE) for each in (origins, _DESTINATIONS)])
    turned = np.append(squares.reshape(cc.BOARD_SIZE, -1)[::-1], NOWHERE)
    return np.array([turned[blue], blue])


# By (RED or BLUE, origin or destination, action), the square.
ENDS = _ends()
# By (RED or BLUE, step), what it adds to a square's index, read off a square that has room.
_MIDDLE = cc.Square.parse("h8").index
_OFFSETS = (ENDS[:, 1] - ENDS[:, 0])[:, _MIDDLE:PASS:NOWHERE].tolist()
_NO_PAWNS = bytes(NOWHERE // 8)


def move_of(action: SupportsIndex, team: cc.Team) -> cc.Move | None:
    """The move that `action` is for `team`; None for a pass."""
    number = operator.index(action)
    if not 0 <= number < ACTIONS:
        raise cc.IllegalMoveError(f"actions go from 0 to {PASS}, not {number}")
    if number == PASS:
        return None
    origin, destination = ENDS[_side(team), :, number].tolist()
    if destination == NOWHERE:
        raise cc.IllegalMoveError(f"action {number} goes off the board from {cc.SQUARES[origin]}")
    return cc.Move(cc.SQUARES[origin], cc.SQUARES[destination])


def action_of(move: cc.Move | None, team: cc.Team) -> int:
    """The reverse of `move_of`."""
    if move is None:
        return PASS
    origins, destinations = ENDS[_side(team)]
    found = np.flatnonzero(
        (origins == move.origin.index) & (destinations == move.destination.index)
    )
    if not len(found):
        raise cc.IllegalMoveError(f"{move} is no straight move of 1 to {LONGEST} squares")
    return int(found[0])


def mask_of(moves: Sequence[cc.Move], team: cc.Team) -> NDArray[np.int8]:
    """1 for each action that is legal with these legal moves."""
    side, pawns = _side(team), cc.MoveSet.of(moves).by_offset().get
    data = b"".join(
        [mask.to_bytes(32, "little") if mask else _NO_PAWNS for mask in map(pawns, _OFFSETS[side])]
    )
    rows = np.frombuffer(data, "<u2")
    if not side:
        rows = rows.reshape(-1, cc.BOARD_SIZE)[:, ::-1].ravel()
    mask = np.unpackbits(rows.view(np.uint8), count=ACTIONS, bitorder="little").view(np.int8)
    mask[PASS] = not moves
    return mask


def _side(team: cc.Team) -> int:
    return int(cc.Team(team) is cc.Team.BLUE)
