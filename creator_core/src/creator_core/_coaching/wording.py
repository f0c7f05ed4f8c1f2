"""A review's sentences. Each speaks of teams, and has yet to be retold to its reader."""

import math

from creator_core._board.team import BLUE, RED, Team
from creator_core._message import Message, joined, tr, trn
from creator_core._table.analysis import Review, TurnReview

_ALIKE = 0.1
# An estimate stops short of 0% and of 100%, so with its loss it may pass a certain win by this.
_SLACK = 0.015

_LABELS = {
    None: (tr("Turn {number}: {side}'s pass"), tr("Turn {number}: your pass")),
    "good": (tr("Turn {number}: {side}'s good move"), tr("Turn {number}: your good move")),
    "inaccuracy": (tr("Turn {number}: {side}'s inaccuracy"), tr("Turn {number}: your inaccuracy")),
    "mistake": (tr("Turn {number}: {side}'s mistake"), tr("Turn {number}: your mistake")),
    "blunder": (tr("Turn {number}: {side}'s blunder"), tr("Turn {number}: your blunder")),
}
# Each says what its word and its sign mean, since a player meets them here first.
_GRADINGS = {
    "good": tr("{move} was a good move."),
    "inaccuracy": tr("{move} was an inaccuracy (?!): a small mistake."),
    "mistake": tr("{move} was a mistake (?)."),
    "blunder": tr("{move} was a blunder (??): a big mistake."),
}


def grading(judged: TurnReview) -> str:
    """A move and its grade; nothing for a pass."""
    move, grade = judged.turn.move, judged.grade
    return _GRADINGS[grade].with_values({"move": move}) if move and grade else ""


def label(number: int, judged: TurnReview) -> Message:
    """Whose turn it was, and its grade."""
    side = judged.turn.team
    theirs, yours = (
        each.with_values({"number": number, "side": side}) for each in _LABELS[judged.grade]
    )
    return theirs.or_to(side, yours)


def cost(judged: TurnReview, *, in_chances: bool) -> str:
    """What a move gave away; nothing if it is too little to name."""
    if judged.wasted:
        turns = max(round(judged.wasted), 1)
        return trn("It wasted about {count} turn.", "It wasted about {count} turns.", turns)
    if not (points := round(100 * judged.loss)):
        return ""
    if not in_chances:
        return trn(
            "It lost {count} point of advantage, on a scale of 0 to 100.",
            "It lost {count} points of advantage, on a scale of 0 to 100.",
            points,
        )
    side, after = judged.turn.team, judged.chance
    if after is None or after + judged.loss > 1 + _SLACK:
        return trn(
            "In 100 games, it would cost about {count} win.",
            "In 100 games, it would cost about {count} wins.",
            points,
        )
    fall = {"before": min(after + judged.loss, 1), "after": after}
    return tr(
        "It cut {side}'s chance of winning from {before:.0%} to {after:.0%}.", side=side, **fall
    ).or_to(side, tr("It cut your chance of winning from {before:.0%} to {after:.0%}.", **fall))


def verdict(review: Review) -> Message:
    """Luck against skill. An analyst that gives no figure has not found the sides equal."""
    blue, red = map(review.side, Team)
    luck, skill = round(100 * (blue.luck - red.luck)), round(100 * (red.loss - blue.loss))
    dice = _dice(luck) if any(each.luck for each in review.turns) else ""
    play = _play(skill) if any(each.loss for each in review.turns) else ""
    if not (dice or play):
        return tr("Every turn has been reviewed.")
    return joined(
        [dice, play, _weightier(luck, skill) if dice and play and (luck or skill) else ""]
    )


def _dice(blue_lead: int) -> Message:
    if not blue_lead:
        return tr("The dice favoured neither side.")
    side = BLUE if blue_lead > 0 else RED
    return tr("{side} had the luckier rolls.", side=side).or_to(
        side, tr("You had the luckier rolls.")
    )


def _play(blue_lead: int) -> Message:
    if not blue_lead:
        return tr("Both sides played equally well.")
    side = BLUE if blue_lead > 0 else RED
    return tr("{side} played better.", side=side).or_to(side, tr("You played better."))


def _weightier(luck: int, skill: int) -> Message:
    if math.isclose(abs(luck), abs(skill), rel_tol=_ALIKE):
        return tr("Luck and skill counted about the same.")
    if abs(luck) > abs(skill):
        return tr("Luck counted for more than skill.")
    return tr("Skill counted for more than luck.")
