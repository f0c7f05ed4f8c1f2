"""Momentum: classic, with a shield for the leader that makes games end."""

import functools
from collections.abc import Sequence

import creator_core as cc
from creator_core import tr, trn
from creator_variants_builtin.measured import MeasuredVariant

_TURNS_PER_STEP = 20
_SHIELD = cc.Shield(per_point=1, turns_per_step=_TURNS_PER_STEP, leader_only=True)
_HIGHEST_ROLL = max(cc.ROLLS)
_LEVEL = tr("The scores are level, so nobody is shielded.")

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
def _lead(leader: cc.Team, roll: int, wait: int) -> str:
    """Who leads, the roll that breaks its shield, and in how many turns that hardens."""
    if roll > _HIGHEST_ROLL:
        said = tr("{leader} leads: no roll can capture its shielded pawns.", leader=leader)
        return said.or_to(leader, tr("You lead: no roll can capture your shielded pawns."))
    facts = {"leader": leader, "other": leader.opponent, "roll": roll}
    if roll == _HIGHEST_ROLL:
        said = tr("{leader} leads: {other} needs a 6 to capture a shielded pawn.", **facts)
        ahead = tr("You lead: {other} needs a 6 to capture a shielded pawn.", **facts)
        behind = tr("{leader} leads: you need a 6 to capture a shielded pawn.", **facts)
    else:
        said = tr(
            "{leader} leads: {other} needs a {roll} or more to capture a shielded pawn.", **facts
        )
        ahead = tr("You lead: {other} needs a {roll} or more to capture a shielded pawn.", **facts)
        behind = tr(
            "{leader} leads: you need a {roll} or more to capture a shielded pawn.", **facts
        )
    hardening = tr("Shields harden next turn.")
    if wait > 1:
        hardening = trn("Shields harden in {count} turn.", "Shields harden in {count} turns.", wait)
    return cc.joined([said.or_to(leader, ahead).or_to(leader.opponent, behind), hardening])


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
        """Who is shielded, and against what."""
        if not (shield := _shield(position)):
            return _LEVEL
        leader, roll = shield
        wait = _TURNS_PER_STEP - position.turn_count % _TURNS_PER_STEP
        return _lead(leader, min(roll, _HIGHEST_ROLL + 1), wait)
