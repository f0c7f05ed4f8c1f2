"""The ending of a match whose result was entered."""

from creator_core._host.notes import ENTERED_TEXT
from creator_core._rules.values import Outcome


class _Entered(Outcome):
    def __str__(self) -> str:
        return ENTERED_TEXT


ENTERED = _Entered(None, "aborted")
"""How a match is shown that a tournament's organiser aborted, to enter its result."""
