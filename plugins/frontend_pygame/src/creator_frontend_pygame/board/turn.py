"""The die, and what is said of the turn."""

from collections.abc import Sequence

import pygame

import creator_core as cc
from creator_frontend_pygame.ui import sprites, theme
from creator_frontend_pygame.ui.painter import Painter, take_left, take_top

Note = tuple[str, theme.Colour]


def draw_turn(painter: Painter, area: pygame.Rect, view: cc.View, status: str) -> None:
    """The die and `status`, off the top of `area`."""
    px = painter.px
    top = take_top(area, px(54), px(2))
    colour = theme.PAWN[view.position.to_move]
    face = sprites.die(px(46), colour if view.roll else theme.RAISED, view.roll)
    painter.stamp(face, take_left(top, px(46), px(10)).center)
    lines = min(3, len(painter.wrap(status, top.width, 13, bold=True)))
    top.inflate_ip(0, lines * painter.line_height(13) - top.height)
    painter.paragraph(status, top, 13, bold=True)


def draw_notes(
    painter: Painter, area: pygame.Rect, notes: Sequence[Note], size: float = 11.5
) -> None:
    """Those that say anything, off the top of `area`."""
    for text, ink in notes:
        if text:
            take_top(area, painter.paragraph(text, area, size, ink), painter.px(size / 2))
