"""What a move allows that the better one does not, so that a player sees why it was a mistake."""

from collections import Counter

import creator_core as cc
from creator_ai_advanced.analysis import Ratings
from creator_core import tr

# A reply that suits one roll of the six is seldom what made a move bad.
_LEAST_ROLLS = 2


def drawback_of(variant: cc.Variant, turn: cc.PlayedTurn, better: cc.Move) -> cc.Hint | None:
    """None where the move only missed something, which the better move's reason then tells."""
    if plain := cc.drawback_of(variant, turn, better):
        return plain
    instead = variant.apply(turn.before, better)
    if not turn.move or variant.outcome(turn.after) or variant.outcome(instead):
        return None
    return (
        None if turn.after.to_move is turn.team else _punishment(variant, turn, turn.move, instead)
    )


def _punishment(
    variant: cc.Variant, turn: cc.PlayedTurn, played: cc.Move, instead: cc.Position
) -> cc.Hint | None:
    """A capture or a fill that the better move rules out, and that the rival would choose."""
    side, rival = turn.team, turn.team.opponent
    allowed, otherwise = (cc.Prospects(variant, each, rival) for each in (turn.after, instead))
    captures = allowed.reach() & turn.after.occupancy(side)
    captures &= ~(otherwise.reach() & instead.occupancy(side))
    fills = allowed.reach() & allowed.missing & ~otherwise.reach()
    if not captures | fills:
        return None
    ratings = Ratings(variant, turn.after, cc.ROLLS)
    chosen = [move for roll in cc.ROLLS for move in ratings.at_a_glance(roll, 1)]
    replies = [
        move
        for move in chosen
        if move.destination.mask & (captures if _is_placed(turn, move) else captures | fills)
    ]
    for square, rolls in Counter(move.destination for move in replies).most_common(1):
        if rolls < _LEAST_ROLLS:
            break
        reply = next(move for move in replies if move.destination == square)
        if square.mask & captures:
            text = tr(
                "After it, {side} could capture the pawn on {square}.", side=rival, square=square
            )
            yours = tr("After it, you could capture the pawn on {square}.", square=square)
        else:
            text = tr("After it, {side} could fill {square}.", side=rival, square=square)
            yours = tr("After it, you could fill {square}.", square=square)
        return cc.Hint(played, text.or_to(rival, yours), squares=[square], rival=reply)
    return None


def _is_placed(turn: cc.PlayedTurn, reply: cc.Move) -> bool:
    """A pawn that is in its target already empties a square for each that it fills."""
    return bool(turn.after.held_mask(turn.team.opponent) & reply.origin.mask)
