"""A list to pick from, in a dialog."""

import functools
from collections.abc import Callable, Sequence

import attrs
import pygame

from creator_frontend_pygame.ui import theme
from creator_frontend_pygame.ui.dialog import SCROLL_KEYS, Modal
from creator_frontend_pygame.ui.painter import Painter, take_bottom, take_right, take_top
from creator_frontend_pygame.ui.screen import ENTER_KEYS, Control


@attrs.frozen
class Item:
    """A line of a menu."""

    title: str
    pick: Callable[[], object]
    detail: str = ""
    aside: str = ""


class Menu(Modal):
    """The arrows and Enter pick an item, as does a click."""

    def __init__(
        self, title: str, items: Sequence[Item], close: Callable[[], None], cursor: int = 0
    ) -> None:
        super().__init__(title, close)
        self.items, self.cursor = items, cursor
        self._first, self._followed = 0, -1

    def draw(self, painter: Painter) -> None:
        """A box that holds its items, as far as the window allows."""
        height = len(self.items) * self._row_height(painter)
        needs = (
            max(painter.width(item.title, 13, True), painter.width(item.detail, 11))
            + painter.width(item.aside, 12, True)
            for item in self.items
        )
        width = max(painter.px(470), max(needs, default=0) + painter.px(28))
        self.draw_items(painter, self.frame(painter, width, height, None))

    def draw_items(self, painter: Painter, area: pygame.Rect) -> None:
        """Those in sight, which follow the cursor when it moves."""
        px, height = painter.px, self._row_height(painter)
        room = max(1, area.height // height)
        if self._followed != self.cursor:
            self._followed = self.cursor
            self._first = min(self.cursor, max(self._first, self.cursor - room + 1))
        self._first = max(0, min(self._first, len(self.items) - room))
        in_sight = range(self._first, min(self._first + room, len(self.items)))
        track = pygame.Rect(area.right + px(6), area.top, px(5), area.height)
        self.scroll_bar(painter, track, in_sight, len(self.items), self.on_wheel)
        for at in in_sight:
            item, name, rect = self.items[at], f"item {at}", take_top(area, height)
            self.controls[name] = Control(rect, functools.partial(self.pick, item))
            if at == self.cursor or name == self.hover:
                outline = theme.CHOSEN if at == self.cursor else None
                painter.box(rect, theme.RAISED, outline)
            inside = rect.inflate(-px(20), -px(7))
            aside = take_right(inside, painter.width(item.aside, 12, True), px(8))
            painter.text(item.aside, aside, 12, theme.AMBER, bold=True)
            if item.detail:
                painter.text(item.detail, take_bottom(inside, px(15)), 11, theme.MUTED)
            painter.text(item.title, inside, 13, bold=True)

    def pick(self, item: Item) -> None:
        """Close, and act on an item."""
        self.close()
        item.pick()

    def on_key(self, event: pygame.event.Event) -> None:
        """Move the cursor, pick or close."""
        super().on_key(event)
        if event.key in SCROLL_KEYS:
            self.cursor = max(0, min(self.cursor + SCROLL_KEYS[event.key], len(self.items) - 1))
        elif event.key in ENTER_KEYS and 0 <= self.cursor < len(self.items):
            self.pick(self.items[self.cursor])

    def on_wheel(self, down: int) -> None:
        """Scroll."""
        self._first += down

    def _row_height(self, painter: Painter) -> int:
        return painter.px(38 if any(item.detail for item in self.items) else 26)
