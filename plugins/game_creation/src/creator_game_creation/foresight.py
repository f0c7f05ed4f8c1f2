"""What a choice would do if nobody else did anything. Only the public state goes in."""

from collections.abc import Iterator, Sequence

import attrs

from creator_game_creation import engine
from creator_game_creation.engine import Choice, Event, State, Vector
from creator_game_creation.engine.messages import joined, tr, trc, trn
from creator_game_creation.engine.vectors import add, changes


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
    """Whether the player then dies, or a rival scores, within the turn and past all help."""
    wins: bool = False

    @property
    def words(self) -> str:
        """All of it, for a player who is weighing it."""
        if self.fatal:
            return tr("Fatal! {choice}. {result}", choice=self.label, result=self.result)
        return tr("{choice}. {result}", choice=self.label, result=self.result)


def forecasts(state: State, seat: int) -> Iterator[Forecast]:
    """One for each legal choice, doing nothing first."""
    choices = engine.legal_choices(state, seat)
    idle = forecast(state, seat, choices[0])
    yield idle
    felt = _surroundings(state, idle.path)
    for choice in choices[1:]:
        if isinstance(choice, engine.Create | engine.Destroy) and choice.square not in felt:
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
    if story := [e.told(say) for e in events if e.kind not in ("create", "destroy", "will")]:
        result = tr("If nobody else acts: {events}", events=joined(*story))
    else:
        result = tr("The sphere stays at rest.")
    wins = after.outcome is not None and after.outcome.winner == seat
    fatal = _is_lost(after, seat)
    return Forecast(choice, _label(state, choice), result, _sphere_path(events), fatal, wins)


def goal(box: engine.Box, seat: int | None) -> str:
    """What a seat plays for; or, for None, what everyone does."""
    if seat is None:
        return tr("Goal: send the sphere out through your own gate.")
    if level := box.gates[seat].mouth[2:]:
        return tr("Goal: send the sphere out through your gate (level {level}).", level=level[0])
    return tr("Goal: send the sphere out through your gate.")


def _steered(state: State, seat: int, steer: engine.Steer) -> Forecast:
    journey, life = engine.trace(state, seat, steer.change), state.players[seat].life
    say, end, fatal = engine.PlainWords(state.box), journey.path[-1], journey.damage >= life
    square = say.square(end)
    result: str
    if fatal:
        result = trn(
            "You crash at speed {speed}, and have only {count} life.",
            "You crash at speed {speed}, and have only {count} life.",
            life,
            speed=journey.damage,
        )
    elif journey.damage:
        result = trn(
            "You crash, lose {count} life, and stop on {square}.",
            "You crash, lose {count} life, and stop on {square}.",
            journey.damage,
            square=square,
        )
    elif journey.crashed:
        result = tr("You crash, are unhurt, and stop on {square}.", square=square)
    else:
        motion = say.motion(journey.velocity)
        result = tr("You end on {square}, {motion}.", square=square, motion=motion)
    if not fatal and any(state.sphere.velocity):
        fatal, warning = _threat(engine.resolve(state, {seat: steer})[0], seat)
        result = joined(result, warning) if warning else result
    return Forecast(steer, _label(state, steer), result, journey.path, fatal)


def _threat(moved: State, seat: int) -> tuple[bool, str]:
    """Whether the sphere's next travel is fatal whatever action is taken, and a warning."""
    if moved.outcome or seat not in moved.living:
        return False, ""
    after, events = engine.resolve(moved, {})
    if _is_lost(after, seat) and all(
        _is_lost(engine.resolve(moved, {seat: action})[0], seat)
        for action in _deflections(moved, seat, _sphere_path(events))
    ):
        if seat in after.living:
            return True, tr("From there you cannot stop the sphere scoring.")
        return True, tr("From there you cannot stop the sphere killing you.")
    is_hit = any(event.kind == "hit" and event.seat == seat for event in events)
    return False, tr("That is in the sphere's way.") if is_hit else ""


def _is_lost(state: State, seat: int) -> bool:
    return state.outcome.winner != seat if state.outcome else seat not in state.living


def _surroundings(state: State, path: Sequence[Vector]) -> set[Vector]:
    """There can be thousands of squares to build on, and the sphere feels only these."""
    return {add(square, step) for square in set(path) for step in changes(len(state.box.size))}


def _deflections(state: State, seat: int, path: Sequence[Vector]) -> Iterator[Choice]:
    """The legal actions that could take the sphere off a path."""
    actions: list[Choice] = [*map(engine.Will, changes(len(state.box.size)))]
    for square in filter(state.box.contains, _surroundings(state, path)):
        actions.append(engine.Destroy(square) if square in state.blocks else engine.Create(square))
    for action in actions:
        try:
            engine.check_choice(state, seat, action)
        except engine.CreationError:
            continue
        yield action


def _sphere_path(events: Sequence[Event]) -> list[Vector]:
    return [square for event in events if event.kind == "sphere" for square in event.path]


def _label(state: State, choice: Choice) -> str:
    say = engine.PlainWords(state.box)
    match choice:
        case engine.Steer(change) if any(change):
            return tr("Steer {direction}", direction=say.direction(change))
        case engine.Steer():
            return trc("keep one's velocity", "Coast")
        case engine.Will(change):
            return tr("Will the sphere {direction}", direction=say.direction(change))
        case engine.Create(square):
            return tr("Create a block on {square}", square=say.square(square))
        case engine.Destroy(square):
            return tr("Destroy the block on {square}", square=say.square(square))
    return trc("take no action", "Pass")
