"""What a move allows that the better one does not, so that a player sees why it was a mistake."""

from collections import Counter

import attrs

import creator_core as cc
from creator_ai_advanced.analysis import Ratings

# A reply that suits one roll of the six is seldom what made a move bad.
_LEAST_ROLLS = 2


def drawback_of(variant: cc.Variant, turn: cc.PlayedTurn, better: cc.Move) -> cc.Hint | None:
    """None where the move only missed something, which the better move's reason then tells."""
    return cc.drawback_of(variant, turn, better) or _punishment(variant, turn, better)


def _punishment(variant: cc.Variant, turn: cc.PlayedTurn, better: cc.Move) -> cc.Hint | None:
    """A capture or a fill that the better move rules out, and that the rival would choose."""
    pawns, placed = turn.after.occupancy(turn.team), turn.after.held_mask(turn.team.opponent)
    allowed = {each.squares[0]: each for each in cc.punishments(variant, turn, better, pawns)}
    if not allowed:
        return None
    ratings = Ratings(variant, turn.after, cc.ROLLS)
    chosen = [move for roll in cc.ROLLS for move in ratings.at_a_glance(roll, 1)]
    # A pawn that is in its target already empties a square for each that it fills.
    gains = [move for move in chosen if move.destination.mask & pawns or move.origin.mask & ~placed]
    replies = [move for move in gains if move.destination in allowed]
    for square, rolls in Counter(move.destination for move in replies).most_common(1):
        if rolls >= _LEAST_ROLLS:
            reply = next(move for move in replies if move.destination == square)
            return attrs.evolve(allowed[square], rival=reply)
    return None
