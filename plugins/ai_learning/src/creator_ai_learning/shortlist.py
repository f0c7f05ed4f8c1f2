"""The few moves, of a turn's hundreds, that are worth evaluating."""

import functools
import math
from collections.abc import Iterator

import creator_core as cc
from creator_ai_learning.reach import Reach, mean_count, spread

_FORCING_MOVES = 9
_QUIET_MOVES = 5
_PER_STEP = 0.15
_PER_SQUARE = 3.0
_PER_CAPTURE = 0.5
_NOISE = 0.05


def shortlist(turn: cc.Turn, reach: Reach) -> Iterator[tuple[cc.Move, float]]:
    """Moves that place or capture, and moves that approach; each with its gain in promise."""
    position, team = turn.position, turn.team
    target, held = turn.formation.target_mask(team), position.held_mask(team)
    enemies, enemy_held = position.occupancy(team.opponent), position.held_mask(team.opponent)
    promise = _promise(reach, target & ~held)
    moves, noise = cc.MoveSet.of(turn.moves), turn.rng.random

    def urgency(pair: tuple[int, int]) -> float:
        origin, destination = pair
        points = (target >> destination & 1) + (enemy_held >> destination & 1)
        value = _PER_SQUARE * (points - (held >> origin & 1))
        value += _PER_CAPTURE * (enemies >> destination & 1)
        return value - _PER_STEP * promise[origin] + _PER_CAPTURE * noise()

    def approach(pair: tuple[int, int]) -> float:
        return promise[pair[1]] - promise[pair[0]] + _NOISE * noise()

    # A placed pawn moves only to capture a placed one, unless nothing else can move.
    free = moves.restricted(origins=~held) or moves
    forcing = [
        *free.restricted(destinations=target | enemies).index_pairs(),
        *moves.restricted(origins=held, destinations=enemy_held).index_pairs(),
    ]
    quiet = free.restricted(destinations=~(target | enemies)).index_pairs()
    for origin, destination in (
        *_varied(sorted(forcing, key=urgency, reverse=True), _FORCING_MOVES),
        *_varied(sorted(quiet, key=approach, reverse=True), _QUIET_MOVES),
    ):
        yield cc.Move(cc.SQUARES[origin], cc.SQUARES[destination]), approach((origin, destination))


def _varied(ranked: list[tuple[int, int]], count: int) -> list[tuple[int, int]]:
    """The first `count` moves that land on different squares."""
    by_destination: dict[int, tuple[int, int]] = {}
    for pair in ranked:
        by_destination.setdefault(pair[1], pair)
        if len(by_destination) == count:
            break
    return list(by_destination.values())


@functools.lru_cache(maxsize=64)
def _promise(reach: Reach, missing: int) -> list[float]:
    """For each square, how well a pawn there stands to fill the mask `missing`."""
    goals = spread(missing)
    rows = [_steps_to(goal) for goal in cc.squares_of(missing)] or [[0] * len(cc.SQUARES)]
    nearest = map(min, zip(*rows, strict=True))
    return [
        math.sqrt(mean_count(landings & goals)) - _PER_STEP * steps
        for landings, steps in zip(reach.from_square, nearest, strict=True)
    ]


@functools.cache
def _steps_to(goal: cc.Square) -> list[int]:
    return [cc.Move(start, goal).distance for start in cc.SQUARES]
