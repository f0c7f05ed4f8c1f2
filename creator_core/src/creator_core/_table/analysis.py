"""What an analyst is asked, and what it answers."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Protocol

import attrs
from attrs.validators import deep_iterable, ge, in_, instance_of, le, optional

from creator_core._board.move import Move
from creator_core._board.position import Position
from creator_core._board.square import Square
from creator_core._board.team import BLUE, RED, Team
from creator_core._match.played_turn import PlayedTurn
from creator_core._message import joined, tr
from creator_core._rules.values import Outcome
from creator_core._rules.variant import Variant
from creator_core._table.agent import Turn

GRADES = ("good", "inaccuracy", "mistake", "blunder")

_SHARE = attrs.validators.and_(ge(0.0), le(1.0))
_SQUARES = deep_iterable(instance_of(Square))


def _each_once(squares: Iterable[Square]) -> tuple[Square, ...]:
    return tuple(dict.fromkeys(squares))


def _plain_float(value: float | None) -> float | None:
    # A numpy number would make the host import numpy to read the answer.
    return None if value is None else float(value)


@attrs.frozen(eq=False)
class Question:
    """A match up to some moment. It holds the rolls made so far, and never the dice."""

    position: Position
    variant: Variant
    roll: int | None = None
    """The roll that waits for its move; None before the roll."""
    outcome: Outcome | None = None
    history: Sequence[PlayedTurn] = ()


@attrs.frozen
class Hint:
    """A move to play, and why, in a sentence."""

    move: Move = attrs.field(validator=instance_of(Move))
    reason: str = attrs.field(validator=instance_of(str))
    squares: tuple[Square, ...] = attrs.field(
        default=(), kw_only=True, converter=_each_once, validator=_SQUARES
    )
    """Those that the reason speaks of, which are ringed on the board."""
    rival: Move | None = attrs.field(
        default=None, kw_only=True, validator=optional(instance_of(Move))
    )
    """The other side's move that the reason speaks of, which is drawn as a hollow arrow."""

    def describe(self) -> str:
        """The move and its reason, as a player is told them."""
        origin, destination = self.move.origin, self.move.destination
        move = tr("Hint: move {origin} to {destination}.", origin=origin, destination=destination)
        return joined([move, self.reason])


@attrs.frozen
class Candidate:
    """A move as an analyst rates it, for the side that would play it."""

    move: Move = attrs.field(validator=instance_of(Move))
    reason: str = attrs.field(validator=instance_of(str))
    chance: float | None = attrs.field(
        default=None, converter=_plain_float, validator=optional(_SHARE)
    )
    """The chance of winning after it; None where the analyst gives none."""
    squares: tuple[Square, ...] = attrs.field(
        default=(), kw_only=True, converter=_each_once, validator=_SQUARES
    )
    rival: Move | None = attrs.field(
        default=None, kw_only=True, validator=optional(instance_of(Move))
    )
    """Both as a `Hint` has them."""


@attrs.frozen
class Chances:
    """Each side's chance of winning, from 0 to 1; or a sentence in their place."""

    blue: float | None = attrs.field(
        default=None, converter=_plain_float, validator=optional(_SHARE)
    )
    red: float | None = attrs.field(
        default=None, converter=_plain_float, validator=optional(_SHARE)
    )
    sentence: str = attrs.field(default="", validator=instance_of(str))

    def __attrs_post_init__(self) -> None:
        if not (self.blue is None) == (self.red is None) == bool(self.sentence):
            raise ValueError("Chances takes both sides' chances, or else a sentence")

    def of(self, team: Team) -> float | None:
        """The chance that `team` wins; None if there is only the sentence."""
        return self.blue if team == BLUE else self.red

    def describe(self) -> str:
        """A whole sentence, which says what the figures are."""
        return self.sentence or tr("Chances of winning: {chances}.", chances=str(self))

    def __str__(self) -> str:
        return self.sentence or tr(
            "{side} {chance:.0%}, {rival} {rival_chance:.0%}",
            side=BLUE,
            chance=self.blue,
            rival=RED,
            rival_chance=self.red,
        )


@attrs.frozen
class Analysis:
    """A position, and what to play in it."""

    chances: Chances
    candidates: tuple[Candidate, ...] = ()
    """Best first. There is none before the roll, for a pass, or after the end."""


@attrs.frozen
class TurnReview:
    """One turn, judged for the side that played it. Amounts are of winning chance, 0 to 1."""

    turn: PlayedTurn = attrs.field(validator=instance_of(PlayedTurn))
    grade: str | None = attrs.field(validator=optional(in_(GRADES)))
    """One of `GRADES`; None for a pass."""
    loss: float = attrs.field(default=0.0, converter=float, validator=_SHARE)
    """What the move gave away against the best one."""
    luck: float = attrs.field(default=0.0, converter=float, validator=[ge(-1.0), le(1.0)])
    """What the roll was worth, less the mean of the six rolls."""
    better: Hint | None = attrs.field(default=None, validator=optional(instance_of(Hint)))
    """What to play instead; None if the move was good."""
    chance: float | None = attrs.field(
        default=None, converter=_plain_float, validator=optional(_SHARE)
    )
    """The chance of winning after the turn; None where the analyst gives none."""
    wasted: float = attrs.field(default=0.0, converter=float, validator=ge(0.0))
    """The turns that the move threw away, where the grade is for those and not for `loss`."""
    drawback: Hint | None = attrs.field(
        default=None, kw_only=True, validator=optional(instance_of(Hint))
    )
    """The move played, with what was wrong with it; its `rival` is the reply that punishes it."""


@attrs.frozen
class SideReview:
    """One side's totals. `loss` measures its skill, and `luck` its dice."""

    grades: tuple[tuple[str, int], ...]
    """Each of `GRADES`, with how many moves earned it."""
    loss: float
    luck: float

    @property
    def moves(self) -> int:
        """How many moves were graded."""
        return sum(count for _, count in self.grades)


@attrs.frozen
class Review:
    """Every turn of a match, judged."""

    turns: tuple[TurnReview, ...]
    note: str = ""
    """The sentence that stands in place of chances in this match, if one does."""

    def side(self, team: Team) -> SideReview:
        """The totals of `team`."""
        own = [each for each in self.turns if each.turn.team == team]
        grades = tuple((grade, sum(each.grade == grade for each in own)) for grade in GRADES)
        return SideReview(grades, sum(each.loss for each in own), sum(each.luck for each in own))


class Analyst(Protocol):
    """Advises players. It may be created anew for any question, so it should keep no state.

    It may also have `rank(turn, include) -> Sequence[Candidate]`: its best few moves, which should
    really differ, and the moves in `include`; best first. Without that, its hint stands alone.
    """

    def hint(self, turn: Turn) -> Hint:
        """One of `turn.moves`, with the reason."""

    def chances(self, question: Question) -> Chances:
        """How the match stands. Not asked once it is over."""

    def review_turn(self, turn: PlayedTurn, variant: Variant) -> TurnReview:
        """How good one turn's roll and move were."""
