"""What a picture shows: plain values, which can be sent to a worker."""

from collections.abc import Sequence

import attrs

from creator_core._board.move import Move
from creator_core._board.position import Position
from creator_core._board.team import Team
from creator_core._rules.values import Mark
from creator_core._table.table import Table
from creator_core._table.view import View

MOST_FRAMES = 200


@attrs.frozen
class Moment:
    """A position. Under it is a `roll`, as pips in the colour of the `roller`."""

    position: Position
    roll: int = 0
    roller: Team = Team.BLUE
    move: Move | None = None
    """The one that led to it."""
    marks: Sequence[Mark] = ()
    hero: Team | None = None
    """The team whose finished shape is shown large and in gold, in place of the board."""


def moment_of(table: Table, at: int | None = None) -> Moment:
    """A match now, or as it was after `at` turns."""
    view = table.view(at)
    if view.outcome and view.outcome.reason == "formation":
        return Moment(view.position, hero=view.outcome.winner)
    return _board_of(view)


def moments_of(table: Table) -> list[Moment]:
    """From the start to now, and then a finished shape.

    Of a match too long for a frame a turn, they are evenly spaced.
    """
    turns, now = len(table.history), moment_of(table)
    ending = [now] if now.hero else []
    steps = min(turns, MOST_FRAMES - 1 - len(ending))
    views = (table.view(turns * step // max(steps, 1)) for step in range(steps + 1))
    return [*map(_board_of, views), *ending]


def _board_of(view: View) -> Moment:
    if (last := view.last) is None:
        return Moment(view.position, marks=view.marks)
    return Moment(view.position, last.roll, last.team, last.move, view.marks)
