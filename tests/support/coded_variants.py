"""Variants that each change a rule in another way, as a plugin's might."""

import attrs

import creator_core as cc
from creator_variants_builtin.momentum import Momentum


class Fortress(cc.Variant):
    protected = cc.Shield(strength=6)


class Strider(Momentum):
    def distances(self, roll):
        return (roll + 3, 1, 20) if roll > 1 else ()

    def home_order(self, team):
        return cc.SQUARES[118:121] if team is cc.Team.BLUE else ()

    def score_to_win(self, formation):
        return min(3, formation.cell_count)


class Sanctuary(Momentum):
    def protected(self, position, roll):
        at_home = position.occupancy(position.to_move.opponent) & cc.mask_of(cc.Team.RED.home)
        return Momentum.protected(self, position, min(roll + 1, 6)) | at_home


class Knights(Momentum):
    name = "Knights"

    def legal_moves(self, position, roll):
        if roll > 1:
            return super().legal_moves(position, roll)
        pawns = position.pawns(position.to_move)
        leaps = [cc.Move(p, cc.Square(p.row ^ 2, p.col ^ 1)) for p in pawns]
        return [move for move in leaps if not position.team_at(move.destination)]


@attrs.frozen
class Travelled(cc.Position):
    travelled: int = 0


class Counted(Momentum):
    """Positions carry a number of their own, and a capture earns another turn."""

    def apply(self, position, move):
        after = super().apply(position, move)
        if position.team_at(move.destination):
            after = after.replace(to_move=position.to_move)
        travelled = getattr(position, "travelled", 0) + move.distance
        return Travelled(*attrs.astuple(after, recurse=False), travelled)


class Reroll(Strider):
    def pass_turn(self, position):
        return position.replace(turn_count=position.turn_count + 1)


class FirstBlood(Momentum):
    def outcome(self, position):
        losers = [team for team in cc.Team if position.captures_suffered(team) > 2]
        return cc.Outcome(losers[0].opponent, "captures") if losers else super().outcome(position)


DECLARED = [Fortress, Strider]
CODED = {
    Sanctuary: {"protected"},
    Knights: {"legal_moves"},
    Counted: {"apply"},
    Reroll: {"pass_turn"},
    FirstBlood: {"outcome"},
}
