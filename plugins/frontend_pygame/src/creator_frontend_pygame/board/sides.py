"""The cards that show each side's progress."""

from collections.abc import Mapping

import pygame

import creator_core as cc
from creator_core.frontend import SideView
from creator_frontend_pygame.board.geometry import Geometry
from creator_frontend_pygame.ui import sprites, theme
from creator_frontend_pygame.ui.painter import Painter, columns, take_bottom, take_left, take_top

_CARD_UNITS = 54
_LOW_SECONDS = 20


def draw_sides(
    painter: Painter,
    area: pygame.Rect,
    view: cc.View,
    board: Geometry,
    clocks: Mapping[str, int] | None = None,
) -> None:
    """Off the top and the bottom of `area`, each at its own end of the board."""
    height, gap = painter.px(_CARD_UNITS), painter.px(6)
    teams = reversed(cc.Team) if board.flipped else cc.Team
    for team, take in zip(teams, (take_top, take_bottom), strict=True):
        _draw_side(painter, take(area, height, gap), view, team, board, (clocks or {}).get(team))


def draw_scores(
    painter: Painter, row: pygame.Rect, view: cc.View, names: Mapping[cc.Team, str]
) -> None:
    """Both sides in one row, for a screen that has no room for their cards."""
    for team, rect in zip(cc.Team, columns(row, len(cc.Team), painter.px(5)), strict=True):
        _draw_card(painter, rect, view, team)
        _draw_score(painter, rect.inflate(-painter.px(16), 0), view.sides[team], names[team], 14)


def _draw_side(
    painter: Painter,
    rect: pygame.Rect,
    view: cc.View,
    team: cc.Team,
    board: Geometry,
    seconds: int | None,
) -> None:
    px, side, colour = painter.px, view.sides[team], theme.TEAM_TEXT[team]
    _draw_card(painter, rect, view, team)
    area = rect.inflate(-px(16), -px(12))
    shown = {board.shown(square): square in side.held for square in side.target}
    cells = {(at.row, at.col): colour if held else theme.HOVER for at, held in shown.items()}
    painter.cells(cells, take_left(area, area.height, px(8)))
    has_more = side.counters or seconds is not None
    top = take_top(area, area.height * 3 // 5) if has_more else area.copy()
    _draw_score(painter, top, side, side.name, 19)
    if seconds is not None:
        ink = theme.TEXT if view.position.to_move is team else theme.MUTED
        ink = theme.DANGER if seconds < _LOW_SECONDS else ink
        clock = f"{seconds // 60}:{seconds % 60:02}"
        area.width -= painter.text(clock, area, 17, ink, bold=True, align="midright").width
    painter.text(side.counters, area, 11, theme.MUTED)


def _draw_card(painter: Painter, rect: pygame.Rect, view: cc.View, team: cc.Team) -> None:
    active = view.outcome.winner is team if view.outcome else view.position.to_move is team
    painter.box(rect, theme.CARD, theme.TEAM_TEXT[team] if active else None)


def _draw_score(painter: Painter, row: pygame.Rect, side: SideView, name: str, size: float) -> None:
    px, colour = painter.px, theme.TEAM_TEXT[side.team]
    score = f"{side.score}/{side.needed}"
    row.width -= painter.text(score, row, size, colour, bold=True, align="midright").width + px(4)
    painter.stamp(sprites.pawn(side.team, px(18)), take_left(row, px(16), px(5)).center)
    painter.text(name, row, 14, bold=True)
