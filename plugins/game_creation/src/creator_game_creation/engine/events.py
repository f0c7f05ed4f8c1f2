"""What happened in a phase, in words."""

from collections.abc import Callable

import attrs

from creator_game_creation.engine.state import State
from creator_game_creation.engine.vectors import Vector, add, wall_name
from creator_game_creation.engine.wording import Notation, Wording


@attrs.frozen(slots=False)
class Event:
    """One thing that happened."""

    kind: str
    """move, crash, bounce, meet, create, destroy, will, sphere, hit, death or end."""
    seat: int | None
    path: tuple[Vector, ...]
    """For `move` and `sphere` the squares travelled, start first; else where it happened."""
    # Put into words only when read: a computer's simulations never are.
    _words: Callable[[Wording], str] = attrs.field(eq=False, repr=False)

    @property
    def text(self) -> str:
        """A sentence, in the notation."""
        return self.told(Notation())

    def told(self, wording: Wording) -> str:
        """A sentence."""
        return self._words(wording)


def name(state: State, seat: int) -> str:
    """What a player is called."""
    return state.box.gates[seat].name


def obstacle(state: State, square: Vector, step: Vector, say: Wording) -> str:
    """What stops a step."""
    ahead = add(square, step)
    if state.hits_porch_wall(square, step):
        return "the wall"
    if ahead in state.blocks:
        return f"the block on {say.square(ahead)}"
    if ahead == state.sphere.square:
        return "the sphere"
    outside = [axis for axis, side in enumerate(state.box.size) if not 1 <= ahead[axis] <= side]
    return " and ".join(f"the {wall_name(axis, step[axis])}" for axis in outside)


def outcome_text(state: State) -> str:
    """How the game ended; nothing while it goes on."""
    if state.outcome is None:
        return ""
    if state.outcome.winner is None:
        return "The last players have died together: the game is drawn."
    winner = name(state, state.outcome.winner)
    if state.outcome.reason == "gate":
        return f"The sphere leaves through {winner}'s gate: {winner} wins."
    if state.outcome.reason == "time":
        return f"{winner} wins on time."
    if state.outcome.reason == "resignation":
        return f"{winner} wins by resignation."
    return f"{winner} is the last one alive, and wins."
