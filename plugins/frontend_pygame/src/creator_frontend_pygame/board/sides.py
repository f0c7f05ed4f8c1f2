"""The cards that show each side's progress."""

import pygame

import creator_core as cc
from creator_frontend_pygame.board.geometry import Geometry
from creator_frontend_pygame.ui import sprites, theme
from creator_frontend_pygame.ui.painter import Painter, take_bottom, take_left, take_top

_CARD_UNITS = 54


def draw_sides(painter: Painter, area: pygame.Rect, view: cc.View, board: Geometry) -> None:
    """Off the top and the bottom of `area`, each at its own end of the board."""
    height, gap = painter.px(_CARD_UNITS), painter.px(6)
    top, bottom = reversed(cc.Team) if board.flipped else cc.Team
    _draw_side(painter, take_top(area, height, gap), view, top, board)
    _draw_side(painter, take_bottom(area, height, gap), view, bottom, board)


def _name(view: cc.View, team: cc.Team) -> str:
    player, other = view.sides[team].player, view.sides[team.opponent].player
    is_you = player.is_human and not (player.name or other.is_human)
    return "You" if is_you else view.sides[team].name


def _draw_side(
    painter: Painter, rect: pygame.Rect, view: cc.View, team: cc.Team, board: Geometry
) -> None:
    px, side, colour = painter.px, view.sides[team], theme.TEAM_TEXT[team]
    active = view.outcome.winner is team if view.outcome else view.position.to_move is team
    painter.box(rect, theme.CARD, colour if active else None)
    area = rect.inflate(-px(16), -px(12))
    shown = {board.shown(square): square in side.held for square in side.target}
    cells = {(at.row, at.col): colour if held else theme.HOVER for at, held in shown.items()}
    painter.cells(cells, take_left(area, area.height, px(8)))
    top = take_top(area, area.height * 3 // 5)
    score = painter.text(
        f"{side.score}/{side.needed}", top, 19, colour, bold=True, align="midright"
    )
    top.width -= score.width + px(4)
    painter.stamp(sprites.pawn(team, px(18)), take_left(top, px(16), px(5)).center)
    painter.text(_name(view, team), top, 14, bold=True)
    painter.text(f"Lost {side.captures_suffered}   Reserve {side.reserve}", area, 11, theme.MUTED)
