"""What a move does, in facts that can be checked on the board."""

from collections.abc import Iterable

import attrs

import creator_core as cc


@attrs.frozen
class Prospects:
    """What a team could do if it were to move now. A count is of the six rolls."""

    wins: int
    doubles: int
    """The rolls with which it could fill a square and capture a placed pawn in one move."""
    gains: int
    """The rolls with which it could gain on the other team."""
    gaps_in_reach: int
    """How many of its missing squares some roll would let it fill."""

    @classmethod
    def of(cls, variant: cc.Variant, position: cc.Position, team: cc.Team) -> "Prospects":
        """For `team`, whoever is to move."""
        position = position.replace(to_move=team)
        held, theirs = position.held_mask(team), position.held_mask(team.opponent)
        gaps = position.formation.target_mask(team) & ~held
        free = position.occupancy(team) & ~held
        doubles = gains = fillable = 0
        for moves in variant.moves_by_roll(position).values():
            reach = moves.reach(free)
            doubles += bool(reach & gaps & theirs)
            gains += bool(reach & (gaps | theirs) or moves.reach(held) & gaps & theirs)
            fillable |= reach & gaps
        wins = sum(bool(variant.winning_moves(position, roll)) for roll in cc.ROLLS)
        return cls(wins, doubles, gains, fillable.bit_count())


class Effect:
    """One legal move that does not end the game, from the mover's side."""

    def __init__(self, variant: cc.Variant, before: cc.Position, move: cc.Move) -> None:
        team, enemy = before.to_move, before.to_move.opponent
        after, landing = variant.apply(before, move), move.destination
        self.move, self.team, self.enemy = move, team, enemy

        self.captures = before.team_at(landing) is enemy
        self.knocks_off = bool(before.held_mask(enemy) & landing.mask)
        """Whether the captured pawn stood on its own target."""
        self.breaks_shield = self.captures and variant.capture_roll(before, landing) != 1
        self.was_placed = bool(before.held_mask(team) & move.origin.mask)
        self.is_placed = bool(after.held_mask(team) & landing.mask)
        self.fills = self.is_placed and not self.was_placed

        self.scores = after.score(team), after.score(enemy)
        self.lead = after.score(team) - after.score(enemy)
        self.lead_before = before.score(team) - before.score(enemy)
        self.takes_lead = self.lead_before <= 0 < self.lead
        self.is_shielded = any(
            variant.capture_roll(after, square) != 1
            for square in cc.squares_of(after.held_mask(team))
        )

        self.ours_before, self.theirs_before = (
            Prospects.of(variant, before, t) for t in (team, enemy)
        )
        self.ours, self.theirs = (Prospects.of(variant, after, t) for t in (team, enemy))
        self.exposure = sum(
            bool(moves.reach(after.occupancy(enemy)) & landing.mask)
            for moves in variant.moves_by_roll(after).values()
        )
        """The rolls with which the enemy can capture the pawn that moved."""

        aims = before.held_mask(team) | before.formation.target_mask(enemy)
        aims &= ~before.occupancy(enemy)
        self.victim_aimed_at = _in_line(landing, cc.squares_of(aims)) if self.captures else []
        """The placed pawns and the missing squares that the captured pawn had in range."""


def _in_line(origin: cc.Square, squares: Iterable[cc.Square]) -> list[cc.Square]:
    """Those that the highest roll would reach, nearest first."""
    moves = sorted((cc.Move(origin, square) for square in squares), key=lambda m: m.distance)
    return [m.destination for m in moves if m.is_straight and m.distance <= max(cc.ROLLS)]
