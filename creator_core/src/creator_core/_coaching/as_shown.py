"""A match's table as players and their coach see it."""

from creator_core._host.game import HostedMatch
from creator_core._host.notes import ENTERED_TEXT
from creator_core._rules.values import ABORTED, Outcome
from creator_core._table.table import Table


class _Entered(Outcome):
    def __str__(self) -> str:
        return ENTERED_TEXT


ENTERED = _Entered(None, "aborted")
"""How a match is shown that a tournament's organiser aborted, to enter its result."""


def as_shown(match: HostedMatch[Table]) -> Table:
    """A match's table as it is shown, with the players' names, and as over if it was aborted."""
    if not (match.names or match.aborted):
        return match.state
    ending = ENTERED if match.notes.cause == "entered" else ABORTED
    return match.state.shown_with(match.labels, ending if match.aborted else None)
