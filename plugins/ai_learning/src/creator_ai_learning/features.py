"""A position as numbers, seen by the side that has just moved."""

import math
from typing import NamedTuple

import creator_core as cc
from creator_ai_learning.habits import ORDINARY, Habits
from creator_ai_learning.reach import best_case, chance, mean_count, reach_under, spread, stack

_LONG_GAME = 100
_DECISIVE_LEAD = 4


class Prospects(NamedTuple):
    """What one side could do with its next roll."""

    fill: float
    """The chance that a free pawn can land on a missing square."""
    strike: float
    """The chance that a free pawn can capture a placed one."""
    swing: float
    """The chance of both in one move."""
    win: float
    openings: float
    """The missing squares within reach."""
    targets: float
    """The placed enemy pawns within reach."""
    loose: float
    """The chance of a strike that no free pawn could answer."""
    cover: float
    """Its own placed pawns that a free pawn could avenge."""
    supply: float
    """Its free pawns within a move of a missing square."""
    support: float
    """Its free pawns within a move of either target."""
    shield: float
    """The chance that the enemy's roll is too low to capture its placed pawns."""


FEATURES = (
    "tempo",
    "lead",
    "late_lead",
    "closing_lead",
    "ahead",
    "capturer",
    "contester",
    *(f"own_{name}" for name in Prospects._fields),
    *(f"their_{name}" for name in Prospects._fields),
)

# Before any game: get ahead, bring pawns up, and take more care against an aggressive player.
_INSTINCT = {
    "lead": 0.5,
    "own_fill": 0.15,
    "own_openings": 0.1,
    "own_supply": 0.05,
    "their_fill": -0.15,
    "capturer": -0.1,
    "contester": 0.1,
}
FIRST_WEIGHTS = tuple(_INSTINCT.get(name, 0.0) for name in FEATURES)


class Surveyor:
    """Measures the positions of one match."""

    def __init__(self, variant: cc.Variant, formation: cc.Formation) -> None:
        self.reach = reach_under(variant)
        self._variant = variant
        self._needed = variant.score_to_win(formation)
        self._targets = {team: formation.target_mask(team) for team in cc.Team}
        blue, red = self._targets.values()
        self._surroundings = self.reach.from_mask(blue | red)

    def features(self, position: cc.Position, team: cc.Team, opponent: Habits) -> list[float]:
        """The values of `FEATURES` for `team`, against a player with the habits `opponent`."""
        enemy = team.opponent
        own_barred, their_barred = self._barred(position, team), self._barred(position, enemy)
        own = self._prospects(position, team, own_barred, their_barred)
        theirs = self._prospects(position, enemy, their_barred, own_barred)
        score, their_score = position.score(team), position.score(enemy)
        lead = score - their_score
        bounded = _DECISIVE_LEAD * math.tanh(lead / _DECISIVE_LEAD)
        to_go = max(1, self._needed - max(score, their_score))
        return [
            1.0,
            lead,
            bounded * min(1.0, position.turn_count / _LONG_GAME),
            bounded / math.sqrt(to_go),
            (lead > 0) - (lead < 0),
            (opponent.captures - ORDINARY.captures) * theirs.targets,
            (opponent.contests - ORDINARY.contests) * own.cover,
            *own,
            *theirs,
        ]

    def _barred(self, position: cc.Position, team: cc.Team) -> int:
        """The stack of the pawns that `team` could not capture, were it to move."""
        if position.to_move is not team:
            position = position.replace(to_move=team)
        return stack([self._variant.protected(position, roll) for roll in cc.ROLLS])

    def _prospects(
        self, position: cc.Position, team: cc.Team, barred: int, shielded: int
    ) -> Prospects:
        enemy, reach = team.opponent, self.reach.from_mask
        pawns, enemies = position.occupancy(team), position.occupancy(enemy)
        held, enemy_held = pawns & self._targets[team], enemies & self._targets[enemy]
        missing, free = self._targets[team] ^ held, pawns ^ held
        landings = reach(free) & ~barred
        fills, strikes = landings & spread(missing), landings & spread(enemy_held)
        free_layers, held_layers, fill = spread(free), spread(held), chance(fills)
        # Square roots, since a second option adds more than a tenth.
        return Prospects(
            fill=fill,
            strike=chance(strikes),
            swing=chance(fills & strikes),
            win=fill if held.bit_count() + 1 >= self._needed else 0.0,
            openings=math.sqrt(mean_count(fills)),
            targets=math.sqrt(mean_count(strikes)),
            loose=chance(strikes & ~spread(best_case(reach(enemies ^ enemy_held)))),
            cover=math.sqrt(mean_count(landings & held_layers)),
            supply=math.sqrt(mean_count(reach(missing) & free_layers)),
            support=math.sqrt(mean_count(self._surroundings & free_layers)),
            shield=chance(shielded & held_layers),
        )
