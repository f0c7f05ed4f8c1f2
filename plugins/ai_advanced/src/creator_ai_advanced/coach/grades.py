"""A move's grade: by the chance that it loses or, in a lopsided match, the turns that it wastes."""

import bisect
from collections.abc import Sequence
from typing import NamedTuple

import creator_core as cc
from creator_ai_advanced.analysis import Rated
from creator_ai_advanced.coach.race import lead_in_turns
from creator_core.arrays import Kernel

# Where each grade after "good" starts.
_FROM_LOSS = (0.03, 0.07, 0.15)
_FROM_TURNS = (0.5, 2.0, 4.0)
_OPEN_FROM, _OPEN_TO = 0.05, 0.95


class Grade(NamedTuple):
    """The fields of a `cc.TurnReview` that say how good its move was."""

    name: str
    better: cc.Move | None
    wasted: float = 0.0


def is_lopsided(chance: float) -> bool:
    """Whether a chance is so near its end that moves hardly change it."""
    return not _OPEN_FROM <= chance <= _OPEN_TO


def grade(variant: cc.Variant, turn: cc.PlayedTurn, played: Rated, rated: Sequence[Rated]) -> Grade:
    """Of the move `played`, among the `rated` moves of its roll, which are best first."""
    step = bisect.bisect_right(_FROM_LOSS, rated[0].chance - played.chance)
    wins = variant.winning_moves(turn.before, turn.roll)
    if turn.move in wins:
        return Grade(cc.GRADES[0], None)
    if is_lopsided(rated[0].chance) and is_lopsided(played.chance) and not wins:
        wasted, quickest = _waste(variant, turn, played, rated)
        if (by_turns := bisect.bisect_right(_FROM_TURNS, wasted)) > step:
            return Grade(cc.GRADES[by_turns], quickest, wasted)
    if wins:  # However far ahead, a missed win is a slip.
        return Grade(cc.GRADES[max(step, 1)], wins[0])
    return Grade(cc.GRADES[step], rated[0].move if step else None)


def _waste(
    variant: cc.Variant, turn: cc.PlayedTurn, played: Rated, rated: Sequence[Rated]
) -> tuple[float, cc.Move | None]:
    """The race ignores the fight, so only a move that the search also prefers can do better."""
    kernel = Kernel(variant)
    leads = {
        each.move: lead_in_turns(kernel, variant.apply(turn.before, each.move), turn.team)
        for each in rated
        if each.move and each.worth > played.worth
    }
    if not leads:
        return 0.0, None
    quickest = max(leads, key=leads.__getitem__)
    return leads[quickest] - lead_in_turns(kernel, turn.after, turn.team), quickest
