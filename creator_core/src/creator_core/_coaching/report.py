"""A review as a player reads it. Turns are numbered from 1."""

import functools
import math
from collections.abc import Collection, Mapping
from typing import ClassVar, NamedTuple

import attrs

from creator_core._board.team import BLUE, RED, Team
from creator_core._coaching.names import Names, ending_of
from creator_core._table.analysis import Review, TurnReview
from creator_core._table.table import Table

_GRAVE = ("mistake", "blunder")
_ALIKE = 0.1
# An estimate stops short of 0% and of 100%, so with its loss it may pass a certain win by this.
_SLACK = 0.015


class Steps(NamedTuple):
    """The turns to which "Previous mistake" and "Next mistake" lead."""

    earlier: int | None
    later: int | None


@attrs.frozen(eq=False, slots=False)
class Report:
    """The turns that have been reviewed so far, and what to say of them."""

    MARKS: ClassVar[Mapping[str, str]] = {"inaccuracy": "?!", "mistake": "?", "blunder": "??"}
    """The sign of each grade that has one."""

    review: Review
    total: int
    """How many turns the match has."""
    names: Names
    ending: str = ""
    """Such as `You resigned.`; nothing if the match goes on, or its last turn ended it."""

    @classmethod
    def of(cls, table: Table, review: Review, held: Collection[str] = ()) -> "Report":
        """For someone who holds the seats of these teams."""
        names = Names.of(table, held)
        return cls(review, len(table.history), names, names.retold(ending_of(table)))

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

    @functools.cached_property
    def tour(self) -> tuple[int, ...]:
        """The `errors` in the order to see them: the reader's own, and then the other side's."""
        if self.names.own and not self.is_complete:  # More of their own may be found.
            return self._own_errors
        return tuple(dict.fromkeys([*self._own_errors, *self.errors]))

    def steps(self, number: int, *, touring: bool = False) -> Steps:
        """From a turn. Only someone who is `touring`, led here by a step, has seen their own."""
        tour, own = self.tour, self._own_errors
        first = own or tour
        if number in (tour if touring else first):
            at = tour.index(number)
            return Steps(tour[at - 1] if at else None, next(iter(tour[at + 1 :]), None))
        earlier = max((each for each in first if each < number), default=None)
        later = min((each for each in first if each > number), default=None)
        if first and not later and (self.is_complete or number > self.total):
            later = first[0]
        return Steps(earlier, later)

    @property
    def retries(self) -> tuple[int, ...]:
        """The reader's own `errors` that have a better move to find."""
        return tuple(number for number in self.errors if self.may_retry(number))

    @property
    def summary(self) -> str:
        """How far the review has got; once it is complete, luck against skill, if measured."""
        if not self.is_complete:
            return f"Reviewing: {len(self.review.turns):,} of {self.total:,} turns."
        if not self.total:
            return "No turn has been played yet."
        turns, (blue, red) = self.review.turns, map(self.review.side, Team)
        luck, skill = round(100 * (blue.luck - red.luck)), round(100 * (red.loss - blue.loss))
        dice, play = f"The dice favoured {self._ahead(luck)}", f"play favoured {self._ahead(skill)}"
        # An analyst that gives no figure has not found the sides equal.
        if not any(each.luck for each in turns):
            has_losses = any(each.loss for each in turns)
            return f"The {play}." if has_losses else "Every turn has been reviewed."
        if not any(each.loss for each in turns):
            return f"{dice}."
        facts = f"{dice}, and the {play}"
        if luck == skill == 0:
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
        return bool(judged and judged.better and judged.turn.team in self.names.own)

    def label(self, number: int) -> str:
        """Such as `Turn 45: your blunder`. The turn must have been reviewed."""
        judged = self.review.turns[number - 1]
        what = "good move" if judged.grade == "good" else judged.grade or "pass"
        return self.names.retold(f"Turn {number}: {judged.turn.team}'s {what}")

    def remark(self, number: int) -> str:
        """All that there is to say of a turn; nothing until it has been reviewed."""
        if (judged := self.judged(number)) is None:
            return ""
        if judged.turn.move is None:
            return f"{self.label(number)}."
        text = f"{self.label(number)}, {judged.turn.notation}."
        if better := judged.better:
            advice = f"{self.cost(judged)} Better was {better.move}. {better.reason}"
            text += f" {self.names.retold(advice)}"
        return " ".join(text.split())

    def cost(self, judged: TurnReview) -> str:
        """What a move gave away, still to be `retold`; nothing if it is too little to name."""
        if judged.wasted:
            turns = round(judged.wasted)
            return f"It threw away {f'about {turns} turns' if turns > 1 else 'about a turn'}."
        if not (points := round(100 * judged.loss)):
            return ""
        plural, after = "s" * (points > 1), judged.chance
        if self.review.note:
            return f"It lost {points} point{plural} of advantage, on a scale of 0 to 100."
        if after is None or after + judged.loss > 1 + _SLACK:
            return f"It lost {points} percentage point{plural} of winning chance."
        before = min(after + judged.loss, 1)
        return f"It cut {judged.turn.team}'s winning chance from {before:.0%} to {after:.0%}."

    @functools.cached_property
    def _own_errors(self) -> tuple[int, ...]:
        turns = self.review.turns
        return tuple(each for each in self.errors if turns[each - 1].turn.team in self.names.own)

    def _ahead(self, blue_lead: int) -> str:
        if not blue_lead:
            return "neither side"
        team = BLUE if blue_lead > 0 else RED
        return "you" if list(self.names.own) == [team] else self.names.sides[team]
