"""Momentum: classic, with a shield for the leader that makes games end."""

import functools
from collections.abc import Sequence

import creator_core as cc
from creator_core import tr
from creator_variants_builtin.measured import MeasuredVariant

_TURNS_PER_STEP = 20
_SHIELD = cc.Shield(per_point=1, turns_per_step=_TURNS_PER_STEP, leader_only=True)
_HIGHEST_ROLL = max(cc.ROLLS)

# The exact mirror image of BLUE's order; in classic, RED fills its front row first.
_RED_HOME = tuple(square.mirrored() for square in cc.Team.BLUE.home)


def _shield(position: cc.Position) -> tuple[cc.Team, int] | None:
    """The team that is ahead, and the roll that breaks its shield; None with level scores."""
    lead = position.score(cc.Team.BLUE) - position.score(cc.Team.RED)
    if not lead:
        return None
    leader = cc.Team.BLUE if lead > 0 else cc.Team.RED
    return leader, _SHIELD.least_roll(abs(lead), position.turn_count)


@functools.cache
def _badge(roll: int) -> tuple[str, str]:
    """A shield's label and its description."""
    if roll > _HIGHEST_ROLL:
        return "", tr("shielded against any roll")
    if roll == _HIGHEST_ROLL:
        return str(roll), tr("shielded: capturing it takes a 6")
    return str(roll), tr("shielded: capturing it takes a {roll} or more", roll=roll)


@functools.cache
def _lead(leader: cc.Team, roll: int) -> str:
    """Who has shields and why, and the roll that breaks them."""
    why = tr("{leader} is ahead, and so gets shields.", leader=leader)
    why = why.or_to(leader, tr("You are ahead, so you get shields."))
    if roll > _HIGHEST_ROLL:
        return cc.joined([why, tr("No roll can capture a pawn with a shield now.")])
    other = leader.opponent
    how = tr(
        "To capture a pawn with a shield, {other} must roll at least {roll}.",
        other=other,
        roll=roll,
    )
    own = tr("To capture a pawn with a shield, you must roll at least {roll}.", roll=roll)
    return cc.joined([why, how.or_to(other, own)])


class Momentum(MeasuredVariant):
    """The team that is ahead shields the pawns on its own target."""

    id = "momentum"
    name = tr("Momentum")
    summary = tr("The leader's placed pawns are harder to capture, so games end.")
    rules = (
        tr(
            "A team's score is the number of its own target squares that it holds. The team that "
            "is ahead shields its pawns on those squares."
        ),
        tr(
            "A shield's strength is 1, plus the lead in points, plus 1 for every 20 turns played. "
            "To capture a shielded pawn, however near it is, roll that or more; above 6, it is "
            "safe. On turn 45, two points behind, you need a 5."
        ),
        tr("RED's returning pawns take row 16 before row 15, so that the sides are mirror images."),
    )

    protected = _SHIELD

    def home_order(self, team: cc.Team) -> Sequence[cc.Square]:
        """The back row first, for both teams."""
        return _RED_HOME if team is cc.Team.RED else team.home

    def protection_reason(self, position: cc.Position, square: cc.Square) -> str:
        """The roll that would have done it."""
        roll = self.capture_roll(position, square)
        return (
            tr("shielded: you need a {roll}", roll=roll)
            if roll
            else tr("shielded: no roll is high enough")
        )

    def marks(self, position: cc.Position) -> Sequence[cc.Mark]:
        """A shield on each of the leader's placed pawns, with the roll that breaks it."""
        if not (shield := _shield(position)):
            return ()
        leader, roll = shield
        label, text = _badge(min(roll, _HIGHEST_ROLL + 1))
        squares = cc.squares_of(position.held_mask(leader))
        return [cc.Mark(square, "shield", label, text) for square in squares]

    def notice(self, position: cc.Position) -> str:
        """Who is shielded, and against what; nothing while the scores are level."""
        if not (shield := _shield(position)):
            return ""
        leader, roll = shield
        return _lead(leader, min(roll, _HIGHEST_ROLL + 1))
