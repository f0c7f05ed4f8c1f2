"""The original interface's state object."""

from collections.abc import Iterable

import creator_core as cc
from creator_frontend_web.original.game import OriginalGame
from creator_frontend_web.original.pawn_ids import PawnIds, team_of


def state_of(game: OriginalGame) -> dict[str, object]:
    """Describe the game with the original's keys, and `variant`."""
    table, selected = game.table, game.selected
    view, formation = table.view(), table.formation
    return {
        "board": _board(game.pawn_ids),
        "turn": view.position.to_move,
        "winner": view.outcome.winner if view.outcome else None,
        "mode": table.players[cc.Team.RED].agent,
        "variant": table.variant.id,
        "turn_count": view.position.turn_count,
        "game_over": view.outcome is not None,
        "ai_turn": table.agent_to_move is not None,
        "phase": _phase(view, selected),
        "dice": view.roll,
        "pattern": {"name": formation.name, "size": formation.size, "grid": formation.grid},
        "targets": _pairs(view.target),
        "selected": [selected.row, selected.col] if selected else None,
        "valid_moves": _pairs(view.destinations.get(selected, ())) if selected else [],
        "blue_captures_suffered": view.sides[cc.Team.BLUE].captures_suffered,
        "red_captures_suffered": view.sides[cc.Team.RED].captures_suffered,
    }


def _board(pawn_ids: PawnIds) -> list[list[object]]:
    board: list[list[object]] = [[None] * cc.BOARD_SIZE for _ in range(cc.BOARD_SIZE)]
    for square, pawn in pawn_ids.on_board.items():
        board[square.row][square.col] = {"team": team_of(pawn), "id": pawn}
    return board


def _phase(view: cc.View, selected: cc.Square | None) -> str | None:
    if view.outcome:
        return None
    if view.roll is None:
        return "WAITING_FOR_ROLL"
    return "WAITING_FOR_MOVE" if selected else "WAITING_FOR_SELECTION"


def _pairs(squares: Iterable[cc.Square]) -> list[list[int]]:
    return sorted([square.row, square.col] for square in squares)
