"""Revealing everyone's choices together."""

from collections.abc import Mapping

import attrs

from creator_core import tr
from creator_game_creation.engine.box import CreationError
from creator_game_creation.engine.choices import Choice, Create, Destroy, Steer, Will
from creator_game_creation.engine.events import Event, Fact, ending
from creator_game_creation.engine.movement import move_players
from creator_game_creation.engine.sphere import move_sphere
from creator_game_creation.engine.state import Outcome, Phase, Player, Sphere, State
from creator_game_creation.engine.vectors import add


def resolve(state: State, choices: Mapping[int, Choice]) -> tuple[State, tuple[Event, ...]]:
    """Play the movement phase; or the action phase, and then the sphere's.

    The choices are trusted to be legal. A seat without one coasts or passes.
    """
    events: list[Event] = []
    if state.phase is Phase.MOVEMENT:
        changes = {seat: c.change for seat, c in choices.items() if isinstance(c, Steer)}
        players = move_players(state, changes, events)
        sphere, blocks, outcome = state.sphere, state.blocks, None
        phase, turn = Phase.ACTION, state.turn
    else:
        acted = _act(state, choices, events)
        sphere, players, outcome = move_sphere(acted, events)
        blocks, phase, turn = acted.blocks, Phase.MOVEMENT, state.turn + 1
    outcome = outcome or _bury(state, players, events)
    if outcome is None:
        return State(state.box, players, sphere, blocks, phase, turn), tuple(events)
    end = State(state.box, players, sphere, blocks, state.phase, state.turn, outcome)
    return end, (*events, ending(end))


def resign(state: State, seat: int, *, on_time: bool = False) -> tuple[State, tuple[Event, ...]]:
    """Take a player off the board. The phase goes on among the others, if two are left."""
    if state.outcome or seat not in state.living:
        raise CreationError(tr("that player is not in the game"))
    players = list(state.players)
    players[seat] = attrs.evolve(players[seat], life=0)
    after = attrs.evolve(state, players=tuple(players))
    reason = "time" if on_time else "resignation"
    left = Event("death", seat, (players[seat].square,), state.box, lambda: ("death", seat, reason))
    if len(after.living) > 1:
        return after, (left,)
    end = attrs.evolve(after, outcome=Outcome(after.living[0], reason))
    return end, (left, ending(end))


def _act(state: State, choices: Mapping[int, Choice], events: list[Event]) -> State:
    blocks, velocity = state.blocks, state.sphere.velocity
    for seat in sorted(choices):
        choice = choices[seat]
        if isinstance(choice, Create):
            blocks |= {choice.square}
        elif isinstance(choice, Destroy):
            blocks -= {choice.square}
        elif isinstance(choice, Will):
            velocity = add(velocity, choice.change)
        else:
            continue
        events.append(_action_event(state, seat, choice))
    sphere = Sphere(state.sphere.square, velocity)
    if not any(velocity) and any(isinstance(choice, Will) for choice in choices.values()):
        at = sphere.square
        events.append(Event("sphere", None, (at,), state.box, lambda: ("sphere", "rests", at)))
    return State(state.box, state.players, sphere, blocks, state.phase, state.turn)


def _action_event(state: State, seat: int, choice: Create | Destroy | Will) -> Event:
    fact: Fact
    if isinstance(choice, Will):
        fact, square = ("will", seat, choice.change), state.sphere.square
    else:
        square = choice.square
        fact = "create" if isinstance(choice, Create) else "destroy", seat, square
    return Event(fact[0], seat, (square,), state.box, lambda: fact)


def _bury(state: State, players: tuple[Player, ...], events: list[Event]) -> Outcome | None:
    """Report those who have just died, and the outcome if at most one is left."""
    living = []
    for seat, player in enumerate(players):
        if player.life > 0:
            living.append(seat)
        elif state.players[seat].alive:
            events.append(_death(state, seat, player))
    if len(living) > 1:
        return None
    return Outcome(living[0], "survival") if living else Outcome(None, "no survivor")


def _death(state: State, seat: int, player: Player) -> Event:
    return Event("death", seat, (player.square,), state.box, lambda: ("death", seat, "life"))
