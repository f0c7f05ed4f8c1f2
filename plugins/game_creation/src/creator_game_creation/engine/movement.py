"""The movement phase: journeys, and what happens when they cross."""

import itertools
from collections.abc import Iterator, Mapping
from fractions import Fraction

import attrs

from creator_game_creation.engine.events import Event, Fact, obstacles
from creator_game_creation.engine.state import Player, State
from creator_game_creation.engine.vectors import Vector, add, speed, steps

_HARMLESS_SPEED = 1


@attrs.frozen(slots=False)
class Journey:
    """A player's travel in one phase."""

    path: tuple[Vector, ...]
    """The squares stood on, start first."""
    velocity: Vector
    """At the end."""
    set_out: Vector
    crashed: bool = False

    @property
    def damage(self) -> int:
        """The life that the crash costs."""
        pace = speed(self.set_out) if self.crashed else 0
        return pace if pace > _HARMLESS_SPEED else 0


def trace(state: State, seat: int, change: Vector) -> Journey:
    """Where a change of velocity would take a player who was alone."""
    player = state.players[seat]
    velocity, square = add(player.velocity, change), player.square
    path = [square]
    for step in steps(velocity):
        ahead = add(square, step)
        walled = state.is_solid(ahead) and state.gate_left_by(square, step) is None
        if walled or ahead == state.sphere.square or state.hits_porch_wall(square, step):
            return Journey(tuple(path), (0,) * len(velocity), velocity, crashed=True)
        path.append(square := ahead)
    return Journey(tuple(path), velocity, velocity)


def move_players(
    state: State, changes: Mapping[int, Vector], events: list[Event]
) -> tuple[Player, ...]:
    """The players after they have all travelled."""
    rest = (0,) * len(state.box.size)
    journeys = {seat: trace(state, seat, changes.get(seat, rest)) for seat in state.living}
    groups = _settle_ends(journeys)
    # Each journey is known by the seat that set out on it, whoever comes to finish it.
    traveller = {seat: seat for seat in journeys}
    meetings = []
    for _, first, second, square in sorted(_meetings(journeys, groups)):
        meetings.append(_meeting(state, (traveller[first], traveller[second]), square))
        traveller[first], traveller[second] = traveller[second], traveller[first]
    events += (_meeting(state, group, square) for group, square in groups.items())
    events += meetings
    players = list(state.players)
    for origin, seat in sorted(traveller.items(), key=lambda pair: pair[1]):
        journey = journeys[origin]
        life = max(0, players[seat].life - journey.damage)
        events += _report(state, seat, journey, own=origin == seat)
        players[seat] = Player(journey.path[-1], journey.velocity, life)
    return tuple(players)


def _settle_ends(journeys: dict[int, Journey]) -> dict[tuple[int, ...], Vector]:
    """Cut journeys short until no two end together. Gives each group that did, and where."""
    groups: dict[tuple[int, ...], Vector] = {}
    while True:
        by_end: dict[Vector, list[int]] = {}
        for seat, journey in journeys.items():
            by_end.setdefault(journey.path[-1], []).append(seat)
        if len(by_end) == len(journeys):
            return groups
        for square, seats in by_end.items():
            if len(seats) == 1:
                continue
            for seat in seats:
                journeys[seat] = _cut_short(journeys[seat])
            if tuple(seats) not in groups:
                groups[tuple(seats)] = square
                velocities = [journeys[seat].velocity for seat in seats]
                for seat, velocity in zip(seats, velocities[1:] + velocities[:1], strict=True):
                    journeys[seat] = attrs.evolve(journeys[seat], velocity=velocity)


def _cut_short(journey: Journey) -> Journey:
    if len(journey.path) == 1:
        return journey
    # Only a crash is undone: a velocity that has been exchanged stays so.
    velocity = journey.set_out if journey.crashed else journey.velocity
    return Journey(journey.path[:-1], velocity, journey.set_out)


def _meetings(
    journeys: Mapping[int, Journey], groups: Mapping[tuple[int, ...], Vector]
) -> Iterator[tuple[Fraction, int, int, Vector]]:
    """The first time that each pair of journeys meets, and where."""
    for (first, one), (second, other) in itertools.combinations(journeys.items(), 2):
        if set(one.path).isdisjoint(other.path) or any(first in g and second in g for g in groups):
            continue
        paces = max(1, speed(one.set_out)), max(1, speed(other.set_out))
        ticks = paces[0] * paces[1]
        before = one.path[0], other.path[0]
        for tick in sorted({step * ticks // pace for pace in paces for step in range(1, pace + 1)}):
            here = one.path[min(tick * paces[0] // ticks, len(one.path) - 1)]
            there = other.path[min(tick * paces[1] // ticks, len(other.path) - 1)]
            if here == there or (there, here) == before:
                yield Fraction(tick, ticks), first, second, here
                break
            before = here, there


def _meeting(state: State, seats: tuple[int, ...], square: Vector) -> Event:
    return Event("meet", seats[0], (square,), state.box, lambda: ("meet", seats, square))


def _report(state: State, seat: int, journey: Journey, *, own: bool) -> list[Event]:
    start, end = state.players[seat].square, journey.path[-1]

    def moving() -> Fact:
        how = "stays" if end == start else "stops" if journey.crashed else "moves"
        return "move", seat, how, end, journey.velocity

    def crashing() -> Fact:
        step = steps(journey.set_out)[len(journey.path) - 1]
        return "crash", seat, obstacles(state, end, step), journey.damage

    move = Event("move", seat, journey.path if own else (start, end), state.box, moving)
    return [Event("crash", seat, (end,), state.box, crashing), move] if journey.crashed else [move]
