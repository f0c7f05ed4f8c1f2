"""Momentum: classic, with a shield for the leader that makes games end."""

from collections.abc import Sequence

import creator_core as cc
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


def _requirement(roll: int) -> str:
    return f"a {roll}" if roll == _HIGHEST_ROLL else f"a {roll} or more"


class Momentum(MeasuredVariant):
    """The team that is ahead shields the pawns on its own target."""

    id = "momentum"
    name = "Momentum"
    summary = "The leader's placed pawns are harder to capture, so games end."
    rules = (
        "A team's score is the number of its own target squares that it holds. The team that is "
        "ahead shields its pawns on those squares.",
        "A shield's strength is 1, plus the lead in points, plus 1 for every 20 turns played. To "
        "capture a shielded pawn, however near it is, roll that or more; above 6, it is safe. On "
        "turn 45, two points behind, you need a 5.",
        "RED's returning pawns take row 16 before row 15, so that the sides are mirror images.",
    )

    protected = _SHIELD

    def home_order(self, team: cc.Team) -> Sequence[cc.Square]:
        """The back row first, for both teams."""
        return _RED_HOME if team is cc.Team.RED else team.home

    def protection_reason(self, position: cc.Position, square: cc.Square) -> str:
        """The roll that would have done it."""
        roll = self.capture_roll(position, square)
        return f"shielded: you need a {roll}" if roll else "shielded: no roll is high enough"

    def marks(self, position: cc.Position) -> Sequence[cc.Mark]:
        """A shield on each of the leader's placed pawns, with the roll that breaks it."""
        if not (shield := _shield(position)):
            return ()
        leader, roll = shield
        label, text = "", "shielded against any roll"
        if roll <= _HIGHEST_ROLL:
            label, text = str(roll), f"shielded: capturing it takes {_requirement(roll)}"
        squares = cc.squares_of(position.held_mask(leader))
        return [cc.Mark(square, "shield", label, text) for square in squares]

    def notice(self, position: cc.Position) -> str:
        """Who is shielded, and against what."""
        if not (shield := _shield(position)):
            return "The scores are level, so nobody is shielded."
        leader, roll = shield
        if roll > _HIGHEST_ROLL:
            return f"{leader} leads: no roll can capture its shielded pawns."
        needs = f"{leader.opponent} needs {_requirement(roll)}"
        wait = _TURNS_PER_STEP - position.turn_count % _TURNS_PER_STEP
        hardening = "next turn" if wait == 1 else f"in {wait} turns"
        return f"{leader} leads: {needs} to capture a shielded pawn. Shields harden {hardening}."
