"""One name for each side, wherever a screen speaks of it."""

import operator
from collections.abc import Collection, Mapping
from typing import Any, TypeVar

import attrs

from creator_core._board.team import BLUE, RED, Team
from creator_core._message import Message, as_sentence, tr
from creator_core._table.analysis import Candidate, Chances, Hint
from creator_core._table.table import Table
from creator_core._table.view import View, name_in_full, name_of

Advice = TypeVar("Advice", Hint, Candidate)
_YOU = tr("You")


@attrs.frozen
class Names:
    """Rules and analysts speak of teams. This puts what they say to one reader."""

    sides: Mapping[Team, str]
    own: Collection[Team] = ()
    """The sides that the reader played. If that is one, it is "you"."""

    @classmethod
    def of(cls, table: Table, held: Collection[str] = ()) -> "Names":
        """For someone who holds the seats of these teams."""
        own = [Team(team) for team in held if table.players[Team(team)].is_human]
        sides = {team: name_of(team, player) for team, player in table.players.items()}
        if len(own) == 1:
            sides[own[0]] = _YOU
        if sides[BLUE].casefold() == sides[RED].casefold():
            sides |= {team: name_in_full(sides[team], team) for team in Team if own != [team]}
        return cls(sides, own)

    @property
    def you(self) -> Team | None:
        """The reader's side; None for a watcher, and for two people at one screen."""
        return next(iter(self.own)) if len(self.own) == 1 else None

    def retold(self, text: str) -> str:
        """What a message says to this reader, with a name for each `Team` in it.

        Other languages conjugate, so "You" never stands in for a team: a message that has no
        `or_to` for the reader calls their side by its colour. A plain string stays as it is.
        """
        if not isinstance(text, Message):
            return text
        said = text.to.get(self.you or "", text)
        values = {name: self._named(value) for name, value in said.values.items()}
        if all(map(operator.is_, values.values(), said.values.values())):
            return said
        return Message(said.source, values, said.plural, said.context)

    def advised(self, advice: Advice) -> Advice:
        """The same advice, with its reason `retold`."""
        return attrs.evolve(advice, reason=self.retold(advice.reason))

    def standing(self, chances: Chances) -> str:
        """In a sentence. Each figure comes first, since a name may end in a number."""
        if chances.sentence:
            return self.retold(chances.sentence)
        if self.you:
            return tr("Your chance of winning is {chance:.0%}.", chance=chances.of(self.you))
        return tr(
            "Chances of winning: {chance:.0%} for {side}, {rival_chance:.0%} for {rival}.",
            chance=chances.blue,
            side=self.sides[BLUE],
            rival_chance=chances.red,
            rival=self.sides[RED],
        )

    def shown(self, view: View) -> View:
        """A view with these names, in its sentences too."""
        return attrs.evolve(
            view,
            sides={
                team: attrs.evolve(side, name=self.sides[team]) for team, side in view.sides.items()
            },
            marks=tuple(
                attrs.evolve(mark, description=self.retold(mark.description)) for mark in view.marks
            ),
            notice=self.retold(view.notice),
            warning=self.retold(view.warning),
            status=self.retold(view.status),
        )

    def _named(self, value: Any) -> Any:
        if isinstance(value, Team):
            return value.label if value is self.you else self.sides[value]
        return self.retold(value) if isinstance(value, Message) else value


def ending_of(table: Table) -> str:
    """How a match ended where its last turn does not show that, as by a resignation."""
    outcome = table.outcome
    if outcome is None or table.variant.outcome(table.position):
        return ""
    if outcome.winner and outcome.reason == "resignation":
        loser = outcome.winner.opponent
        return tr("{side} resigned.", side=loser).or_to(loser, tr("You resigned."))
    return as_sentence(outcome)
