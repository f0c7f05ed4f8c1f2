"""Text and boxes, at a scale that suits the window."""

import bisect
import math
from collections.abc import Mapping
from typing import NamedTuple

import pygame

import creator_core as cc
from creator_frontend_pygame.ui import fonts, sprites, theme
from creator_frontend_pygame.ui.display import SMALLEST
from creator_frontend_pygame.ui.theme import Colour

_LINE_SPACING = 1.32
_LONGEST_LINE = 200
_LABEL_SPACING = 1.15
_SMALLEST_TEXT = 10
# Past the smallest window, things grow more slowly than the window, and so more of them fit.
_GROWTH = 0.85


class Line(NamedTuple):
    """Text as it was drawn."""

    text: str
    is_cut: bool


class Painter:
    """Draws on a surface. Sizes are in units, which are pixels in the smallest window.

    It words any message that it is given. Text that lacks room is made smaller, if that is enough.
    """

    def __init__(self, surface: pygame.Surface, language: cc.Language = cc.ENGLISH) -> None:
        self.surface, self.word = surface, language.word
        self.drawn: list[Line] = []
        self.area = surface.get_rect()
        fit = min(self.area.width / SMALLEST[0], self.area.height / SMALLEST[1])
        self._scale = max(min(fit, 1.0), fit * _GROWTH)

    def px(self, units: float) -> int:
        """A length in pixels."""
        return max(1, round(units * self._scale))

    def box(self, rect: pygame.Rect, colour: Colour, outline: Colour | None = None) -> None:
        """A rectangle with smooth, rounded corners."""
        radius = min(self.px(7), rect.width // 2, rect.height // 2)
        if radius < 1:
            return
        if outline:
            self.box(rect, outline)
            rect = rect.inflate(-2 * self.px(2), -2 * self.px(2))
            radius = max(1, radius - self.px(1))
        corner = sprites.disc(2 * radius, colour)
        for x in rect.left, rect.right - 2 * radius:
            for y in rect.top, rect.bottom - 2 * radius:
                self.surface.blit(corner, (x, y))
        self.fill(rect.inflate(-2 * radius, 0), colour)
        self.fill(rect.inflate(0, -2 * radius), colour)

    def fill(self, rect: pygame.Rect, colour: Colour) -> None:
        """A plain rectangle."""
        self.surface.fill(colour, rect.clip(self.area))

    def stamp(self, sprite: pygame.Surface, centre: tuple[int, int]) -> None:
        """A sprite, by its centre."""
        self.surface.blit(sprite, sprite.get_rect(center=centre))

    def text(
        self,
        text: str,
        rect: pygame.Rect,
        size: float = 13,
        colour: Colour = theme.TEXT,
        *,
        bold: bool = False,
        align: str = "midleft",
    ) -> pygame.Rect:
        """One line that fits `rect`. `align` names a point of the rectangle."""
        text = self.word(text)[:_LONGEST_LINE]
        smaller = self.size_to_fit(text, rect.width, size, bold)
        if is_cut := self.width(text, smaller, bold) > rect.width:
            kept = self._fitting(text, rect.width - self.width("…", size, bold), size, bold)
            text = f"{text[:kept]}…"
        self.drawn.append(Line(text, is_cut))
        image = fonts.render(text, self.px(size if is_cut else smaller), colour, bold)
        place = image.get_rect(**{align: getattr(rect, align)})
        self.surface.blit(image, place)
        return place

    def label(self, text: str, rect: pygame.Rect, size: float, colour: Colour) -> None:
        """A control's text, in its middle: on one line if that can be read, or else on several."""
        lines = [text]
        if self.width(text, _sizes(size)[-1], True) > rect.width:
            for smaller in _sizes(size):
                wrapped = self.wrap(text, rect.width, smaller, True)
                is_whole = " ".join(wrapped).split() == self.word(text).split()
                if is_whole and len(wrapped) * self.px(smaller * _LABEL_SPACING) <= rect.height:
                    lines, size = wrapped, smaller
                    break
        pitch = self.px(size * _LABEL_SPACING)
        for number, line in enumerate(lines):
            place = rect.move(0, pitch * (2 * number + 1 - len(lines)) // 2)
            self.text(line, place, size, colour, bold=True, align="center")

    def size_to_fit(self, text: str, width: int, size: float, bold: bool = False) -> float:
        """`size`, or a smaller one at which a line fits, as long as that can be read."""
        *larger, least = _sizes(size)
        return next((each for each in larger if self.width(text, each, bold) <= width), least)

    def tail(self, text: str, rect: pygame.Rect, size: float, colour: Colour) -> None:
        """One line that loses its start if it is too long, as suits a path."""
        text = self.word(text)
        if self.width(text[-_LONGEST_LINE:], size) > rect.width:
            room = rect.width - self.width("……", size)
            text = "…" + text[-self._fitting(text[::-1][:_LONGEST_LINE], room, size, False) :]
        self.text(text, rect, size, colour)

    def field(self, typed: str, rect: pygame.Rect, prompt: str, colour: Colour) -> None:
        """A box that shows what has been typed, or else a prompt."""
        self.box(rect, colour)
        inside = rect.inflate(-self.px(22), 0)
        if typed:
            self.tail(f"{typed}|", inside, 13, theme.TEXT)
        else:
            self.text(prompt, inside, 13, theme.MUTED)

    def width(self, text: str, size: float = 13, bold: bool = False) -> int:
        """How wide a line is."""
        return fonts.width(self.word(text), self.px(size), bold)

    def _fitting(self, text: str, width: int, size: float, bold: bool) -> int:
        """How many characters fit; one at least."""
        ends = fonts.breaks(text) or [1]
        fitting = bisect.bisect(ends, width, key=lambda n: self.width(text[:n], size, bold))
        return ends[max(0, fitting - 1)]

    def wrap(self, text: str, width: int, size: float = 13, bold: bool = False) -> list[str]:
        """`text` as lines that fit. A word that is too long, such as a path, is broken."""
        lines: list[str] = []
        for word in self.word(text)[:4000].split():
            if lines and self.width(f"{lines[-1]} {word}", size, bold) <= width:
                lines[-1] += f" {word}"
                continue
            while len(word) > 1 and self.width(word[:_LONGEST_LINE], size, bold) > width:
                kept = self._fitting(word[:_LONGEST_LINE], width, size, bold)
                lines.append(word[:kept])
                word = word[kept:]
            lines += filter(None, [word])
        return lines

    def line_height(self, size: float) -> int:
        """The distance between lines of a paragraph."""
        return self.px(size * _LINE_SPACING)

    def paragraph(
        self,
        text: str,
        rect: pygame.Rect,
        size: float = 13,
        colour: Colour = theme.TEXT,
        *,
        bold: bool = False,
    ) -> int:
        """Wrapped text from the top of `rect`, as much as fits. Gives the height used."""

        def fits(size: float) -> bool:
            lines = self.wrap(text, rect.width, size, bold)
            return len(lines) * self.line_height(size) <= rect.height

        size = next(filter(fits, _sizes(size)), size)
        height = self.line_height(size)
        lines, room = self.wrap(text, rect.width, size, bold), max(0, rect.height // height)
        if 0 < room < len(lines):
            lines[room - 1] = " ".join(lines[room - 1 :])
        elif lines and not room:
            self.drawn.append(Line(" ".join(lines), is_cut=True))
        for number, line in enumerate(lines[:room]):
            place = pygame.Rect(rect.left, rect.top + number * height, rect.width, height)
            self.text(line, place, size, colour, bold=bold)
        return min(room, len(lines)) * height

    def cells(self, colours: Mapping[tuple[int, int], Colour], rect: pygame.Rect) -> None:
        """A small map of cells, given by row and column, centred in `rect`."""
        rows, cols = zip(*colours, strict=True)
        tall, wide = max(rows) - min(rows) + 1, max(cols) - min(cols) + 1
        pitch = max(1, min(rect.size) // max(tall, wide, 7))
        side = max(1, pitch - max(1, pitch // 7))
        left = rect.centerx - wide * pitch // 2 - min(cols) * pitch
        top = rect.centery - tall * pitch // 2 - min(rows) * pitch
        for (row, col), colour in colours.items():
            self.fill(pygame.Rect(left + col * pitch, top + row * pitch, side, side), colour)

    def formation(self, formation: cc.Formation, rect: pygame.Rect, colour: Colour) -> None:
        """A formation's cells."""
        self.cells({(at.row, at.col): colour for at in formation.targets(cc.Team.BLUE)}, rect)

    def banner(self, text: str) -> None:
        """A problem, across the foot of the window."""
        pad, width = self.px(10), min(self.px(500), self.area.width)
        height = min(6, len(self.wrap(text, width - 2 * pad))) * self.line_height(13)
        rect = pygame.Rect(2 * pad, self.area.bottom - height - 3 * pad, width, height + 2 * pad)
        self.box(rect, theme.BANNER)
        self.paragraph(text, rect.inflate(-2 * pad, -2 * pad))


def _sizes(size: float) -> list[float]:
    """From `size` down to the smallest that can be read."""
    return [size, *(size - less for less in range(1, math.ceil(size) - _SMALLEST_TEXT + 1))]


def take_top(area: pygame.Rect, height: int, gap: int = 0) -> pygame.Rect:
    """Cut a strip off the top of `area`, which shrinks."""
    strip = pygame.Rect(area.topleft, (area.width, height))
    area.top += height + gap
    area.height -= height + gap
    return strip


def take_bottom(area: pygame.Rect, height: int, gap: int = 0) -> pygame.Rect:
    """Cut a strip off the bottom of `area`, which shrinks."""
    area.height -= height + gap
    return pygame.Rect(area.left, area.bottom + gap, area.width, height)


def take_left(area: pygame.Rect, width: int, gap: int = 0) -> pygame.Rect:
    """Cut a strip off the left of `area`, which shrinks."""
    strip = pygame.Rect(area.topleft, (width, area.height))
    area.left += width + gap
    area.width -= width + gap
    return strip


def take_right(area: pygame.Rect, width: int, gap: int = 0) -> pygame.Rect:
    """Cut a strip off the right of `area`, which shrinks."""
    area.width -= width + gap
    return pygame.Rect(area.right + gap, area.top, width, area.height)


def columns(area: pygame.Rect, count: int, gap: int) -> list[pygame.Rect]:
    """`area` in equal parts, side by side."""
    edges = [area.left + (area.width + gap) * at // count for at in range(count + 1)]
    return [
        pygame.Rect(edges[at], area.top, edges[at + 1] - edges[at] - gap, area.height)
        for at in range(count)
    ]
