"""What a move allows that the better one does not, so that a player sees why it was a mistake."""

from collections import Counter

import creator_core as cc
from creator_ai_advanced.analysis import Ratings
from creator_ai_advanced.coach.prospects import Prospects
from creator_ai_advanced.coach.reasons import Fact
from creator_core import tr

# A reply that suits one roll of the six is seldom what made a move bad.
_LEAST_ROLLS = 2


def drawback_of(variant: cc.Variant, turn: cc.PlayedTurn, better: cc.Move) -> cc.Hint | None:
    """None where the move only missed something, which the better move's reason then tells."""
    instead, rival = variant.apply(turn.before, better), turn.team.opponent
    if not turn.move or variant.outcome(turn.after) or variant.outcome(instead):
        return None
    allowed, otherwise = (Prospects(variant, each, rival) for each in (turn.after, instead))
    fact = _defeat(rival, allowed, otherwise) or _retreat(turn, instead)
    if not fact and turn.after.to_move is rival:
        fact = _punishment(variant, turn, instead, allowed, otherwise)
    return cc.Hint(turn.move, fact.text, squares=fact.squares, rival=fact.rival) if fact else None


def _defeat(rival: cc.Team, allowed: Prospects, otherwise: Prospects) -> Fact | None:
    if len(allowed.wins) <= len(otherwise.wins):
        return None
    reply = allowed.wins[min(allowed.wins.keys() - otherwise.wins.keys())]
    text = tr("After it, {side} could win at once.", side=rival)
    yours = tr("After it, you could win at once.")
    return Fact(text.or_to(rival, yours), (reply.destination,), reply)


def _retreat(turn: cc.PlayedTurn, instead: cc.Position) -> Fact | None:
    side = turn.team
    if not (turn.move and turn.after.score(side) < turn.before.score(side) <= instead.score(side)):
        return None
    text = tr("It gave up a square of {side}'s target.", side=side)
    return Fact(text.or_to(side, tr("It gave up a square of your target.")), (turn.move.origin,))


def _punishment(
    variant: cc.Variant,
    turn: cc.PlayedTurn,
    instead: cc.Position,
    allowed: Prospects,
    otherwise: Prospects,
) -> Fact | None:
    """A capture or a fill that the better move rules out, and that the rival would choose."""
    side, rival = turn.team, turn.team.opponent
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
        return Fact(text.or_to(rival, yours), (square,), reply)
    return None


def _is_placed(turn: cc.PlayedTurn, reply: cc.Move) -> bool:
    """A pawn that is in its target already empties a square for each that it fills."""
    return bool(turn.after.held_mask(turn.team.opponent) & reply.origin.mask)
