"""The end of a match, as one player is to be told of it."""

from collections.abc import Collection

import attrs

from creator_core._board.square import Square, squares_of
from creator_core._board.team import Team
from creator_core._coaching.as_shown import ENTERED
from creator_core._message import joined, tr
from creator_core._plugins.opponents import Opponent
from creator_core._plugins.options import name_with
from creator_core._plugins.registry import Registry
from creator_core._rules.values import ABORTED
from creator_core._table.names import Names
from creator_core._table.table import Table


@attrs.frozen
class Finale:
    """What a frontend shows and plays when a match is over."""

    headline: str
    """`You win`, `You lose`, `Blue wins`, `A draw`, `No result` or `Result entered`."""
    detail: str
    lit: tuple[Square, ...]
    """The squares to light up: the winner's formation, if that decided it."""
    sound: str
    next_opponent: Opponent | None
    """After a win over a computer, the next on the ladder."""
    onward: str = ""
    """The label of the one way on, which is `PlayerStore.climb`; nothing if there is none."""

    @classmethod
    def of(cls, table: Table, held: Collection[str], registry: Registry) -> "Finale | None":
        """For someone who holds the seats of these teams; None while the match goes on."""
        if (outcome := table.outcome) is None:
            return None
        winner = outcome.winner
        names = Names.of(table, held)
        detail = joined([names.retold(table.view().prompt(held)), table.quick_finish.describe()])
        if winner is None:
            unplayed = {ABORTED: tr("No result"), ENTERED: tr("Result entered")}
            return cls(unplayed.get(outcome, tr("A draw")), detail, (), "lose", None)
        lit = squares_of(table.position.held_mask(winner)) if outcome.reason == "formation" else ()
        own = [Team(team) for team in held if table.players[Team(team)].is_human]
        if len(own) != 1:
            headline = tr("{side} wins", side=names.sides[winner])
            return cls(headline, detail, lit, "win", None)
        if own[0] is not winner:
            return cls(tr("You lose"), detail, lit, "lose", None)
        loser, ladder = table.players[winner.opponent], registry.ladder()
        above = dict(zip((rung.id for rung in ladder), ladder[1:], strict=False))
        stronger = above.get(name_with(loser.agent, loser.options))
        onward = tr("Next opponent: {name}", name=stronger.name) if stronger else ""
        return cls(tr("You win"), detail, lit, "win", stronger, onward)
