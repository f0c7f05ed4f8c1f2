"""The list of a match's turns."""

import functools
from collections.abc import Callable, Sequence

import pygame

import creator_core as cc
from creator_core import trc
from creator_frontend_pygame.ui import sprites, theme
from creator_frontend_pygame.ui.painter import Painter, columns, take_left, take_top
from creator_frontend_pygame.ui.screen import Control, Screen


def draw_moves(
    painter: Painter,
    area: pygame.Rect,
    screen: Screen,
    history: Sequence[cc.PlayedTurn],
    chosen: int,
    choose: Callable[[int], None],
    report: cc.Report | None = None,
) -> None:
    """The turns around the `chosen` one, two to a row and numbered from 1, with any marks."""
    px = painter.px
    room, rows = area.height // px(19), (len(history) + 1) // 2
    first = max(0, min((chosen - 1) // 2 - room // 2, rows - room))
    for row in range(first, min(rows, first + room)):
        line = take_top(area, px(19))
        painter.text(str(2 * row + 1), take_left(line, px(28)), 11, theme.MUTED)
        numbers = range(2 * row + 1, min(2 * row + 2, len(history)) + 1)
        for number, rect in zip(numbers, columns(line, 2, px(2)), strict=False):
            turn, name = history[number - 1], f"turn {number}"
            screen.controls[name] = Control(rect, functools.partial(choose, number))
            if number == chosen or screen.hover == name:
                painter.box(rect, theme.RAISED)
            judged, inside = report and report.judged(number), rect.inflate(-px(6), 0)
            grade = (judged and judged.grade) or ""
            painter.stamp(
                sprites.die(px(12), theme.PAWN[turn.team], turn.roll),
                take_left(inside, px(12), px(5)).center,
            )
            notation = turn.notation if turn.move else trc("move", "pass")
            text = cc.joined([notation, cc.Report.MARKS.get(grade, "")])
            painter.text(text, inside, 11.5, theme.GRADE.get(grade, theme.TEXT))
