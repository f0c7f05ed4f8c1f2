"""What a choice would do if nobody else did anything. Only the public state goes in."""

from collections.abc import Iterator, Sequence

import attrs

from creator_game_creation import engine
from creator_game_creation.engine import Choice, Event, State, Vector
from creator_game_creation.engine.vectors import distance


@attrs.frozen
class Forecast:
    """One choice, played out through the engine."""

    choice: Choice
    label: str
    """The choice in plain words."""
    result: str
    """What comes of it, in plain words."""
    path: Sequence[Vector]
    """The player's after a steer; the sphere's after an action."""
    fatal: bool
    """Whether the player dies of it, or the sphere leaves through a rival's gate."""
    wins: bool = False

    @property
    def words(self) -> str:
        """All of it, for a player who is weighing it."""
        return f"{'Fatal! ' if self.fatal else ''}{self.label}. {self.result}"


def forecasts(state: State, seat: int) -> Iterator[Forecast]:
    """One for each legal choice, doing nothing first."""
    choices = engine.legal_choices(state, seat)
    idle = forecast(state, seat, choices[0])
    yield idle
    # There can be thousands of squares to build on, and the sphere feels only those that it passes.
    passed = set(idle.path)
    for choice in choices[1:]:
        if isinstance(choice, engine.Create | engine.Destroy) and all(
            distance(choice.square, square) > 1 for square in passed
        ):
            label = _label(state, choice)
            yield Forecast(choice, label, idle.result, idle.path, idle.fatal, idle.wins)
        else:
            yield forecast(state, seat, choice)


def forecast(state: State, seat: int, choice: Choice) -> Forecast:
    """Play out a legal choice."""
    if isinstance(choice, engine.Steer):
        return _steered(state, seat, choice)
    after, events = engine.resolve(state, {seat: choice})
    say = engine.PlainWords(state.box)
    story = " ".join(e.told(say) for e in events if e.kind not in ("create", "destroy", "will"))
    result = f"If nobody else acts, t{story[1:]}" if story else "The sphere stays at rest."
    wins = after.outcome is not None and after.outcome.winner == seat
    fatal = not wins and (after.outcome is not None or seat not in after.living)
    return Forecast(choice, _label(state, choice), result, _sphere_path(events), fatal, wins)


def goal(box: engine.Box, seat: int | None) -> str:
    """What a seat plays for; or, for None, what everyone does."""
    if seat is None:
        return "Goal: send the sphere out through your own gate."
    level = "".join(f" (level {level})" for level in box.gates[seat].mouth[2:])
    return f"Goal: send the sphere out through your gate{level}."


def _steered(state: State, seat: int, steer: engine.Steer) -> Forecast:
    journey, life = engine.trace(state, seat, steer.change), state.players[seat].life
    say, end, fatal = engine.PlainWords(state.box), journey.path[-1], journey.damage >= life
    if fatal:
        result = f"You crash at speed {journey.damage}, and have only {life} life."
    elif journey.crashed:
        cost = f"lose {journey.damage} life" if journey.damage else "are unhurt"
        result = f"You crash, {cost}, and stop on {say.square(end)}."
    else:
        result = f"You end on {say.square(end)}, {say.motion(journey.velocity)}."
    if not fatal and _is_in_spheres_way(state, seat, end):
        result += " That is in the sphere's way."
    return Forecast(steer, _label(state, steer), result, journey.path, fatal)


def _is_in_spheres_way(state: State, seat: int, square: Vector) -> bool:
    if not any(state.sphere.velocity):
        return False
    players = list(state.players)
    players[seat] = attrs.evolve(players[seat], square=square)
    there = attrs.evolve(state, players=tuple(players), phase=engine.Phase.ACTION)
    return any(e.kind == "hit" and e.seat == seat for e in engine.resolve(there, {})[1])


def _sphere_path(events: Sequence[Event]) -> list[Vector]:
    return [square for event in events if event.kind == "sphere" for square in event.path]


def _label(state: State, choice: Choice) -> str:
    say = engine.PlainWords(state.box)
    match choice:
        case engine.Steer(change):
            return f"Steer {say.direction(change)}" if any(change) else "Coast"
        case engine.Will(change):
            return f"Will the sphere {say.direction(change)}"
        case engine.Create(square):
            return f"Create a block on {say.square(square)}"
        case engine.Destroy(square):
            return f"Destroy the block on {say.square(square)}"
    return "Pass"
