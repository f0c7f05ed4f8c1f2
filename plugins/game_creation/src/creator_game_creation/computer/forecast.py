"""Where the sphere or a player would go if left alone. The engine says; this remembers."""

import functools
from typing import NamedTuple

from creator_game_creation import engine
from creator_game_creation.engine import Box, Player, Sphere, State, Vector
from creator_game_creation.engine.sphere import move_sphere
from creator_game_creation.engine.vectors import changes

_TURNS = 3
REMEMBERED = 8192


class Room(NamedTuple):
    """The part of a state that seldom changes: the walls, the open gates and the blocks."""

    box: Box
    living: tuple[int, ...]
    blocks: frozenset[Vector]


class Flight(NamedTuple):
    """The sphere's next few turns, with nobody in its way."""

    stops: tuple[Vector, ...]
    """Where it is after each."""
    path: tuple[Vector, ...]
    winner: int | None


def room_of(state: State) -> Room:
    """A state without its moving things."""
    return Room(state.box, state.living, state.blocks)


@functools.lru_cache(maxsize=64)
def _absent(box: Box, living: tuple[int, ...]) -> tuple[Player, ...]:
    """Players who keep their gates open, but stand where nothing can reach them."""
    far, rest = (-9,) * len(box.size), (0,) * len(box.size)
    return tuple(Player(far, rest, int(seat in living)) for seat in range(box.players))


@functools.lru_cache(maxsize=REMEMBERED)
def flight(room: Room, square: Vector, velocity: Vector) -> Flight:
    """Let the sphere roll."""
    sphere, players = Sphere(square, velocity), _absent(room.box, room.living)
    stops: list[Vector] = []
    events: list[engine.Event] = []
    outcome = None
    while outcome is None and len(stops) < _TURNS:
        sphere, _, outcome = move_sphere(State(room.box, players, sphere, room.blocks), events)
        stops.append(sphere.square)
    path = tuple(at for event in events if event.kind == "sphere" for at in event.path[1:])
    return Flight(tuple(stops), path, outcome.winner if outcome else None)


@functools.lru_cache(maxsize=REMEMBERED)
def journeys(
    room: Room, sphere: Vector, square: Vector, velocity: Vector
) -> dict[Vector, engine.Journey]:
    """A lone player's journey for each change of velocity, coasting first."""
    players, seat = list(_absent(room.box, room.living)), room.living[0]
    players[seat] = Player(square, velocity, 1)
    state = State(room.box, tuple(players), Sphere(sphere, (0,) * len(sphere)), room.blocks)
    return {change: engine.trace(state, seat, change) for change in changes(len(square))}
