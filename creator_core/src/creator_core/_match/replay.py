"""Checking a record's turns against the rules."""

import itertools
import re
from collections.abc import Sequence

from creator_core._board.move import Move
from creator_core._board.position import Position
from creator_core._errors import CreatorError, RecordError
from creator_core._match.dice import checked_roll
from creator_core._match.match import Match
from creator_core._message import tr
from creator_core._rules.values import Outcome
from creator_core._rules.variant import Variant

_TURN_TEXT = re.compile(r"([0-9]{1,3})\s+(.+)")

_CONCESSIONS = ("resignation", "forfeit", "time")
"""With a draw by agreement, the endings that no position shows."""


class _RecordedDie:
    face = 0

    def roll(self) -> int:
        return checked_roll(self.face)


def replay(
    start: Position,
    variant: Variant,
    turns: Sequence[object],
    times: Sequence[float | None],
    pending_roll: int | None,
    outcome: Outcome | None,
) -> Match:
    """Play `turns` from `start`, or raise `RecordError` with the turn at fault."""
    die = _RecordedDie()
    match = Match.resume(start, variant, die)
    for number, (text, seconds) in enumerate(itertools.zip_longest(turns, times), 1):
        try:
            _replay_turn(match, die, text, seconds)
        except (CreatorError, ValueError) as error:
            raise _at_turn(number, error) from error
    if pending_roll is not None:
        try:
            die.face = pending_roll
            match.roll()
        except (CreatorError, ValueError) as error:
            raise _at_turn(len(turns) + 1, error) from error
    if outcome and not match.outcome:
        if outcome.winner and outcome.reason in _CONCESSIONS:
            match.resign(outcome.winner.opponent, outcome.reason)
        elif outcome == Outcome(None, "agreement"):
            match.agree_draw()
    if outcome != match.outcome:
        raise RecordError(
            tr(
                "after turn {turn} the rules say '{true}', but the record says '{claimed}'",
                turn=len(turns),
                true=match.outcome or tr("still playing"),
                claimed=outcome or tr("still playing"),
            )
        )
    return match


def _at_turn(number: int, error: Exception) -> RecordError:
    return RecordError(tr("turn {turn}: {reason}", turn=number, reason=str(error)))


def _replay_turn(match: Match, die: _RecordedDie, text: object, seconds: float | None) -> None:
    found = _TURN_TEXT.fullmatch(text.strip()) if isinstance(text, str) else None
    if not found:
        raise RecordError(
            tr("{text} is not a roll and a move, such as '4 e2-e6'", text=f"{text!r:.40}")
        )
    die.face = int(found[1])
    match.roll()
    passed = match.pending_roll is None
    if passed != (found[2].lower() == "pass"):
        raise RecordError("the roll allows no move" if passed else "a pass, with a move to make")
    if not passed:
        match.play(Move.parse(found[2]), seconds=seconds)
