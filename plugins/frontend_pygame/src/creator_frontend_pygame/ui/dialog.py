"""A box of text and buttons over the screen."""

import functools
from collections.abc import Callable, Sequence

import pygame

from creator_frontend_pygame.ui import theme
from creator_frontend_pygame.ui.painter import Painter, take_bottom, take_left, take_top
from creator_frontend_pygame.ui.screen import ENTER_KEYS, Button, Screen

Entry = str | tuple[str, str]
"""A paragraph; or a term and its meaning, side by side."""

_TEXT_SIZE = 13
_TERM_UNITS = 130
_SCROLL_KEYS = {pygame.K_UP: -1, pygame.K_DOWN: 1, pygame.K_PAGEUP: -8, pygame.K_PAGEDOWN: 8}


class Dialog(Screen):
    """Enter presses `action`, if there is one; Escape closes it."""

    def __init__(
        self,
        title: str,
        entries: Sequence[Entry],
        close: Callable[[], None],
        action: Button | None = None,
    ) -> None:
        super().__init__()
        self.title, self.entries = title, entries
        self._close, self._action = close, action
        self._first_line = 0

    def draw(self, painter: Painter) -> None:
        """Dim the screen, and draw the box in its middle."""
        px = painter.px
        painter.surface.fill((90, 90, 90), special_flags=pygame.BLEND_RGB_MULT)
        width = min(px(380 if self._action else 620), painter.area.width - px(24))
        lines, height = self._lines(painter, width - px(44)), painter.line_height(_TEXT_SIZE)
        room = max(1, min(len(lines), (painter.area.height - px(150)) // height))
        self._first_line = max(0, min(self._first_line, len(lines) - room))
        box = pygame.Rect(0, 0, width, room * height + px(126))
        box.center = painter.area.center
        painter.box(box, theme.CARD)
        area = box.inflate(-px(44), -px(36))
        painter.text(self.title, take_top(area, px(30), px(10)), 20, bold=True)
        foot = take_bottom(area, px(34))
        for term, text in lines[self._first_line :][:room]:
            row = take_top(area, height)
            if term is not None:
                painter.text(
                    term, take_left(row, px(_TERM_UNITS)), _TEXT_SIZE, theme.AMBER, bold=True
                )
            painter.text(text, row, _TEXT_SIZE)
        buttons = [Button("Cancel" if self._action else "Close", self._close)]
        if self._action:
            buttons.append(Button(self._action.label, self._confirm, primary=True))
        note = take_left(foot, foot.width - px(120) * len(buttons))
        if self._first_line + room < len(lines):
            painter.text("Scroll for more", note, 12, theme.MUTED)
        self.buttons(painter, foot, buttons)

    def on_key(self, event: pygame.event.Event) -> None:
        """Close, confirm or scroll."""
        if event.key == pygame.K_ESCAPE:
            self._close()
        elif event.key in ENTER_KEYS:
            self._confirm()
        self._first_line += _SCROLL_KEYS.get(event.key, 0)

    def on_wheel(self, down: int) -> None:
        """Scroll."""
        self._first_line += 3 * down

    def _confirm(self) -> None:
        self._close()
        if self._action:
            self._action.press()

    def _lines(self, painter: Painter, width: int) -> list[tuple[str | None, str]]:
        wrap = functools.partial(painter.wrap, size=_TEXT_SIZE)
        lines: list[tuple[str | None, str]] = []
        for entry in self.entries:
            if isinstance(entry, str):
                lines += [(None, "")] * bool(lines) + [(None, line) for line in wrap(entry, width)]
            else:
                meaning = wrap(entry[1], width - painter.px(_TERM_UNITS))
                lines += [("" if at else entry[0], line) for at, line in enumerate(meaning)]
        return lines
