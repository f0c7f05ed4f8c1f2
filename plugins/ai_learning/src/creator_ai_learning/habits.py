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


def habits_of(
    team: cc.Team, turns: Sequence[cc.PlayedTurn], doubt: int = _BENEFIT_OF_DOUBT
) -> Habits:
    """What `turns` show of `team`. With no `doubt`, the plain shares of its moves."""
    moves = captures = contests = 0
    for turn in turns:
        if turn.move is not None and turn.team is team:
            theirs = turn.before.formation.target_mask(team.opponent)
            moves += 1
            captures += turn.captured
            contests += theirs >> turn.move.destination.index & 1
    weight = max(1, moves + doubt)
    return Habits(
        (captures + doubt * ORDINARY.captures) / weight,
        (contests + doubt * ORDINARY.contests) / weight,
    )
