"""What a move does, in facts that can be checked on the board."""

import creator_core as cc


class Effect:
    """One legal move, from the mover's side."""

    def __init__(self, variant: cc.Variant, before: cc.Position, move: cc.Move) -> None:
        team, enemy = before.to_move, before.to_move.opponent
        after, landing = variant.apply(before, move), move.destination
        outcome = variant.outcome(after)
        self.move, self.wins = move, bool(outcome and outcome.winner is team)

        self.captures = before.team_at(landing) is enemy
        self.knocks_off = bool(before.held_mask(enemy) & landing.mask)
        """Whether the captured pawn stood on its own target."""
        self.breaks_shield = self.captures and variant.capture_roll(before, landing) != 1
        self.fills = after.score(team) > before.score(team)
        was_ahead = before.score(team) > before.score(enemy)
        self.takes_lead = not was_ahead and after.score(team) > after.score(enemy)

        self.blocks = winning_rolls(variant, after, enemy) < winning_rolls(variant, before, enemy)
        self.threatens = winning_rolls(variant, after, team) > winning_rolls(variant, before, team)
        self.is_exposed = bool(cc.Prospects(variant, after, enemy).reach() & landing.mask)
        """Whether the enemy can capture the pawn that moved."""

        aims = before.held_mask(team) | before.formation.target_mask(enemy)
        lines = (cc.Move(landing, aim) for aim in cc.squares_of(aims & ~before.occupancy(enemy)))
        self.removes_attacker = self.captures and any(
            line.is_straight and line.distance <= max(cc.ROLLS) for line in lines
        )
        """Whether the captured pawn had a placed pawn or a missing square in range."""


def winning_rolls(variant: cc.Variant, position: cc.Position, team: cc.Team) -> int:
    """With how many rolls `team` would win, if it were to move."""
    return len(cc.Prospects(variant, position, team).wins)
