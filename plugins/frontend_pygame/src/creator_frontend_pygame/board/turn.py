"""The die, and what is said of the turn."""

from collections.abc import Sequence

import pygame

import creator_core as cc
from creator_frontend_pygame.ui import sprites, theme
from creator_frontend_pygame.ui.painter import Painter, take_left, take_top

Note = tuple[str, theme.Colour]

_NOTE_SIZE, _SMALLEST_NOTE = 11.5, 10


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
    painter: Painter, area: pygame.Rect, notes: Sequence[Note], size: float = _NOTE_SIZE
) -> None:
    """Those that say anything, off the top of `area`. They are made smaller before they are cut."""
    while size > _SMALLEST_NOTE and notes_height(painter, area.width, notes, size) > area.height:
        size -= 0.5
    for text, ink in notes:
        if text:
            take_top(area, painter.paragraph(text, area, size, ink), painter.px(size / 2))


def notes_height(
    painter: Painter, width: int, notes: Sequence[Note], size: float = _NOTE_SIZE
) -> int:
    """The room that notes need."""
    lines = [len(painter.wrap(text, width, size)) for text, _ in notes if text]
    gaps = max(0, len(lines) - 1)
    return sum(lines) * painter.line_height(size) + gaps * painter.px(size / 2)
