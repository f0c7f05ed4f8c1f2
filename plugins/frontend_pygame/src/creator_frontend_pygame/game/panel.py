"""What stands beside the board: each side's progress, the turn, and the move list."""

import functools
from collections.abc import Callable, Sequence

import pygame

import creator_core as cc
from creator_frontend_pygame.game.advice import Advice
from creator_frontend_pygame.game.geometry import Geometry
from creator_frontend_pygame.ui import sprites, theme
from creator_frontend_pygame.ui.painter import Painter, columns, take_left, take_top
from creator_frontend_pygame.ui.screen import Control, Screen

Note = tuple[str, theme.Colour]

_GRADE_SIGNS = {"inaccuracy": " ?!", "mistake": " ?", "blunder": " ??"}


def draw_side(
    painter: Painter, rect: pygame.Rect, view: cc.View, team: cc.Team, board: Geometry
) -> None:
    """A team's name, progress map and counts."""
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
    painter.text(side.name, top, 14, bold=True)
    painter.text(f"Lost {side.captures_suffered}   Reserve {side.reserve}", area, 11, theme.MUTED)


def draw_turn(painter: Painter, area: pygame.Rect, view: cc.View, notes: Sequence[Note]) -> None:
    """The die, the status and the notes, off the top of `area`."""
    px = painter.px
    top = take_top(area, px(54), px(2))
    colour = theme.PAWN[view.position.to_move]
    face = sprites.die(px(46), colour if view.roll else theme.RAISED, view.roll)
    if view.outcome and view.outcome.winner:
        face = sprites.pawn(view.outcome.winner, px(52), placed=True)
    painter.stamp(face, take_left(top, px(46), px(10)).center)
    lines = min(3, len(painter.wrap(view.status, top.width, 13, bold=True)))
    top.inflate_ip(0, lines * painter.line_height(13) - top.height)
    painter.paragraph(view.status, top, 13, bold=True)
    for text, ink in notes:
        if text:
            take_top(area, painter.paragraph(text, area, 11.5, ink), px(4))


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
