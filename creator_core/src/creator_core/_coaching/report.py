"""A review as a player reads it. Turns are numbered from 1."""

import functools
import math
from collections.abc import Collection, Mapping
from typing import ClassVar

import attrs

from creator_core._board.team import BLUE, RED, Team
from creator_core._table.analysis import Review, TurnReview
from creator_core._table.table import Table

_GRAVE = ("mistake", "blunder")
_ALIKE = 0.1


@attrs.frozen(eq=False, slots=False)
class Report:
    """The turns that have been reviewed so far, and what to say of them."""

    MARKS: ClassVar[Mapping[str, str]] = {"inaccuracy": "?!", "mistake": "?", "blunder": "??"}
    """The sign of each grade that has one."""

    review: Review
    total: int
    """How many turns the match has."""
    names: Mapping[Team, str]
    own: Collection[Team]
    """The sides that the reader played."""

    @classmethod
    def of(cls, table: Table, review: Review, held: Collection[str] = ()) -> "Report":
        """For someone who holds the seats of these teams."""
        own = [Team(team) for team in held if table.players[Team(team)].is_human]
        names = {team: side.name for team, side in table.view().sides.items()}
        if names[BLUE] == names[RED]:
            names = {team: f"{name} ({team})" for team, name in names.items()}
        return cls(review, len(table.history), names, own)

    @property
    def is_complete(self) -> bool:
        """Whether every turn has been reviewed."""
        return len(self.review.turns) == self.total

    @functools.cached_property
    def curve(self) -> tuple[float | None, ...]:
        """BLUE's chance after each turn, or None where it is unknown; empty if none is given."""
        chances = tuple(
            each.chance if each.chance is None or each.turn.team is BLUE else 1 - each.chance
            for each in self.review.turns
        )
        # The result alone makes no graph.
        return chances if any(chance is not None for chance in chances[:-1]) else ()

    @functools.cached_property
    def errors(self) -> tuple[int, ...]:
        """The mistakes and blunders; and for a side that made none, its inaccuracies."""
        turns = self.review.turns
        grave = {each.turn.team for each in turns if each.grade in _GRAVE}
        return tuple(
            number
            for number, each in enumerate(turns, 1)
            if each.grade in (_GRAVE if each.turn.team in grave else self.MARKS)
        )

    @property
    def retries(self) -> tuple[int, ...]:
        """The reader's own `errors` that have a better move to find."""
        return tuple(number for number in self.errors if self.may_retry(number))

    @property
    def summary(self) -> str:
        """How far the review has got; once it is complete, luck against skill."""
        if not self.is_complete:
            return f"Reviewing: {len(self.review.turns):,} of {self.total:,} turns."
        if not self.total:
            return "No turn has been played yet."
        blue, red = (self.review.side(team) for team in Team)
        luck, skill = round(100 * (blue.luck - red.luck)), round(100 * (red.loss - blue.loss))
        facts = f"The dice {self._favoured(luck)}, and the play {self._favoured(skill)}"
        if abs(luck) == abs(skill) == 0:
            return f"{facts}."
        if math.isclose(abs(luck), abs(skill), rel_tol=_ALIKE):
            return f"{facts}: luck and skill counted about the same."
        more, less = ("luck", "skill") if abs(luck) > abs(skill) else ("skill", "luck")
        return f"{facts}: {more} counted for more than {less}."

    def judged(self, number: int) -> TurnReview | None:
        """A turn's review, if it has one yet."""
        return self.review.turns[number - 1] if 0 < number <= len(self.review.turns) else None

    def may_retry(self, number: int) -> bool:
        """Whether a turn is the reader's, and had a better move."""
        judged = self.judged(number)
        return bool(judged and judged.better and judged.turn.team in self.own)

    def label(self, number: int) -> str:
        """Such as `Turn 45: your blunder`. The turn must have been reviewed."""
        judged = self.review.turns[number - 1]
        name = self._name(judged.turn.team)
        what = "good move" if judged.grade == "good" else judged.grade or "pass"
        whose = "your" if name == "you" else f"{name}'s"
        return f"Turn {number}: {whose} {what}"

    def remark(self, number: int) -> str:
        """All that there is to say of a turn; nothing until it has been reviewed."""
        if (judged := self.judged(number)) is None:
            return ""
        if judged.turn.move is None:
            return f"{self.label(number)}."
        text = f"{self.label(number)}, {judged.turn.notation}."
        if better := judged.better:
            text += f" {self.cost(judged)} Better was {better.move}. {better.reason}"
        return " ".join(text.split())

    def cost(self, judged: TurnReview) -> str:
        """What a move gave away, in a sentence; nothing if that is too little to name."""
        if judged.wasted:
            turns = round(judged.wasted)
            return f"It threw away {f'about {turns} turns' if turns > 1 else 'about a turn'}."
        scale = "advantage" if self.review.note else "winning chance"
        points = round(100 * judged.loss)
        return f"It lost {_points(points)} of {scale}." if points else ""

    def _name(self, team: Team) -> str:
        return "you" if list(self.own) == [team] else self.names[team]

    def _favoured(self, blue_lead: int) -> str:
        if not blue_lead:
            return "favoured neither side"
        return f"favoured {self._name(BLUE if blue_lead > 0 else RED)} by {_points(abs(blue_lead))}"


def _points(count: int) -> str:
    return f"{count} point{'' if count == 1 else 's'}"
