"""A review as a player reads it. Turns are numbered from 1."""

import functools
from collections.abc import Collection, Mapping
from typing import ClassVar, NamedTuple

import attrs

from creator_core._board.team import BLUE
from creator_core._coaching import wording
from creator_core._message import as_sentence, joined, tr, trc, trn
from creator_core._table.analysis import Hint, Review, TurnReview
from creator_core._table.names import Names, ending_of
from creator_core._table.table import Table

_GRAVE = ("mistake", "blunder")


class Steps(NamedTuple):
    """The turns to which "Previous mistake" and "Next mistake" lead."""

    earlier: int | None
    later: int | None


class Comment(NamedTuple):
    """What is said of a turn, in parts that are to be shown apart. Any may be empty."""

    grading: str = ""
    fault: str = ""
    """What was wrong with the move."""
    better: str = ""
    """What to play instead."""


@attrs.frozen(eq=False, slots=False)
class Report:
    """The turns that have been reviewed so far, and what to say of them."""

    MARKS: ClassVar[Mapping[str, str]] = {"inaccuracy": "?!", "mistake": "?", "blunder": "??"}
    """The sign of each grade that has one."""
    GRADE_NAMES: ClassVar[Mapping[str, str]] = {
        "good": trc("grade", "Good"),
        "inaccuracy": tr("Inaccuracy"),
        "mistake": tr("Mistake"),
        "blunder": tr("Blunder"),
    }
    """For a player to read."""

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
            return trn(
                "Reviewing: {done:,} of {count:,} turn.",
                "Reviewing: {done:,} of {count:,} turns.",
                self.total,
                done=len(self.review.turns),
            )
        if not self.total:
            return tr("No turn has been played yet.")
        return self.names.retold(wording.verdict(self.review))

    def judged(self, number: int) -> TurnReview | None:
        """A turn's review, if it has one yet."""
        return self.review.turns[number - 1] if 0 < number <= len(self.review.turns) else None

    def may_retry(self, number: int) -> bool:
        """Whether a turn is the reader's, and had a better move."""
        judged = self.judged(number)
        return bool(judged and judged.better and judged.turn.team in self.names.own)

    def label(self, number: int) -> str:
        """Such as `Turn 45: your blunder`. The turn must have been reviewed."""
        return self.names.retold(wording.label(number, self.review.turns[number - 1]))

    def explained(self, number: int) -> Hint | None:
        """What a turn's `remark` speaks of, to draw: its drawback, or else the better move."""
        judged = self.judged(number)
        return (judged.drawback or judged.better) if judged and judged.better else None

    def remark(self, number: int) -> str:
        """All that there is to say of a turn; nothing until it has been reviewed."""
        if (judged := self.judged(number)) is None:
            return ""
        if judged.turn.move is None:
            return as_sentence(self.label(number))
        heading = tr("{label}, {move}.", label=self.label(number), move=judged.turn.move)
        comment = self.comment(number)
        return joined([heading, comment.fault, comment.better])

    def comment(self, number: int) -> Comment:
        """The `remark` in parts, for a screen that already says whose turn it is."""
        if (judged := self.judged(number)) is None:
            return Comment()
        if not (better := judged.better):
            return Comment(wording.grading(judged))
        # One explanation at a time, so that the board can show all of it.
        why = "" if judged.drawback else self.names.retold(better.reason)
        instead = joined([tr("Better was {move}.", move=better.move), why])
        return Comment(wording.grading(judged), self.fault(judged), instead)

    def fault(self, judged: TurnReview) -> str:
        """What was wrong with a move, and its `cost`."""
        drawback = judged.drawback.reason if judged.drawback else ""
        return joined([self.cost(judged), self.names.retold(drawback)])

    def cost(self, judged: TurnReview) -> str:
        """What a move gave away; nothing if it is too little to name."""
        return self.names.retold(wording.cost(judged, in_chances=not self.review.note))

    @functools.cached_property
    def _own_errors(self) -> tuple[int, ...]:
        turns = self.review.turns
        return tuple(each for each in self.errors if turns[each - 1].turn.team in self.names.own)
