"""How a player has been playing lately."""

from collections.abc import Sequence
from typing import NamedTuple

import creator_core as cc

RECENT_TURNS = 40
# Until a player has shown otherwise, it is taken to be ordinary: as if for this many moves.
_BENEFIT_OF_DOUBT = 6


class Habits(NamedTuple):
    """The shares of a player's moves that capture, and that land on the other side's target."""

    captures: float
    contests: float


ORDINARY = Habits(captures=0.3, contests=0.4)


def habits_of(team: cc.Team, turns: Sequence[cc.PlayedTurn]) -> Habits:
    """What `turns` show of `team`."""
    moves = captures = contests = 0
    for turn in turns:
        if turn.move is not None and turn.team is team:
            theirs = turn.before.formation.target_mask(team.opponent)
            moves += 1
            captures += turn.captured
            contests += theirs >> turn.move.destination.index & 1
    return Habits(
        (captures + _BENEFIT_OF_DOUBT * ORDINARY.captures) / (moves + _BENEFIT_OF_DOUBT),
        (contests + _BENEFIT_OF_DOUBT * ORDINARY.contests) / (moves + _BENEFIT_OF_DOUBT),
    )
