"""The two teams."""

from __future__ import annotations

import enum

from creator_core._board.square import SQUARES, Square
from creator_core._message import Message, tr

PAWNS_PER_TEAM = 32


class Team(enum.StrEnum):
    """BLUE starts at the top and moves first; RED starts at the bottom."""

    BLUE = "BLUE"
    RED = "RED"

    @property
    def opponent(self) -> Team:
        """The other team."""
        return RED if self is BLUE else BLUE

    @property
    def label(self) -> Message:
        """Its name for a player to read, as it also stands in a message."""
        return tr("BLUE") if self is BLUE else tr("RED")

    @property
    def home(self) -> tuple[Square, ...]:
        """The two rows that this team starts on, in reading order."""
        return _BLUE_HOME if self is BLUE else _RED_HOME


# Looking a member up on the enum is slow enough to show in a search.
BLUE = Team.BLUE
RED = Team.RED

_BLUE_HOME = SQUARES[:PAWNS_PER_TEAM]
_RED_HOME = SQUARES[-PAWNS_PER_TEAM:]
