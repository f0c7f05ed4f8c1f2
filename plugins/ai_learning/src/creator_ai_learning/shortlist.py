"""The few moves, of a turn's hundreds, that are worth evaluating."""

import functools
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

import creator_core as cc
from creator_core import arrays

_FORCING_MOVES = 9
_QUIET_MOVES = 5
_PER_STEP = 0.15
_PER_SQUARE = 3.0
_PER_CAPTURE = 0.5
_NOISE = 0.05

Distances = tuple[tuple[int, ...], ...]


def shortlist(turn: cc.Turn, distances: Distances) -> Iterator[tuple[cc.Move, float]]:
    """Moves that place or capture, and moves that approach; each with its gain in promise."""
    position, team = turn.position, turn.team
    target, held = turn.formation.target_mask(team), position.held_mask(team)
    enemies, enemy_held = position.occupancy(team.opponent), position.held_mask(team.opponent)
    promises = _promises(distances, target & ~held)
    promise: list[float] = promises.tolist()
    moves, noise = cc.MoveSet.of(turn.variant.safe_moves(position, turn.roll)), turn.rng.random

    def urgency(pair: tuple[int, int]) -> float:
        origin, destination = pair
        points = (target >> destination & 1) + (enemy_held >> destination & 1)
        value = _PER_SQUARE * (points - (held >> origin & 1))
        value += _PER_CAPTURE * (enemies >> destination & 1)
        return value - _PER_STEP * promise[origin] + _PER_CAPTURE * noise()

    # A placed pawn moves only to capture a placed one, unless nothing else can move.
    free = moves.restricted(origins=~held) or moves
    forcing = [
        *free.restricted(destinations=target | enemies).index_pairs(),
        *moves.restricted(origins=held, destinations=enemy_held).index_pairs(),
    ]
    forcing.sort(key=urgency, reverse=True)
    _, starts, ends = arrays.Moves.of(free.restricted(destinations=~(target | enemies)))
    noises = np.fromiter(iter(noise, None), float, len(starts))
    order = (promises[starts] - promises[ends] - _NOISE * noises).argsort(kind="stable")
    approaching = ((starts.item(at), ends.item(at)) for at in order)
    for start, end in *_varied(forcing, _FORCING_MOVES), *_varied(approaching, _QUIET_MOVES):
        approach = promise[end] - promise[start] + _NOISE * noise()
        yield cc.Move(cc.SQUARES[start], cc.SQUARES[end]), approach


def _varied(ranked: Iterable[tuple[int, int]], count: int) -> list[tuple[int, int]]:
    """The first `count` moves that land on different squares."""
    by_destination: dict[int, tuple[int, int]] = {}
    for pair in ranked:
        by_destination.setdefault(pair[1], pair)
        if len(by_destination) == count:
            break
    return list(by_destination.values())


@functools.lru_cache(maxsize=64)
def _promises(distances: Distances, missing: int) -> NDArray[np.float64]:
    """For each square, how well a pawn there stands to fill the mask `missing`."""
    goals = [goal.index for goal in cc.squares_of(missing)]
    in_reach = _rolls_between(distances)[goals].sum(axis=0) / len(cc.ROLLS)
    nearest = arrays.DISTANCES[goals].min(axis=0) if goals else 0
    promises: NDArray[np.float64] = np.sqrt(in_reach) - _PER_STEP * nearest
    return promises


@functools.lru_cache(maxsize=16)
def _rolls_between(distances: Distances) -> NDArray[np.uint8]:
    """(square, square): how many of the rolls lead from one to the other."""
    [alone] = arrays.pack(square.mask for square in cc.SQUARES)
    rolls: NDArray[np.uint8] = arrays.unpack(arrays.reach(alone, distances)).sum(1, np.uint8)
    return rolls
