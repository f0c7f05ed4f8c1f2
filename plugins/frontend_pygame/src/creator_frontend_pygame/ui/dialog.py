"""A box of text and buttons over the screen."""

import functools
import itertools
from collections.abc import Callable, Sequence

import pygame

from creator_core import tr
from creator_frontend_pygame.ui import theme
from creator_frontend_pygame.ui.painter import Painter, take_bottom, take_left, take_right, take_top
from creator_frontend_pygame.ui.screen import ENTER_KEYS, Button, Screen, row_width

Entry = str | tuple[str, str]
"""A paragraph; or a term and its meaning, side by side."""

_TEXT_SIZE = 13
_TERM_UNITS = 130
SCROLL_KEYS = {pygame.K_UP: -1, pygame.K_DOWN: 1, pygame.K_PAGEUP: -8, pygame.K_PAGEDOWN: 8}


class Modal(Screen):
    """A box over the screen. Escape closes it, as does a click outside."""

    def __init__(self, title: str, close: Callable[[], None]) -> None:
        super().__init__()
        self.title, self.close = title, close
        self._box = pygame.Rect(0, 0, 0, 0)

    def frame(
        self, painter: Painter, width: int, height: int, action: Button | None, note: str = ""
    ) -> pygame.Rect:
        """Dim the screen, draw the box with its buttons, and give the room for its content."""
        px = painter.px
        painter.surface.fill((90, 90, 90), special_flags=pygame.BLEND_RGB_MULT)
        self._box = pygame.Rect(0, 0, width + px(44), height + px(126))
        self._box.center = painter.area.center
        self._box = self._box.clip(painter.area.inflate(-px(16), -px(16)))
        painter.box(self._box, theme.CARD)
        area = self._box.inflate(-px(44), -px(36))
        painter.text(self.title, take_top(area, px(30), px(10)), 20, bold=True)
        foot = take_bottom(area, px(34), px(14))
        leave = Button(tr("Cancel") if action else tr("Close"), self.close)
        buttons = [leave, action] if action else [leave]
        wide = min(foot.width, row_width(painter, buttons, 118))
        self.buttons(painter, take_right(foot, wide, px(8)), buttons)
        painter.paragraph(note, foot.move(0, px(3)), 11.5, theme.MUTED)
        return area

    def on_key(self, event: pygame.event.Event) -> None:
        """Close."""
        if event.key == pygame.K_ESCAPE:
            self.close()

    def on_pointer(self, event: pygame.event.Event) -> None:
        """Close."""
        if event.type == pygame.MOUSEBUTTONDOWN and not self._box.collidepoint(event.pos):
            self.close()


class Dialog(Modal):
    """Text to read; or a question, whose `action` loses something.

    Enter may have opened it, so Enter closes it unless Tab has reached the action.
    """

    def __init__(
        self,
        title: str,
        entries: Sequence[Entry],
        close: Callable[[], None],
        action: Button | None = None,
    ) -> None:
        super().__init__(title, close)
        self.entries, self._action, self._first_line = entries, action, 0
        self.focus = tr("Cancel") if action else None

    def draw(self, painter: Painter) -> None:
        """As many lines as fit."""
        px = painter.px
        width = min(px(336 if self._action else 576), painter.area.width - px(68))
        lines, height = self._lines(painter, width), painter.line_height(_TEXT_SIZE)
        room = max(1, min(len(lines), (painter.area.height - px(150)) // height))
        self._first_line = max(0, min(self._first_line, len(lines) - room))
        action = self._action and Button(self._action.label, self._confirm)
        more = tr("Scroll for more") if self._first_line + room < len(lines) else ""
        area = self.frame(painter, width, room * height, action, more)
        for term, text in lines[self._first_line :][:room]:
            row = take_top(area, height)
            if term is not None:
                painter.text(
                    term, take_left(row, px(_TERM_UNITS)), _TEXT_SIZE, theme.AMBER, bold=True
                )
            painter.text(text, row, _TEXT_SIZE)

    def on_key(self, event: pygame.event.Event) -> None:
        """Close or scroll."""
        super().on_key(event)
        if event.key in ENTER_KEYS:
            self.close()
        self._first_line += SCROLL_KEYS.get(event.key, 0)

    def on_wheel(self, down: int) -> None:
        """Scroll."""
        self._first_line += 3 * down

    def _confirm(self) -> None:
        self.close()
        if self._action:
            self._action.press()

    def _lines(self, painter: Painter, width: int) -> list[tuple[str | None, str]]:
        wrap = functools.partial(painter.wrap, size=_TEXT_SIZE)
        lines: list[tuple[str | None, str]] = []
        for entry in self.entries:
            if isinstance(entry, str):
                lines += [(None, "")] * bool(lines) + [(None, line) for line in wrap(entry, width)]
            else:
                term = wrap(entry[0], painter.px(_TERM_UNITS - 4), bold=True)
                meaning = wrap(entry[1], width - painter.px(_TERM_UNITS))
                lines += itertools.zip_longest(term, meaning, fillvalue="")
        return lines
