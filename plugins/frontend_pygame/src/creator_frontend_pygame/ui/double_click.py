"""The second half of a double click is not meant for what has appeared under it since."""

import math
from collections.abc import Callable

import pygame

from creator_frontend_pygame.ui.menu import Menu
from creator_frontend_pygame.ui.screen import Screen

_SECONDS, _POINTS = 0.5, 5


class DoubleClick:
    """Remembers the last click, until the mouse moves off or its time is up."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._point, self._until = (0, 0), -math.inf
        self._target: object = None

    def follow(self, point: tuple[int, int]) -> None:
        """The mouse is here, in the window's own units."""
        if math.dist(self._point, point) >= _POINTS:
            self._point, self._until = point, -math.inf

    def pass_on(self, press: pygame.event.Event, layer: Screen) -> None:
        """Have the layer handle a press, unless it is a second one that would do something else."""
        target = type(layer), layer.control_at(press.pos)
        if self._clock() < self._until and target != self._target:
            return
        # In a list, the same place may hold another item by then.
        self._target = None if isinstance(layer, Menu) else target
        try:
            layer.handle(press)
        finally:
            # From now, since the second press has had to wait for the first one's work.
            self._until = self._clock() + _SECONDS
