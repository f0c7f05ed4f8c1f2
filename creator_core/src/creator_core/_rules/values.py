"""What the rules say about a position."""

import functools

import attrs

from creator_core._board.square import Square
from creator_core._board.team import Team
from creator_core._message import Message, tr
from creator_core._text import inert

ROLLS = (1, 2, 3, 4, 5, 6)


@attrs.frozen
class Outcome:
    """How a match ended. `winner` is None in a draw."""

    winner: Team | None
    reason: str = attrs.field(converter=inert)
    """`formation`, `resignation`, `forfeit`, `time`, `agreement`, or a variant's own word."""

    def __str__(self) -> str:
        return _ending(self.winner, self.reason)


ABORTED = Outcome(None, "aborted")
"""How an aborted match is shown. It is no draw, and no record holds it."""


@functools.lru_cache(maxsize=64)
def _ending(winner: Team | None, reason: str) -> Message:
    if winner is None:
        draws = {
            ABORTED.reason: tr("Aborted, with no result"),
            "agreement": tr("Drawn by agreement"),
            "adjudication": tr("Drawn by adjudication"),
        }
        return draws.get(reason) or tr("Drawn by {reason}", reason=reason)
    match reason:
        case "formation":
            said = tr("{side} wins by completing the formation", side=winner)
            own = tr("You win by completing the formation")
        case "resignation":
            said, own = tr("{side} wins by resignation", side=winner), tr("You win by resignation")
            said = said.or_to(winner.opponent, tr("You resigned"))
        case "forfeit":
            said, own = tr("{side} wins by forfeit", side=winner), tr("You win by forfeit")
        case "time":
            said, own = tr("{side} wins on time", side=winner), tr("You win on time")
        case "adjudication":
            said = tr("{side} wins by adjudication", side=winner)
            own = tr("You win by adjudication")
        case _:
            said = tr("{side} wins by {reason}", side=winner, reason=reason)
            own = tr("You win by {reason}", reason=reason)
    return said.or_to(winner, own)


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
