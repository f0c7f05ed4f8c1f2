"""What happened in a phase, as facts that can be stored, and in words."""

import functools
from collections.abc import Callable
from typing import Any

import attrs

import creator_core as cc
from creator_core import tr, trn
from creator_game_creation.engine.box import Box
from creator_game_creation.engine.state import State
from creator_game_creation.engine.vectors import Vector, add
from creator_game_creation.engine.wording import Notation, Wording

Fact = tuple[Any, ...]
"""A kind of sentence, then its seats, squares and numbers. It is stored, so keep the order."""

_WALLS = (
    (tr("the west wall"), tr("the east wall")),
    (tr("the south wall"), tr("the north wall")),
    (tr("the floor"), tr("the ceiling")),
)


@attrs.frozen(slots=False)
class Event:
    """One thing that happened."""

    kind: str
    """move, crash, bounce, meet, create, destroy, will, sphere, hit, death or end."""
    seat: int | None
    path: tuple[Vector, ...]
    """For `move` and `sphere` the squares travelled, start first; else where it happened."""
    _box: Box = attrs.field(eq=False, repr=False)
    # Worked out only when read: a computer's simulations never are.
    fact: Callable[[], Fact] = attrs.field(eq=False, repr=False)

    @property
    def text(self) -> str:
        """A sentence, in the notation."""
        return self.told(Notation(self._box))

    def told(self, wording: Wording) -> str:
        """A sentence."""
        return sentence(self.fact(), wording)


def obstacles(state: State, square: Vector, step: Vector) -> tuple[Fact, ...]:
    """What stops a step."""
    ahead = add(square, step)
    if state.hits_porch_wall(square, step):
        return (("wall",),)
    if ahead in state.blocks:
        return (("block", ahead),)
    if ahead == state.sphere.square:
        return (("sphere",),)
    outside = [axis for axis, side in enumerate(state.box.size) if not 1 <= ahead[axis] <= side]
    return tuple(("wall", axis, step[axis] > 0) for axis in outside)


def ending(state: State) -> Event:
    """The last event of a game that is over."""
    assert state.outcome
    fact = "end", state.outcome.winner, state.outcome.reason
    return Event("end", state.outcome.winner, (), state.box, lambda: fact)


def outcome_text(state: State) -> str:
    """How the game ended; nothing while it goes on."""
    return ending(state).text if state.outcome else ""


@functools.lru_cache(maxsize=2048)
def sentence(fact: Fact, say: Wording) -> str:
    """A fact, as a message."""
    match fact:
        case "sphere", *more:
            return _of_the_sphere(tuple(more), say)
        case "meet", seats, square:
            names = cc.listed(say.box.gates[seat].label for seat in seats)
            return tr(
                "{names} meet at {square} and bounce.", names=names, square=say.square(square)
            )
        case "end", None, _:
            return tr("The last players have died together: the game is drawn.")
        case "end", seat, reason:
            return _win(say.box.gates[seat].label, reason)
    kind, seat, *more = fact
    return _of_a_player(say.box.gates[seat].label, (kind, *more), say)


def _of_a_player(name: str, fact: Fact, say: Wording) -> str:
    match fact:
        case "move", how, square, velocity:
            said = {"name": name, "square": say.square(square), "motion": say.motion(velocity)}
            if how == "stays":
                return tr("{name} stays on {square}, {motion}.", **said)
            if how == "stops":
                return tr("{name} stops on {square}, {motion}.", **said)
            return tr("{name} moves to {square}, {motion}.", **said)
        case "crash", things, 0:
            return tr(
                "{name} runs into {obstacles} and is unhurt.",
                name=name,
                obstacles=_named(things, say),
            )
        case "crash", things, damage:
            return trn(
                "{name} runs into {obstacles} and loses {count} life.",
                "{name} runs into {obstacles} and loses {count} life.",
                damage,
                name=name,
                obstacles=_named(things, say),
            )
        case "hit", damage, None:
            return trn(
                "The sphere hits {name}, who loses {count} life.",
                "The sphere hits {name}, who loses {count} life.",
                damage,
                name=name,
            )
        case "hit", damage, velocity:
            return trn(
                "The sphere hits {name}, who loses {count} life and is now {motion}.",
                "The sphere hits {name}, who loses {count} life and is now {motion}.",
                damage,
                name=name,
                motion=say.motion(velocity),
            )
        case "will", change:
            return tr(
                "{name} wills the sphere {direction}.", name=name, direction=say.direction(change)
            )
        case "create", square:
            return tr("{name} creates a block on {square}.", name=name, square=say.square(square))
        case "destroy", square:
            return tr(
                "{name} destroys the block on {square}.", name=name, square=say.square(square)
            )
        case "death", "time":
            return tr("{name} runs out of time.", name=name)
        case "death", "resignation":
            return tr("{name} resigns.", name=name)
    return tr("{name} has no life left, and leaves the board.", name=name)


def _of_the_sphere(fact: Fact, say: Wording) -> str:
    match fact:
        case "bounces", things:
            return tr("The sphere bounces off {obstacles}.", obstacles=_named(things, say))
        case "rests", square:
            return tr("The sphere rests on {square}.", square=say.square(square))
    how, square, velocity = fact
    said = {"square": say.square(square), "motion": say.motion(velocity)}
    if how == "stays":
        return tr("The sphere stays on {square}, {motion}.", **said)
    if how == "stops":
        return tr("The sphere stops on {square}, {motion}.", **said)
    return tr("The sphere travels to {square}, {motion}.", **said)


def _win(winner: str, reason: str) -> str:
    if reason == "gate":
        return tr("The sphere leaves through {winner}'s gate: {winner} wins.", winner=winner)
    if reason == "time":
        return cc.as_sentence(tr("{winner} wins on time", winner=winner))
    if reason == "resignation":
        return cc.as_sentence(tr("{winner} wins by resignation", winner=winner))
    return tr("{winner} is the last one alive, and wins.", winner=winner)


def _named(things: tuple[Fact, ...], say: Wording) -> str:
    def named(thing: Fact) -> str:
        match thing:
            case "block", square:
                return tr("the block on {square}", square=say.square(square))
            case "wall", int(axis), bool(is_far):
                return _WALLS[axis][is_far]
        return tr("the sphere") if thing == ("sphere",) else tr("the wall")

    return cc.listed(map(named, things))
