"""How a move falls short of the solution, by the rules alone, so that it needs no analyst."""

from creator_core._board.move import Move
from creator_core._board.position import Position
from creator_core._board.square import squares_of
from creator_core._board.team import Team
from creator_core._match.played_turn import PlayedTurn
from creator_core._message import tr
from creator_core._rules.variant import Variant
from creator_core._table.analysis import Hint
from creator_core._table.prospects import Prospects
from creator_core._table.reasons import advice_for, drawback_of


def wins(variant: Variant, position: Position, move: Move) -> bool:
    """Whether a legal move wins at once."""
    outcome = variant.outcome(variant.apply(position, move))
    return bool(outcome and outcome.winner is position.to_move)


def shortfall(variant: Variant, before: Position, roll: int, move: Move, best: Move) -> Hint | None:
    """The weightiest difference, said to the mover. It does not name the `best` move."""
    turn = PlayedTurn.play(variant, before, roll, move)
    after, instead = turn.after, variant.apply(before, best)
    side, rival = turn.team, turn.team.opponent
    if wins(variant, before, best):
        return Hint(move, tr("Another move wins at once."))
    if variant.outcome(after):
        return advice_for(variant, before, move)
    if drawback := drawback_of(variant, turn, best):
        return drawback
    if after.score(side) < instead.score(side):
        return Hint(move, tr("Another move leaves more of your target filled."))
    if after.score(rival) > instead.score(rival):
        return Hint(move, tr("Another move knocks a pawn out of {side}'s target.", side=rival))
    if reply := _reply(variant, after, instead, move):
        return reply
    if before.team_at(best.destination) is rival and before.team_at(move.destination) is not rival:
        return Hint(move, tr("Another move captures one of {side}'s pawns.", side=rival))
    if _in_reach(variant, after, side).bit_count() < _in_reach(variant, instead, side).bit_count():
        return Hint(move, tr("Another move keeps more of your target within reach."))
    needed = Prospects(variant, before, rival).missing
    if best.destination.mask & needed and not move.destination.mask & needed:
        return Hint(move, tr("Another move takes a square that {side} needs.", side=rival))
    return None


def _reply(variant: Variant, after: Position, instead: Position, move: Move) -> Hint | None:
    """A capture or a fill that only this move allows."""
    side, rival = after.team_at(move.destination), after.to_move
    if side is not rival.opponent:
        return None
    allowed, otherwise = (Prospects(variant, each, rival) for each in (after, instead))
    at_stake = after.held_mask(side) | move.destination.mask
    if captures := allowed.reach() & at_stake & ~(otherwise.reach() & instead.occupancy(side)):
        square = squares_of(captures)[0]
        text = tr("After it, {side} could capture the pawn on {square}.", side=rival, square=square)
    elif fills := allowed.reach() & allowed.missing & ~otherwise.reach():
        square = squares_of(fills)[0]
        text = tr("After it, {side} could fill {square}.", side=rival, square=square)
    else:
        return None
    return Hint(move, text, squares=[square], rival=allowed.move_to(square))


def _in_reach(variant: Variant, position: Position, side: Team) -> int:
    """The missing squares that a pawn outside the target could fill."""
    prospects, reach = Prospects(variant, position, side), 0
    for pawn in squares_of(position.occupancy(side) & ~position.held_mask(side)):
        reach |= prospects.reach(pawn)
    return reach & prospects.missing
