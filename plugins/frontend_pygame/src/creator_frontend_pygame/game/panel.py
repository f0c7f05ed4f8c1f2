"""Beside the board: a match's result, and its moves."""

import functools
from collections.abc import Callable, Sequence

import pygame

import creator_core as cc
from creator_frontend_pygame.game.advice import Advice
from creator_frontend_pygame.ui import sprites, theme
from creator_frontend_pygame.ui.painter import Painter, columns, take_left, take_top
from creator_frontend_pygame.ui.screen import Control, Screen

_GRADE_SIGNS = {"inaccuracy": " ?!", "mistake": " ?", "blunder": " ??"}


def draw_finale(
    painter: Painter, area: pygame.Rect, finale: cc.Finale, winner: cc.Team | None
) -> None:
    """The result, off the top of `area`."""
    px = painter.px
    top = take_top(area, px(50), px(2))
    if winner:
        painter.stamp(
            sprites.pawn(winner, px(50), placed=True), take_left(top, px(46), px(10)).center
        )
    ink = theme.GOLD if finale.sound == "win" else theme.TEXT
    painter.text(finale.headline, top, 27, ink, bold=True)
    take_top(area, painter.paragraph(finale.detail, area, 12), px(8))


def draw_moves(
    painter: Painter,
    area: pygame.Rect,
    history: Sequence[cc.PlayedTurn],
    ply: int,
    advice: Advice,
    screen: Screen,
    go_to: Callable[[int], None],
) -> None:
    """The turns around the one shown, two to a row. A click goes to a turn."""
    px = painter.px
    room, rows = area.height // px(19), (len(history) + 1) // 2
    first = max(0, min((ply - 1) // 2 - room // 2, rows - room))
    for row in range(first, min(rows, first + room)):
        line = take_top(area, px(19))
        painter.text(str(2 * row + 1), take_left(line, px(28)), 11, theme.MUTED)
        indexes = range(2 * row, min(2 * row + 2, len(history)))
        for index, rect in zip(indexes, columns(line, 2, px(2)), strict=False):
            turn, name = history[index], f"turn {index + 1}"
            screen.controls[name] = Control(rect, functools.partial(go_to, index + 1))
            if index + 1 == ply or screen.hover == name:
                painter.box(rect, theme.RAISED)
            judged, inside = advice.judgement(index), rect.inflate(-px(6), 0)
            sign = _GRADE_SIGNS.get(judged.grade or "", "") if judged else ""
            painter.stamp(
                sprites.die(px(12), theme.PAWN[turn.team], turn.roll),
                take_left(inside, px(12), px(5)).center,
            )
            painter.text(turn.notation + sign, inside, 11.5, theme.AMBER if sign else theme.TEXT)
