"""What the rules say about a position."""

import attrs

from creator_core._board.square import Square
from creator_core._board.team import Team
from creator_core._text import inert

ROLLS = (1, 2, 3, 4, 5, 6)


@attrs.frozen
class Outcome:
    """How a match ended. `winner` is None in a draw."""

    winner: Team | None
    reason: str = attrs.field(converter=inert)
    """`formation`, `resignation`, `forfeit`, `time`, `agreement`, or a variant's own word."""

    def __str__(self) -> str:
        if self == ABORTED:
            return "Aborted, with no result"
        if self.winner is None:
            return f"Drawn by {self.reason}"
        if self.reason == "time":
            return f"{self.winner} wins on time"
        how = "completing the formation" if self.reason == "formation" else self.reason
        return f"{self.winner} wins by {how}"


ABORTED = Outcome(None, "aborted")
"""How an aborted match is shown. It is no draw, and no record holds it."""


@attrs.frozen
class Mark:
    """A badge or a shade that a variant puts on a square."""

    square: Square
    kind: str
    """`shield` is drawn as one, `shade` darkens the square, and any other is a plain badge."""
    label: str = ""
    """One or two characters for the badge."""
    description: str = ""
    """The badge in words, for tooltips and screen readers."""
