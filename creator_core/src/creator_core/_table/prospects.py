"""What a side could do if it were to move, asked of the rules so that it holds in any variant."""

import functools

from creator_core._board.move import Move
from creator_core._board.position import Position
from creator_core._board.square import Square
from creator_core._board.team import Team
from creator_core._rules.moveset import MoveSet
from creator_core._rules.values import ROLLS
from creator_core._rules.variant import Variant


class Prospects:
    """Those of `team` in one position, over the six rolls."""

    def __init__(self, variant: Variant, position: Position, team: Team) -> None:
        self._variant, self._position = variant, position.replace(to_move=team)
        self.missing = position.formation.target_mask(team) & ~position.occupancy(team)
        """The mask of the squares of its target that it does not hold."""

    @functools.cached_property
    def wins(self) -> dict[int, Move]:
        """For each roll that would win, the shortest move that does."""
        found = {roll: self._variant.winning_moves(self._position, roll) for roll in ROLLS}
        return {roll: min(moves, key=_length) for roll, moves in found.items() if moves}

    def reach(self, pawn: Square | None = None) -> int:
        """The mask of where some roll would let it land; or let this pawn land."""
        reach = 0
        for moves in self._moves:
            reach |= moves.reach(pawn.mask) if pawn else moves.reach()
        return reach

    def move_to(self, square: Square) -> Move:
        """Its shortest move to a square within its `reach`."""
        ways = (
            move for moves in self._moves for move in moves.restricted(destinations=square.mask)
        )
        return min(ways, key=_length)

    def after(self, move: Move) -> Position:
        """The position that one of its moves leads to."""
        return self._variant.apply(self._position, move)

    @functools.cached_property
    def _moves(self) -> list[MoveSet]:
        return list(self._variant.moves_by_roll(self._position).values())


def _length(move: Move) -> int:
    return move.distance
