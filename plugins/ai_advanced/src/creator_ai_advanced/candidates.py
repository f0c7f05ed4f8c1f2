"""Picking the few dozen moves that are worth valuing, out of hundreds that are mostly alike.

These are only proposals: the variant says which are legal.
"""

import functools

import numpy as np

import creator_core as cc
from creator_ai_advanced.bitboards import MASK_BYTES

_OFF_BOARD = len(cc.SQUARES)
_FARTHEST = max(cc.ROLLS)
_PER_KIND_AND_DISTANCE = 3
_NEVER = np.float32(-1e6)
_ALL = cc.mask_of(cc.SQUARES)
_DIRECTIONS = [(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c]


def _tables() -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    rows, cols = np.divmod(np.arange(_OFF_BOARD), cc.BOARD_SIZE)
    steps = np.arange(1, _FARTHEST + 1)[:, None, None]
    down, right = np.array(_DIRECTIONS).T
    to_row, to_col = rows[:, None] + steps * down, cols[:, None] + steps * right
    on_board = (np.minimum(to_row, to_col) >= 0) & (np.maximum(to_row, to_col) < cc.BOARD_SIZE)
    destinations = np.where(on_board, to_row * cc.BOARD_SIZE + to_col, _OFF_BOARD)
    tall, wide = abs(rows[:, None] - rows), abs(cols[:, None] - cols)
    distance = np.maximum(tall, wide)
    straight = ((tall == 0) | (wide == 0) | (tall == wide)) & (distance > 0)
    chance = straight * np.maximum(_FARTHEST + 1 - distance, 0) / _FARTHEST
    pull = chance + 0.02 * (cc.BOARD_SIZE - distance)
    return destinations, chance.astype(np.float32), pull.astype(np.float32)


# By (distance, origin, direction), the square landed on. By two squares, the chance of a roll
# that gets from one to the other; and that chance with a slope that reaches distant pawns.
_DESTINATIONS, _CHANCE, _PULL = _tables()


@functools.cache
def _move(code: int) -> cc.Move:
    origin, destination = divmod(code, _OFF_BOARD + 1)
    return cc.Move(cc.SQUARES[origin], cc.SQUARES[destination])


def propose(variant: cc.Variant, position: cc.Position, roll: int = _FARTHEST) -> list[cc.Move]:
    """For each distance up to `roll`, the likeliest few fills, captures and quiet moves."""
    team = position.to_move
    own_mask, enemy_mask = position.occupancy(team), position.occupancy(team.opponent)
    if not own_mask:
        return []
    target = position.formation.target_mask(team)
    landing = _ALL & ~(own_mask | variant.protected(position, roll))
    masks = (
        landing & target,
        landing & enemy_mask & ~target,
        landing & ~enemy_mask & ~target,
        own_mask & ~target,
        own_mask & target,
        position.held_mask(team.opponent),
        enemy_mask,
    )
    packed = np.frombuffer(b"".join([m.to_bytes(MASK_BYTES, "little") for m in masks]), np.uint8)
    bits = np.unpackbits(packed, bitorder="little").reshape(len(masks), -1).astype(np.float32)
    missing, _, _, free, held, theirs, enemy = bits

    # A square matters less when pawns are already lined up on it.
    neglect = 1 / (0.5 + _CHANCE @ free)
    usefulness = ((missing + 0.5 * theirs + 0.25 * held) * neglect) @ _PULL
    appeal = np.full((3, _OFF_BOARD + 1), _NEVER)
    gains = (4 * theirs + enemy + neglect, 4 * theirs + usefulness, 1.5 * usefulness)
    appeal[:, :-1] = np.where(bits[:3], gains, _NEVER)

    origins = np.flatnonzero(free + held)
    destinations = _DESTINATIONS[:roll, origins].reshape(roll, -1)
    cost = np.repeat((0.7 * usefulness + 3.5 * held)[origins], len(_DIRECTIONS))
    scores = (appeal.take(destinations, axis=1) - cost).reshape(3 * roll, -1)
    codes = []
    lines = np.arange(3 * roll)
    for _ in range(_PER_KIND_AND_DISTANCE):
        best = scores.argmax(axis=1)
        code = (
            origins[best // len(_DIRECTIONS)] * (_OFF_BOARD + 1) + destinations[lines % roll, best]
        )
        codes += code[scores[lines, best] > _NEVER / 2].tolist()
        scores[lines, best] = _NEVER
    return list(map(_move, codes))
