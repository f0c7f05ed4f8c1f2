"""How a move falls short of the solution, by the rules alone, so that it needs no analyst."""

from collections import Counter

from creator_core._board.move import Move
from creator_core._board.position import Position
from creator_core._board.square import Square, squares_of
from creator_core._board.team import BLUE, Team
from creator_core._match.played_turn import PlayedTurn
from creator_core._message import tr
from creator_core._rules.variant import Variant
from creator_core._table.analysis import Hint
from creator_core._table.prospects import Prospects
from creator_core._table.reasons import advice_for, drawback_of, punishments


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
    at_stake = after.held_mask(side) | move.destination.mask
    if reply := next(punishments(variant, turn, best, at_stake), None):
        return reply
    if before.team_at(best.destination) is rival and before.team_at(move.destination) is not rival:
        return Hint(move, tr("Another move captures one of {side}'s pawns.", side=rival))
    needed = Prospects(variant, before, rival).missing
    if best.destination.mask & needed and not move.destination.mask & needed:
        return Hint(move, tr("Another move takes a square that {side} needs.", side=rival))
    return _misplacement(variant, turn, move, best)


def _misplacement(variant: Variant, turn: PlayedTurn, move: Move, best: Move) -> Hint | None:
    """Where both moves gain as much, what the pawns are less able to do after this one."""
    side, rival = turn.team, turn.team.opponent
    after, instead = turn.after, variant.apply(turn.before, best)
    target, theirs = after.formation.target_mask(side), Prospects(variant, after, rival)
    missing, still_missing = target & ~after.held_mask(side), target & ~instead.held_mask(side)
    contested = theirs.reach() & (after.held_mask(side) & instead.held_mask(side) | theirs.missing)
    cover, better_cover = _cover(variant, after, side), _cover(variant, instead, side)
    for square, _ in (better_cover - cover).most_common():
        if square.mask & missing & still_missing:
            text = tr("It leaves you fewer rolls that fill {square}.", square=square)
            return Hint(move, text, squares=[square])
        if square.mask & contested:
            text = tr("It leaves {square} less well guarded.", square=square)
            return Hint(move, text, squares=[square], rival=theirs.move_to(square))
    for square in squares_of(missing & ~still_missing):
        if square.mask & theirs.reach():
            text = tr(
                "After it, {side} could take {square}, which you need.", side=rival, square=square
            )
            return Hint(move, text, squares=[square], rival=theirs.move_to(square))
        if any(cover[square] < better_cover[each] for each in squares_of(still_missing & ~missing)):
            text = tr("It leaves {square} empty, and that square is harder to fill.", square=square)
            return Hint(move, text, squares=[square])
    if 0 < _gap(move.origin, target) < _gap(best.origin, target):
        text = tr("It uses a pawn that was already close. Another move brings up one from behind.")
        return Hint(move, text, squares=[move.origin])
    return None


def _cover(variant: Variant, position: Position, side: Team) -> Counter[Square]:
    """By square, the rolls that bring a pawn from outside the target. Placed ones bar no square."""
    spare = position.occupancy(side) & ~position.held_mask(side)
    lifted = position.replace(to_move=side, **{"blue_mask" if side is BLUE else "red_mask": spare})
    by_roll = variant.moves_by_roll(lifted).values()
    return Counter(square for moves in by_roll for square in squares_of(moves.reach()))


def _gap(square: Square, target: int) -> int:
    return min(Move(square, each).distance for each in squares_of(target))
