"""What a side sees, as planes of bytes: for one position, and for many."""

import numpy as np
from numpy.typing import NDArray

import creator_core as cc
from creator_core import arrays

Observations = NDArray[np.uint8]

# With the most that each can hold. The first five flag squares; the rest are one number throughout.
MOST = {
    "own": 1,
    "enemy": 1,
    "own_target": 1,
    "enemy_target": 1,
    "shielded": 1,
    "roll": max(cc.ROLLS),
    "rounds": 255,
    "own_reserve": 255,
    "enemy_reserve": 255,
    "is_blue": 1,
}
PLANES = tuple(MOST)
SHAPE = len(PLANES), cc.BOARD_SIZE, cc.BOARD_SIZE

_FLAGS = PLANES.index("roll")
_AREA = len(cc.SQUARES)
_FILLED = [bytes([number]) * _AREA for number in range(256)]


def observe_one(
    variant: cc.Variant, position: cc.Position, roll: int, team: cc.Team
) -> Observations:
    """`roll` is 0 unless `team` is to play it. In Python's integers, as numpy is slow for one."""
    enemy, formation = team.opponent, position.formation
    masks = (
        position.occupancy(team),
        position.occupancy(enemy),
        formation.target_mask(team),
        formation.target_mask(enemy),
        variant.protected(position, roll) & position.occupancy(enemy) if roll else 0,
    )
    is_blue = team is cc.Team.BLUE
    numbers = (
        roll,
        position.turn_count // 2,
        position.reserve(team),
        position.reserve(enemy),
        is_blue,
    )
    data = b"".join([mask.to_bytes(_AREA // 8, "little") for mask in masks])
    rows = np.frombuffer(data, np.uint8).reshape(_FLAGS, cc.BOARD_SIZE, -1)
    flags = np.unpackbits(rows if is_blue else rows[:, ::-1], bitorder="little")
    planes = bytearray().join([flags.data, *[_FILLED[min(number, 255)] for number in numbers]])
    return np.ndarray(SHAPE, np.uint8, planes)


def observe_many(
    kernel: arrays.Kernel, positions: arrays.Positions, rolls: NDArray[np.int64]
) -> Observations:
    """As `observe_one`, for each side to move."""
    shielded = np.take_along_axis(kernel.protected(positions), rolls[None, None] - 1, axis=0)
    boards = np.concatenate([positions.pawns, positions.targets, shielded & positions.pawns[1]])
    boards = np.where(positions.is_blue, boards, arrays.mirrored(boards))
    numbers = np.array([rolls, positions.turn_counts // 2, *positions.reserves, positions.is_blue])
    bits = arrays.as_bytes(boards).reshape(len(positions), -1)
    # Unpacked with room for the other planes, which saves copying these.
    room = np.unpackbits(bits, axis=1, count=len(PLANES) * _AREA, bitorder="little")
    planes = room.reshape(-1, len(PLANES), _AREA)
    planes[:, _FLAGS:] = np.minimum(numbers, 255).astype(np.uint8).T[..., None]
    return planes.reshape(-1, *SHAPE)
