"""The computer player. It is given the state alone, so it cannot see a pending choice.

Both levels play their choices through the engine to the end of the turn. `easy` expects its rival
to coast and pass. `hard` averages over the rival's best choices by `easy`'s scores, and counts
next turn's best will. Each picks at random among near equals, by a margin that widens as the game
goes on, since two players can otherwise cancel each other's wills for ever.
"""

import random

from creator_game_creation.computer import search
from creator_game_creation.engine import Choice, CreationError, State

__all__ = ["LEVELS", "choose"]

LEVELS = ("easy", "hard")
# Choices are simultaneous: always taking the first of several good ones could be exploited.
_NEARLY_EQUAL = 0.2
# Two players can cancel each other's wills for ever, so a long game widens what counts as equal.
_PATIENT_TURNS = 4
_RESTLESSNESS = 0.3
_MOST_RESTLESS = 2.5


def choose(level: str, state: State, seat: int, rng: random.Random) -> Choice:
    """A legal choice for this phase. The same state and the same `rng` give the same one."""
    if level not in LEVELS:
        raise CreationError(f"the computer's level is {' or '.join(LEVELS)}, not {level!r}")
    if state.outcome:
        raise CreationError("the game is over")
    if seat not in state.living:
        raise CreationError("that player is not in the game")
    scores = search.unopposed(state, seat) if level == "easy" else search.opposed(state, seat, rng)
    slack = min(_MOST_RESTLESS, _RESTLESSNESS * max(0, state.turn - _PATIENT_TURNS))
    enough = max(scores.values()) - _NEARLY_EQUAL - slack * rng.random() ** 2
    return rng.choice([choice for choice, score in scores.items() if score >= enough])
