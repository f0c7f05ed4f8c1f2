"""Beside the board: a match's result, the mark of help, and the chances bar."""

import pygame

import creator_core as cc
from creator_core import tr
from creator_core.frontend import Finale
from creator_frontend_pygame.ui import sprites, theme
from creator_frontend_pygame.ui.painter import Painter, columns, take_left, take_top


def draw_headline(
    painter: Painter, area: pygame.Rect, finale: Finale, winner: cc.Team | None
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


def draw_mark(painter: Painter, area: pygame.Rect, text: str) -> None:
    """A few words in a frame, off the top of `area`."""
    px, size = painter.px, 10.5
    lines = painter.wrap(text, area.width - px(12), size)
    frame = take_top(area, len(lines) * painter.line_height(size) + px(6), px(5))
    painter.box(frame, theme.RAISED, theme.AMBER)
    painter.paragraph(text, frame.inflate(-px(12), -px(6)), size, theme.AMBER)


def draw_chances(painter: Painter, area: pygame.Rect, chances: cc.Chances, view: cc.View) -> None:
    """A bar off the top of `area`, if there are figures for one."""
    if chances.blue is None:
        return
    bar = take_top(area, painter.px(18), painter.px(6))
    painter.fill(bar, theme.PAWN[cc.Team.RED])
    share = take_left(bar.copy(), round(bar.width * chances.blue))
    painter.fill(share, theme.PAWN[cc.Team.BLUE])
    halves = columns(bar.inflate(-painter.px(10), 0), len(cc.Team), 0)
    said = [
        tr("{side}: {chance:.0%}", side=view.sides[team].name, chance=chances.of(team))
        for team in cc.Team
    ]
    if any(painter.width(words, 10, True) > halves[0].width for words in said):
        said = [cc.Message("{n:.0%}", {"n": chances.of(team)}) for team in cc.Team]
    for words, half, end in zip(said, halves, ("midleft", "midright"), strict=True):
        painter.text(words, half, 11, bold=True, align=end)
