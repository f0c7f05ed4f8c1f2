"""Beside the board: the rolls to pick, the ranked moves, and each side's counts."""

import functools
from collections.abc import Callable, Sequence

import pygame

import creator_core as cc
from creator_core import tr, trc
from creator_frontend_pygame.board.arrows import Arrow, draw_badge
from creator_frontend_pygame.ui import sprites, theme
from creator_frontend_pygame.ui.painter import Painter, columns, take_left, take_right, take_top
from creator_frontend_pygame.ui.screen import Control, Screen

_REASON_SIZES = 11, 10


def control_of(move: cc.Move) -> str:
    """The name of a listed move's control."""
    return f"move {move}"


def draw_rolls(
    painter: Painter, row: pygame.Rect, screen: Screen, view: cc.View, pick: Callable[[int], None]
) -> None:
    """The six faces, of which the view's has the mover's colour."""
    px = painter.px
    for roll in cc.ROLLS:
        name, rect = f"roll {roll}", take_left(row, row.height, px(4))
        screen.controls[name] = Control(rect, functools.partial(pick, roll), tab_stop=True)
        colour = theme.PAWN[view.position.to_move] if roll == view.roll else theme.RAISED
        screen.control_box(painter, name, rect, colour)
        painter.stamp(sprites.die(rect.height - px(6), colour, roll), rect.center)


def draw_candidates(
    painter: Painter,
    area: pygame.Rect,
    screen: Screen,
    ranked: Sequence[tuple[cc.Candidate, Arrow]],
    play: Callable[[cc.Move], None],
) -> None:
    """Each move with its chance and its reason. The last reasons are left out, if some must be."""
    px = painter.px
    title = take_top(area, px(16), px(2))
    painter.text(tr("Press a move to play it"), title, 11, theme.MUTED)
    head, indent, pad = px(17), px(23), px(3)
    width = area.width - indent - 2 * pad
    for size in _REASON_SIZES:
        line = painter.line_height(size)
        lines = [len(painter.wrap(each.reason, width, size)) for each, _ in ranked]
        spare = (area.height - len(lines) * (head + 2 * pad)) // line - sum(lines)
        if spare >= 0:
            break
    for at in reversed(range(len(lines))):
        if spare < 0 and not ranked[at][1].played:
            lines[at], spare = 0, spare + lines[at]
    for (candidate, arrow), count in zip(ranked, lines, strict=True):
        name, rect = control_of(arrow.move), take_top(area, head + 2 * pad + count * line)
        if area.height < 0:
            break
        screen.controls[name] = Control(rect, functools.partial(play, arrow.move), tab_stop=True)
        screen.control_box(painter, name, rect.inflate(2 * pad, 0), theme.CARD)
        inside = rect.inflate(-2 * pad, -2 * pad)
        badge, top = take_left(inside, indent), take_top(inside, head)
        draw_badge(painter, arrow, (badge.left + head // 2, top.centery), head)
        if candidate.chance is not None:
            chance = tr("{chance} to win", chance=cc.Message("{n:.0%}", {"n": candidate.chance}))
            take_right(top, painter.text(chance, top, 13, bold=True, align="midright").width)
        take_left(top, painter.text(str(arrow.move), top, 13, bold=True).width, px(8))
        if arrow.played:
            painter.text(trc("move", "played"), top, 12, theme.AMBER)
        if count:
            painter.paragraph(candidate.reason, inside, size, theme.MUTED)


def draw_counts(painter: Painter, area: pygame.Rect, report: cc.Report) -> None:
    """Off the top of `area`: how many moves earned each grade. It is the marks' legend too."""
    px = painter.px
    counts = {team: dict(report.review.side(team).grades) for team in cc.Team}
    for grade in "", *cc.GRADES:
        row = take_top(area, px(16))
        cells = columns(take_right(row, row.width * 3 // 5), len(cc.Team), px(4))
        ink = theme.GRADE.get(grade, theme.TEXT)
        painter.text(cc.Report.MARKS.get(grade, ""), take_left(row, px(20)), 12, ink, bold=True)
        painter.text(cc.Report.GRADE_NAMES.get(grade, ""), row, 11.5, ink)
        for team, cell in zip(cc.Team, cells, strict=True):
            text = str(counts[team][grade]) if grade else report.names.sides[team]
            colour = theme.TEXT if grade else theme.TEAM_TEXT[team]
            painter.text(text, cell, 11.5, colour, bold=not grade, align="center")
    painter.fill(take_top(area, px(9), px(2)).inflate(0, -px(8)), theme.RAISED)
