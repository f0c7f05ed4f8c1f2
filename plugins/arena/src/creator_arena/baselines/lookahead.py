"""What a move is worth to the Advanced baseline."""

from typing import NamedTuple

import creator_core as cc
from creator_arena.baselines.distances import LANES, field_to, field_to_square, indexes, lanes_of
from creator_arena.baselines.replies import Replies, StraightReplies

PER_SQUARE = 1.5
_PER_POINT = 200
_LOST = -10000
_INFINITY = float("inf")


class Forecast(NamedTuple):
    """The opponent's best replies on one board."""

    value: float
    """The mean over the rolls of the lowest evaluation."""
    goals: list[int]
    """For each roll that does not lose, the mask of our unheld target squares after the reply."""
    forced: int
    """The mask of the squares that some best reply has to land on."""


class LookAhead:
    """Evaluates the boards one move away from a position."""

    def __init__(self, position: cc.Position, variant: cc.Variant) -> None:
        team, formation = position.to_move, position.formation
        self.own, self.enemies = position.occupancy(team), position.occupancy(team.opponent)
        self.target = formation.target_mask(team)
        self.has_bounds = StraightReplies.suits(variant)
        """Whether a board is never worth less with one of our off-target pawns lifted from it."""
        self._their_target = formation.target_mask(team.opponent)
        self._needed = variant.score_to_win(formation)
        self._replies = (StraightReplies if self.has_bounds else Replies)(position, variant)
        self._strays = lanes_of(self.own & ~self.target)

    def value(self, origin: int, destination: int) -> float:
        """The worth, without noise, of a move that does not win."""
        landing, strays = 1 << destination, self._strays
        if not self.target >> origin & 1:
            strays ^= LANES[origin]
        if not self.target & landing:
            strays |= LANES[destination]
        return self._forecast(self.own ^ 1 << origin | landing, self.enemies & ~landing, strays)[0]

    def standing(self, lifted: int = 0) -> Forecast:
        """The forecast if we made no move, without the placed pawns in the mask `lifted`."""
        return self._forecast(self.own ^ lifted, self.enemies, self._strays)

    def _forecast(self, own: int, enemies: int, strays: int) -> Forecast:
        held = own & self.target
        unheld = self.target ^ held
        their_score = (enemies & self._their_target).bit_count()
        field = field_to(unheld) & strays
        walk = PER_SQUARE * field.bit_count()
        lead = _PER_POINT * (held.bit_count() - their_score)
        nearly_lost = their_score + 1 >= self._needed
        walks_after_losing: dict[int, float] = {}
        total, goals, forced, empty = 0.0, [], 0, ~own
        for landings in self._replies.by_roll(own, enemies):
            if nearly_lost and landings[0][1]:
                total += _LOST
                continue
            lowest, where = _INFINITY, 0
            for gain, squares in landings:
                points = lead - _PER_POINT * gain
                if points - walk < lowest:
                    if quiet := squares & empty:
                        lowest, where = points - walk, quiet
                    elif victims := squares & ~held:
                        # Taking a stray only shortens our walk, so a quiet landing comes first.
                        for at in indexes(victims):
                            value = points - walk + PER_SQUARE * (field & LANES[at]).bit_count()
                            if value < lowest:
                                lowest, where = value, 1 << at
                points -= _PER_POINT
                if points - walk >= lowest:
                    break
                victims = squares & held
                while victims:
                    at = victims.bit_length() - 1
                    victims ^= 1 << at
                    if at not in walks_after_losing:
                        shorter = field & field_to_square(at)
                        walks_after_losing[at] = PER_SQUARE * shorter.bit_count()
                    if (value := points - walks_after_losing[at]) < lowest:
                        lowest, where = value, 1 << at
            # With no reply the turn passes, and the board stays as it is.
            total += lowest if where else lead - walk
            goals.append(unheld | where & held)
            if where.bit_count() == 1:
                forced |= where
        return Forecast(total / len(cc.ROLLS), goals, forced)
