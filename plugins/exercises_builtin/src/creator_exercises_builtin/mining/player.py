"""The play-out player: rules of thumb for thousands of games at once, with no learnt network.

A move is worth what leaving its origin is worth, plus what landing on its destination is worth.
"""

import itertools

import numpy as np
from numpy.typing import NDArray

import creator_core as cc
from creator_core import arrays
from creator_core.arrays import NOWHERE, Boards, Kernel, Moves, Positions

Worths = NDArray[np.uint8]
"""By (position, square). Bytes, because the player's time goes into passes over these."""

# What a square is worth to stand on. Each of the last four counts up to three times.
_PLACED, _AIMS_AT_GAP, _AIMS_AT_FIGHT, _AIMS_AT_ENEMY, _CENTRAL = 70, 5, 3, 3, 2
# What else landing earns. Each of the last three counts up to three times.
_CAPTURE, _KNOCK_OFF, _WHEN_BEHIND, _WHEN_NEARLY_LOST = 16, 12, 8, 24
_CAPTURED_AIM, _NEW_AIM, _HARD_TO_FILL = 6, 3, 2
# What else leaving a target square costs.
_STAY = 10
# Leaving is always worth something, so that 0 can mean "no pawn". With these, 255 is the most.
_LEAVING = _PLACED + 3 * _AIMS_AT_ENEMY + _STAY + 1
_TASTES = 3

_NEARLY_LOST = 2
_SIZE = cc.BOARD_SIZE
_DIRECTIONS = [step for step in itertools.product((-1, 0, 1), repeat=2) if any(step)]
# The rolls 2, 4 and 6 stand for all six, at half the cost.
_EVEN_ROLLS = slice(1, None, 2)
_CENTRALITY = np.array(
    [min(3, at.row, at.col, _SIZE - 1 - at.row, _SIZE - 1 - at.col) for at in cc.SQUARES], np.uint8
)
# Where there is no straight line, 0 wraps round to 255, which no roll reaches.
_LENGTHS_LESS_ONE = arrays.LENGTHS[:NOWHERE, :NOWHERE] - np.uint8(1)


def tastes(rng: np.random.Generator, games: int) -> Worths:
    """For each game, a slight liking for some squares, which settles ties."""
    return rng.integers(_TASTES, size=(games, NOWHERE), dtype=np.uint8)


def choose(kernel: Kernel, positions: Positions, rolls: NDArray[np.int64], taste: Worths) -> Moves:
    """A move in each position, for rules under which a pawn goes any distance up to the roll."""
    every = np.arange(len(positions))
    own, held = positions.pawns[0], positions.held[0]
    free_reach = kernel.reach(own & ~held)
    open_squares = ~(own | kernel.protected(positions)[rolls - 1, :, every].T)

    fillable = free_reach[rolls - 1, :, every].T & open_squares & positions.targets[0]
    can_win = fillable.any(axis=0) & (positions.scores[0] + 1 >= positions.scores_to_win)
    movers = np.where(can_win, own & ~held, own)
    open_squares = np.where(can_win, fillable, open_squares)

    leaving, landing = _worths(kernel, positions, free_reach[_EVEN_ROLLS])
    leaving *= _flags(movers)
    arriving = _best_in_reach(leaving, rolls)
    worths = (arriving + landing + taste) * (_flags(open_squares) & (arriving > 0))
    destinations = worths.argmax(axis=1)
    in_reach = _LENGTHS_LESS_ONE[destinations] < _column(rolls)
    origins = (leaving * in_reach).argmax(axis=1)
    passes = worths[every, destinations] == 0
    origins[passes] = destinations[passes] = NOWHERE
    return Moves(every, origins, destinations)


def _worths(kernel: Kernel, positions: Positions, free_reach: Boards) -> tuple[Worths, Worths]:
    """What leaving each square is worth, and what landing on it is."""
    enemy = positions.pawns[1]
    (target, their_target), (held, their_held) = positions.targets, positions.held
    gaps, their_gaps = target & ~held, their_target & ~their_held
    fights, raiders = their_held | held & their_target, enemy & ~(their_held & target)
    distances = kernel.rules.distances[_EVEN_ROLLS]
    reach = arrays.reach(np.array([gaps, fights, raiders, their_gaps]), distances)
    at_gap, at_fight, at_enemy, at_their_gap = map(_count, reach.swapaxes(0, 1))
    at_unreached_gap = [
        arrays.reach(gaps & ~reached, [lengths])[0]
        for reached, lengths in zip(free_reach, distances, strict=True)
    ]

    on_target = _flags(target)
    off_target = on_target ^ 1
    post = at_gap * _AIMS_AT_GAP + at_fight * _AIMS_AT_FIGHT + _CENTRALITY * _CENTRAL
    standing = on_target * _PLACED + off_target * post + at_enemy * _AIMS_AT_ENEMY

    to_go, their_to_go = positions.scores_to_win - positions.scores
    urgency = _WHEN_BEHIND * (their_to_go <= to_go)
    urgency += _WHEN_NEARLY_LOST * (their_to_go <= _NEARLY_LOST)
    landing = standing + _flags(their_held) * _column(_KNOCK_OFF + urgency)
    landing += _flags(enemy) * (at_their_gap * _CAPTURED_AIM + _CAPTURE)
    landing += off_target * _count(np.array(at_unreached_gap)) * _NEW_AIM
    landing += on_target * _count(~free_reach) * _HARD_TO_FILL
    return _LEAVING - standing - on_target * _STAY, landing


def _best_in_reach(leaving: Worths, rolls: NDArray[np.int64]) -> Worths:
    """For each square, the most of `leaving` among the squares that are a move away."""
    # With the positions last, a step is a slice of long runs.
    grid = np.ascontiguousarray(leaving.T).reshape(_SIZE, _SIZE, -1)
    best = np.zeros_like(grid)
    for length in cc.ROLLS:
        grid = grid * (rolls >= length).astype(np.uint8)
        for down, right in _DIRECTIONS:
            ends = best[_span(down * length), _span(right * length)]
            np.maximum(ends, grid[_span(-down * length), _span(-right * length)], out=ends)
    return np.ascontiguousarray(best.reshape(NOWHERE, -1).T)


def _span(shift: int) -> slice:
    """The rows or columns on which a step of `shift` can end."""
    return slice(max(shift, 0), _SIZE + min(shift, 0))


def _flags(boards: Boards) -> Worths:
    return arrays.unpack(boards).view(np.uint8)


def _count(boards: Boards) -> Worths:
    """In how many of three sets each square is."""
    first, second, third = map(_flags, boards)
    return first + second + third


def _column(numbers: NDArray[np.int64]) -> Worths:
    return numbers.astype(np.uint8)[:, None]
