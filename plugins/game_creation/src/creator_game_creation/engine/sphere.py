"""The sphere's phase."""

import operator

from creator_game_creation.engine.events import Event, Fact, obstacles
from creator_game_creation.engine.state import Outcome, Player, Sphere, State
from creator_game_creation.engine.vectors import Vector, add, speed, steps


def move_sphere(
    state: State, events: list[Event]
) -> tuple[Sphere, tuple[Player, ...], Outcome | None]:
    """The sphere and the players after its travel, and the outcome if it left by a gate."""
    square, initial = state.sphere.square, state.sphere.velocity
    if not any(initial):
        return state.sphere, state.players, None
    signs, path = [1] * len(initial), [square]
    struck = winner = None
    for planned in steps(initial):
        step = tuple(map(operator.mul, planned, signs))
        ahead = add(square, step)
        if state.is_solid(ahead) and (winner := state.gate_left_by(square, step)) is None:
            ahead = add(square, _bounce(state, square, step, signs, events))
        if (struck := state.seat_at(ahead)) is not None:
            break
        if ahead != square:
            path.append(square := ahead)
        if winner is not None:
            break
    velocity = tuple(map(operator.mul, initial, signs))
    sphere = Sphere(square, velocity if struck is None else (0,) * len(initial))
    players = state.players if struck is None else _strike(state, struck, velocity, events)

    def fact() -> Fact:
        how = "stays" if len(path) == 1 else "travels" if struck is None else "stops"
        return "sphere", how, square, sphere.velocity

    events.append(Event("sphere", None, tuple(path), state.box, fact))
    return (
        sphere,
        players,
        Outcome(winner, "gate") if struck is None and winner is not None else None,
    )


def _bounce(
    state: State, square: Vector, step: Vector, signs: list[int], events: list[Event]
) -> Vector:
    """Reverse some of `signs`, and give what is left of the step."""
    moving = [axis for axis, part in enumerate(step) if part]

    def only(axes: list[int]) -> Vector:
        return tuple(part if axis in axes else 0 for axis, part in enumerate(step))

    blocked = [axis for axis in moving if state.is_solid(add(square, only([axis])))]
    # Off a corner, no single axis is blocked.
    met = [only([axis]) for axis in blocked] or [step]
    onward = only([axis for axis in moving if axis not in blocked] if blocked else [])
    if any(onward) and state.is_solid(add(square, onward)):
        met.append(onward)
        onward = only([])
    for axis in moving:
        if not onward[axis]:
            signs[axis] *= -1

    def fact() -> Fact:
        things = tuple(thing for part in met for thing in obstacles(state, square, part))
        return "sphere", "bounces", things

    events.append(Event("bounce", None, (square,), state.box, fact))
    return onward


def _strike(state: State, seat: int, velocity: Vector, events: list[Event]) -> tuple[Player, ...]:
    before, damage = state.players[seat], speed(velocity)
    after = Player(before.square, add(before.velocity, velocity), max(0, before.life - damage))
    fact = "hit", seat, damage, after.velocity if after.alive else None
    events.append(Event("hit", seat, (before.square,), state.box, lambda: fact))
    return (*state.players[:seat], after, *state.players[seat + 1 :])
