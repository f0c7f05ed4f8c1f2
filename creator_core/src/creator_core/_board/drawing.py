"""The board as text."""

from creator_core._board.position import Position
from creator_core._board.square import BOARD_SIZE, COLUMN_LETTERS, SQUARES, Square


def draw_board(position: Position) -> str:
    """The board with coordinates. Brackets outline the target of the side to move."""
    target = position.formation.target_mask(position.to_move)

    def cell(square: Square) -> str:
        mark = (position.team_at(square) or ".")[0]
        return f"[{mark}]" if target & square.mask else f" {mark} "

    lines = ["    " + "  ".join(COLUMN_LETTERS)]
    for row in range(BOARD_SIZE):
        squares = SQUARES[row * BOARD_SIZE : (row + 1) * BOARD_SIZE]
        lines.append(f"{row + 1:>2} {''.join(map(cell, squares))}".rstrip())
    return "\n".join(lines)
