"""The row of numbers that leads to any exercise of a series."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import pygame

from creator_frontend_pygame.ui import theme
from creator_frontend_pygame.ui.painter import Painter, columns
from creator_frontend_pygame.ui.screen import Control, Screen

_PADDING_UNITS = 6


class Step(NamedTuple):
    """An exercise in the row."""

    name: str
    number: int
    solved: bool
    open: Callable[[], object]


def draw_steps(
    painter: Painter, area: pygame.Rect, screen: Screen, steps: Sequence[Step], current: int
) -> None:
    """As many as fit, around the one at the index `current`."""
    widest = painter.width(str(steps[-1].number), 12, True) + painter.px(_PADDING_UNITS)
    room = min(len(steps), max(1, area.width // widest))
    first = max(0, min(current - room // 2, len(steps) - room))
    for at, rect in enumerate(columns(area, room, painter.px(3)), first):
        step = steps[at]
        screen.controls[step.name] = Control(rect, step.open, tab_stop=True)
        colour = theme.ACCENT if step.solved else theme.RAISED
        if at == current and step.name != screen.focus:
            painter.box(rect, colour, theme.GOLD)
        else:
            screen.control_box(painter, step.name, rect, colour)
        painter.text(str(step.number), rect, 12, bold=True, align="center")
