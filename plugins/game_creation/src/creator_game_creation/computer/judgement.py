"""How good a position is for one player against one rival, as a turn begins."""

import functools
import math

from creator_game_creation.computer.forecast import REMEMBERED, Room, flight, journeys, room_of
from creator_game_creation.engine import State, Vector
from creator_game_creation.engine.vectors import add, changes, distance

_WIN = 100.0
# By the number of turns that the sphere needs to roll out.
_ROLLING_OUT = {1: 36.0, 2: 20.0, 3: 12.0}
_BLOCKED_GATE = 2.0
_LIFE = 14.0
_CHASE = 1.0
_NEXT_WILL = 0.7


def judge(state: State, seat: int, rival: int, *, foresee: bool = False) -> float:
    """With `foresee`, count what whoever can reach the sphere next turn could do with it."""
    if state.outcome and state.outcome.winner in (seat, None):
        return _WIN if state.outcome.winner == seat else 0.0
    if state.outcome or not state.players[seat].alive:
        return -_WIN
    room, sphere = room_of(state), state.sphere
    score = _promise(room, sphere.square, sphere.velocity, seat, rival)
    heading = flight(room, sphere.square, sphere.velocity).stops[0]
    in_reach = []
    for who, sign in ((seat, 1), (rival, -1)):
        player = state.players[who]
        if not player.alive:
            continue
        damage, gap, reaches = _footing(
            room, sphere.square, heading, player.square, player.velocity
        )
        # The square root makes the last life the dearest.
        score += sign * (_LIFE * math.sqrt(max(0, player.life - damage)) - _CHASE * gap)
        if player.life <= damage:
            score -= sign * _WIN / 2
        if reaches:
            in_reach.append(who == seat)
    if foresee and in_reach:
        loss, gain = _swings(room, sphere.square, sphere.velocity, seat, rival)
        swing = sum(gain if mine else loss for mine in in_reach)
        score += _NEXT_WILL * swing / len(in_reach)
    # Nothing short of the end is as good as winning, however much life there is.
    return _WIN * score / (_WIN + abs(score))


def mouth(room: Room, seat: int) -> Vector:
    """The square just inside a gate."""
    gate = room.box.gates[seat]
    return add(gate.porch, gate.inward)


@functools.lru_cache(maxsize=REMEMBERED)
def _promise(room: Room, square: Vector, velocity: Vector, seat: int, rival: int) -> float:
    """How much the sphere's course favours `seat`."""
    course = flight(room, square, velocity)
    score = 0.0
    if course.winner is not None:
        score = _ROLLING_OUT[len(course.stops)] * (1 if course.winner == seat else -1)
    for who, sign in ((seat, 1), (rival, -1)):
        if who not in room.living:
            continue
        goal = mouth(room, who)
        for stop in (square, course.stops[0]):
            away = math.dist(stop, goal)
            score += sign * (4 / (1 + away) - 0.4 * away)
        score -= sign * _BLOCKED_GATE * (goal in room.blocks)
    return score


@functools.lru_cache(maxsize=REMEMBERED)
def _swings(
    room: Room, square: Vector, velocity: Vector, seat: int, rival: int
) -> tuple[float, float]:
    """The most that one will could lose for `seat`, and the most that it could gain."""
    promises = [
        _promise(room, square, add(velocity, change), seat, rival)
        for change in changes(len(square))
    ]
    return min(promises) - promises[0], max(promises) - promises[0]


@functools.lru_cache(maxsize=REMEMBERED)
def _footing(
    room: Room, sphere: Vector, heading: Vector, square: Vector, velocity: Vector
) -> tuple[int, float, bool]:
    """A player's unavoidable damage, gap to the sphere, and whether it can get next to it."""
    options = journeys(room, sphere, square, velocity).values()
    damage = min(journey.damage for journey in options)
    ends = {journey.path[-1] for journey in options if journey.damage == damage}
    nearest = min(distance(end, sphere) for end in ends)
    gap = nearest + 0.5 * min(math.dist(end, heading) for end in ends)
    gap += 0.3 * math.dist(square, sphere)
    return damage + _overshoot(room, square, velocity, damage), gap, nearest <= 1


def _overshoot(room: Room, square: Vector, velocity: Vector, damage: int) -> int:
    """Roughly, the cost of a later crash into a wall that is already too near to brake for."""
    if damage:
        return 0
    for at, pace, side in zip(square, velocity, room.box.size, strict=True):
        left, pace = (side - at if pace > 0 else at - 1), abs(pace)
        while (pace := pace - 1) > 1:
            if (left := left - pace) < 0:
                return pace
    return 0
