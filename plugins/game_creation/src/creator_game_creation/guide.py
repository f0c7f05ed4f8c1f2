"""The guided game: what South should do and why, and how the tutor answers as North.

It is an ordinary game, in which any legal choice may be made. While South follows the lesson, the
tutor plays its part in it. Once South leaves it, the tutor stands by, and the computer advises.
"""

import functools
import random
from typing import NamedTuple

from creator_core import tr
from creator_game_creation import computer, engine
from creator_game_creation.computer.forecast import flight, room_of
from creator_game_creation.engine import Choice, State
from creator_game_creation.engine.vectors import distance
from creator_game_creation.foresight import forecast

_LEARNER, _TUTOR = 0, 1
# The computer's advice can go round in circles.
_LAST_HOPEFUL_TURN = 12

# South's choice, North's, and the reason for South's.
_LESSON = (
    (
        "n",
        "s",
        tr("You are South, on the porch of your gate. To move the sphere you must be next to it."),
    ),
    (
        "pass",
        "pass",
        tr("After moving, everyone takes an action. The sphere is still out of your reach."),
    ),
    (
        "e",
        "w",
        tr(
            "You keep going north, and steering adds to that: you end beside the sphere, not in its"
            " way to your gate."
        ),
    ),
    (
        "will s",
        "will n",
        tr(
            "That pushes it towards your gate. North chooses in secret at the same time, and may "
            "push back."
        ),
    ),
    (
        "w",
        "e",
        tr(
            "The two pushes cancelled. Steering against your drift east keeps you next to the "
            "sphere."
        ),
    ),
    (
        "create c4",
        "will n",
        tr(
            "North will push again, and the sphere bounces off blocks. You can build as far away as"
            " your speed."
        ),
    ),
    (
        "coast",
        "sw",
        tr(
            "The bounce sent the sphere your way. Coasting keeps your velocity, and you stay in "
            "reach."
        ),
    ),
    (
        "will s",
        "pass",
        tr("The sphere keeps its velocity too, so a push makes it faster, and harder to stop."),
    ),
    (
        "s",
        "coast",
        tr("That brakes you. From speed 2 up, a crash costs your speed in life: watch North."),
    ),
)


class Advice(NamedTuple):
    """A choice, and the words that say to make it and why."""

    choice: Choice
    words: str


def advice(state: State) -> Advice:
    """What South should choose now."""
    if state in _lesson():
        choice, _, reason = _lesson()[state]
    else:
        choice = computer.choose("easy", state, _LEARNER, random.Random(state.turn))
        if isinstance(choice, engine.Create) and choice.square == _way_in(state):
            choice = engine.Pass()  # The computer does not mind walling itself in.
        reason = _reason(state, choice)
    label = forecast(state, _LEARNER, choice).label
    return Advice(choice, tr("{choice}. {result}", choice=label, result=reason))


def reply(state: State) -> Choice:
    """The tutor's choice. Like any computer, it does not see South's."""
    if state in _lesson():
        return _lesson()[state][1]
    if state.phase is engine.Phase.ACTION:
        return engine.Pass()
    return engine.Steer(
        tuple((part < 0) - (part > 0) for part in state.players[_TUTOR].velocity)  # It brakes.
    )


def is_learnt(state: State) -> bool:
    """Whether South has won."""
    return state.outcome is not None and state.outcome.winner == _LEARNER


def farewell(state: State) -> str:
    """What to do after the end."""
    if is_learnt(state):
        return tr("That is the whole game. The easy computer is next, and it fights back.")
    return tr("The guide's own choices lead to a win. Try it again.")


@functools.cache
def _lesson() -> dict[State, tuple[Choice, Choice, str]]:
    state = engine.start(engine.Box())
    steps: dict[State, tuple[Choice, Choice, str]] = {}
    for *texts, reason in _LESSON:
        south, north = (engine.parse_choice(text, state, seat) for seat, text in enumerate(texts))
        steps[state] = south, north, reason
        state, _ = engine.resolve(state, {_LEARNER: south, _TUTOR: north})
    return steps


def _way_in(state: State) -> engine.Vector | None:
    """The one square that South can step to, if it is on a porch."""
    square = state.players[_LEARNER].square
    return next((gate.mouth for gate in state.box.gates if gate.porch == square), None)


def _reason(state: State, choice: Choice) -> str:
    after, _ = engine.resolve(state, {_LEARNER: choice, _TUTOR: reply(state)})
    if _bound_for(after) != _LEARNER and _way_in(after) in after.blocks:
        return tr("A block walls you in, and at rest you cannot destroy it. Resign to start again.")
    if _bound_for(after) != _LEARNER and state.turn > _LAST_HOPEFUL_TURN:
        return tr("This game has strayed far from the lesson. Play on, or resign to start again.")
    if _bound_for(after) == _LEARNER:
        if _bound_for(state) == _LEARNER:
            return tr("The sphere is on its way to your gate: let nothing stop it.")
        return tr("That sends the sphere on its way to your gate.")
    if _bound_for(state) == _TUTOR != _bound_for(after):
        return tr("That keeps the sphere out of North's gate.")
    if isinstance(choice, engine.Steer):
        return _reason_to_steer(state, after)
    if isinstance(choice, engine.Pass):
        return tr("No action in your reach would help yet.")
    if isinstance(choice, engine.Will):
        return tr("No push scores yet. To leave, the sphere must roll straight down column c.")
    return tr("Blocks decide where the sphere can roll, and this leaves you best placed.")


def _reason_to_steer(state: State, after: State) -> str:
    before, now = (distance(s.players[_LEARNER].square, s.sphere.square) for s in (state, after))
    if now <= 1:
        return tr("You end next to the sphere, where you can will it.")
    if now < before:
        return tr("That takes you nearer to the sphere. You must be next to it to will it.")
    return tr("You cannot reach the sphere this turn, so get ready for the next.")


def _bound_for(state: State) -> int | None:
    """Who wins if the sphere is left alone."""
    if state.outcome:
        return state.outcome.winner
    return flight(room_of(state), state.sphere.square, state.sphere.velocity).winner
