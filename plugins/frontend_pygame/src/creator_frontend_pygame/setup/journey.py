"""The journey's next step, and a chapter as a row of its formations."""

import functools
from collections.abc import Callable, Sequence

import pygame

import creator_core as cc
from creator_core import tr
from creator_core.frontend import Journey, JourneyStep
from creator_frontend_pygame.ui import sprites, theme
from creator_frontend_pygame.ui.painter import Painter, take_bottom, take_top
from creator_frontend_pygame.ui.screen import Control, Screen

BACKGROUND = (27, 63, 130)
_PALE = (213, 225, 247)
_LEAST_SQUARES = 7


def draw_step(painter: Painter, area: pygame.Rect, journey: Journey, step: JourneyStep) -> None:
    """Where the player is, the shape to make, and against whom."""
    px = painter.px
    centred = functools.partial(painter.text, align="center")
    centred(journey.heading, take_top(area, px(18), px(10)), 13, theme.GOLD, bold=True)
    if chapter := journey.chapter:
        draw_trail(painter, take_bottom(area, px(34), px(12)), chapter, step, centred=True)
    terms = cc.joined([step.rules.variant.name, step.rules.length], " · ")
    centred(terms, take_bottom(area, px(16), px(2)), 12, _PALE)
    against = tr("You against {opponent}", opponent=step.opponent.name)
    centred(against, take_bottom(area, px(18), px(2)), 14, theme.WHITE)
    centred(step.formation.title, take_bottom(area, px(30), px(8)), 24, theme.WHITE, bold=True)
    draw_on_a_board(painter, area, step.formation)


def draw_trail(
    painter: Painter,
    area: pygame.Rect,
    chapter: Sequence[JourneyStep],
    following: JourneyStep | None,
    *,
    centred: bool = False,
) -> None:
    """A chapter's formations, gold once they are won."""
    gap = painter.px(4)
    pitch = min(area.height + gap, (area.width + gap) // len(chapter))
    left = area.centerx - (pitch * len(chapter) - gap) // 2 if centred else area.left
    for number, step in enumerate(chapter):
        rect = pygame.Rect(left + number * pitch, area.top, pitch - gap, pitch - gap)
        is_next = step == following
        paper, ink = (theme.GOLD, theme.INK) if step.done else (theme.PAGE, theme.MUTED)
        painter.box(rect, paper, theme.WHITE if is_next else None)
        painter.formation(step.formation, rect.inflate(-2 * gap, -2 * gap), ink)
        if step.done:
            corner = rect.right - gap // 2, rect.top + gap // 2
            painter.stamp(sprites.disc(painter.px(12), theme.ACCENT), corner)
            painter.stamp(sprites.tick(painter.px(7), theme.WHITE), corner)


def draw_play(
    painter: Painter, rect: pygame.Rect, screen: Screen, label: str, play: Callable[[], object]
) -> None:
    """The one button that starts a match."""
    screen.controls["Play"] = Control(rect, play, tab_stop=True)
    screen.control_box(painter, "Play", rect, theme.GOLD)
    painter.label(label, rect, 19, theme.INK)


def draw_on_a_board(painter: Painter, area: pygame.Rect, formation: cc.Formation) -> None:
    """A formation, made of pawns."""
    cells = {(at.row, at.col) for at in formation.targets(cc.Team.BLUE)}
    rows, cols = (range(min(line), max(line) + 1) for line in zip(*cells, strict=True))
    count = max(len(rows), len(cols), _LEAST_SQUARES)
    side = max(1, (min(area.size) - painter.px(10)) // count)
    board = pygame.Rect(0, 0, side * count, side * count)
    board.center = area.center
    painter.box(board.inflate(painter.px(10), painter.px(10)), theme.FRAME)
    top, left = rows.start - (count - len(rows)) // 2, cols.start - (count - len(cols)) // 2
    for row in range(count):
        for col in range(count):
            square = pygame.Rect(board.left + col * side, board.top + row * side, side, side)
            painter.fill(square, theme.SQUARES[(row + col) % 2])
            if (top + row, left + col) in cells:
                painter.stamp(sprites.pawn(cc.Team.BLUE, side, placed=True), square.center)
