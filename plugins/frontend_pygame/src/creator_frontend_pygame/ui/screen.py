"""A screen, and its controls. Drawing a control is what makes it answer the mouse and Tab."""

import functools
from collections.abc import Callable, Sequence

import attrs
import pygame

from creator_frontend_pygame.ui import sprites, theme
from creator_frontend_pygame.ui.keyboard import shortcut
from creator_frontend_pygame.ui.painter import Painter, columns, take_left

_GAP_UNITS, _LAMP_UNITS = 5, 14
ENTER_KEYS = (pygame.K_RETURN, pygame.K_KP_ENTER)
ARROWS = {
    pygame.K_LEFT: (0, -1),
    pygame.K_RIGHT: (0, 1),
    pygame.K_UP: (-1, 0),
    pygame.K_DOWN: (1, 0),
}


@attrs.frozen
class Button:
    """Something to press."""

    label: str
    press: Callable[[], object]
    enabled: bool = True
    primary: bool = False
    lit: bool | None = None
    """Whether it is on, if it is a switch."""
    name: str = ""
    """What it is known by, if its label does not tell it from the others."""
    refuse: Callable[[], object] | None = None
    """What a click does while it is not enabled."""

    @property
    def text_size(self) -> float:
        """Its label's, where there is room."""
        return 14 if self.primary else 12

    def width(self, painter: Painter) -> int:
        """What it needs for its label at that size."""
        return painter.width(self.label, self.text_size, True) + self.frame(painter) + painter.px(6)

    def frame(self, painter: Painter) -> int:
        """The part of its width that its label cannot use."""
        return painter.px(6 + _LAMP_UNITS * (self.lit is not None))


def row_width(painter: Painter, buttons: Sequence[Button], least: float = 0) -> int:
    """What a row of buttons needs, where each is at least `least` units wide."""
    widths = (max(painter.px(least), button.width(painter)) for button in buttons)
    return sum(widths) + painter.px(_GAP_UNITS) * (len(buttons) - 1)


def _places(painter: Painter, area: pygame.Rect, buttons: Sequence[Button]) -> list[pygame.Rect]:
    gap, needs = painter.px(_GAP_UNITS), [button.width(painter) for button in buttons]
    equal = columns(area, len(buttons), gap)
    if all(need <= place.width for need, place in zip(needs, equal, strict=True)):
        return equal
    room, rest = area.width - gap * (len(needs) - 1), area.copy()
    if (spare := room - sum(needs)) >= 0:
        widths = [need + spare // len(needs) for need in needs]
    else:  # Only the labels can shrink.
        labels = [need - button.frame(painter) for need, button in zip(needs, buttons, strict=True)]
        widths = [n + spare * label // sum(labels) for n, label in zip(needs, labels, strict=True)]
    return [*(take_left(rest, width, gap) for width in widths[:-1]), rest]


@attrs.frozen
class Control:
    """A place on the screen that does something."""

    rect: pygame.Rect
    press: Callable[[], object]
    tab_stop: bool = False
    adjust: Callable[[int], object] | None = None
    """What the left and right keys do to it."""


class Screen:
    """Subclasses draw, and handle what no control takes."""

    def __init__(self) -> None:
        self.stale = True
        """Whether it needs drawing again."""
        self.controls: dict[str, Control] = {}
        self.focus: str | None = None
        self.hover: str | None = None

    @property
    def unsaved(self) -> str:
        """A sentence on what leaving would lose, if anything."""
        return ""

    def draw(self, painter: Painter) -> None:
        """Draw everything that stands still."""
        raise NotImplementedError

    def draw_moving(self, surface: pygame.Surface) -> list[pygame.Rect]:
        """Draw what is in motion, and say where."""
        return []

    def update(self) -> None:
        """Let time pass."""

    def on_key(self, event: pygame.event.Event) -> None:
        """A key that no control took."""

    def on_pointer(self, event: pygame.event.Event) -> None:
        """A movement, or a left press or release that no control took."""

    def on_wheel(self, down: int) -> None:
        """The wheel turned by some notches."""

    def render(self, painter: Painter) -> None:
        """Draw, and so place the controls anew."""
        self.controls, self.stale = {}, False
        self.draw(painter)

    def handle(self, event: pygame.event.Event) -> None:
        """Give an event to a control, or else to the screen."""
        if event.type == pygame.MOUSEMOTION:
            under = self.control_at(event.pos)
            self.stale |= under != self.hover
            self.hover = under
            self.on_pointer(event)
            return
        if event.type == pygame.KEYDOWN:
            self._key(event)
        elif event.type == pygame.MOUSEWHEEL:
            self.on_wheel(-event.y)
        elif event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) and event.button == 1:
            is_press = event.type == pygame.MOUSEBUTTONDOWN
            self.focus = None if is_press else self.focus
            if is_press and (under := self.control_at(event.pos)):
                self.controls[under].press()
            else:
                self.on_pointer(event)
        else:
            return
        self.stale = True

    def buttons(self, painter: Painter, area: pygame.Rect, buttons: Sequence[Button]) -> None:
        """A row of buttons, all as wide unless one needs more room."""
        px = painter.px
        for rect, button in zip(_places(painter, area, buttons), buttons, strict=True):
            name, colour = (
                button.name or button.label,
                theme.ACCENT if button.primary else theme.RAISED,
            )
            if button.enabled:
                self.controls[name] = Control(rect, button.press, tab_stop=True)
                self.control_box(painter, name, rect, colour)
            else:
                painter.box(rect, theme.mix(theme.CARD, theme.RAISED, 0.3))
                if button.refuse:
                    self.controls[name] = Control(rect, button.refuse)
            inside = rect.inflate(-px(6), 0)
            if button.lit is not None:
                lamp = sprites.disc(px(8), *((theme.GOOD, 0) if button.lit else (theme.MUTED, 0.2)))
                painter.stamp(lamp, take_left(inside, px(_LAMP_UNITS)).center)
            ink = theme.TEXT if button.enabled else theme.DISABLED
            painter.label(button.label, inside, button.text_size, ink)

    def globe(self, painter: Painter, rect: pygame.Rect, press: Callable[[], object]) -> None:
        """The button of the menu of languages, for someone who can read nothing else here."""
        self.controls["Language"] = Control(rect, press, tab_stop=True)
        self.control_box(painter, "Language", rect, theme.RAISED)
        painter.stamp(sprites.globe(painter.px(18), theme.TEXT), rect.center)

    def chooser(
        self,
        painter: Painter,
        name: str,
        rect: pygame.Rect,
        value: str,
        adjust: Callable[[int], object],
        show_all: Callable[[], object] | None = None,
    ) -> None:
        """One of several values, with an arrow at each end. Its middle may open a list."""
        self.control_box(painter, name, rect, theme.RAISED)
        self.controls[name] = Control(rect, show_all or functools.partial(adjust, 1), True, adjust)
        left = pygame.Rect(rect.topleft, (rect.height, rect.height))
        for direction, end in (-1, left), (1, left.move(rect.width - left.width, 0)):
            step = f"{name} {direction:+}"
            self.controls[step] = Control(end, functools.partial(adjust, direction))
            ink = theme.WHITE if self.hover == step else theme.MUTED
            painter.stamp(sprites.chevron(painter.px(11), ink, direction), end.center)
        painter.label(value, rect.inflate(-3 * left.width // 2, 0), 13, theme.TEXT)

    def scroll_bar(
        self,
        painter: Painter,
        track: pygame.Rect,
        in_sight: range,
        total: int,
        scroll: Callable[[int], object],
    ) -> None:
        """Where the rows in sight are among all. A click above or below turns a page."""
        if len(in_sight) >= total:
            return
        length = max(painter.px(12), track.height * len(in_sight) // total)
        top = track.top + (track.height - length) * in_sight.start // (total - len(in_sight))
        thumb = pygame.Rect(track.left, top, track.width, length)
        painter.box(track, theme.CARD)
        painter.box(thumb, theme.DISABLED)
        for name, start, end, way in (
            ("earlier", track.top, thumb.centery, -1),
            ("later", thumb.centery, track.bottom, 1),
        ):
            part = pygame.Rect(track.left, start, track.width, end - start).inflate(
                painter.px(8), 0
            )
            self.controls[name] = Control(part, functools.partial(scroll, way * len(in_sight)))

    def control_box(
        self, painter: Painter, name: str, rect: pygame.Rect, colour: theme.Colour
    ) -> None:
        """A control's background, which shows the mouse and the keyboard's focus."""
        if name == self.hover:
            colour = theme.mix(colour, theme.WHITE, 0.1)
        painter.box(rect, colour, theme.WHITE if name == self.focus else None)

    def control_at(self, point: tuple[int, int]) -> str | None:
        """The name of the topmost one there."""
        names = (
            name for name in reversed(self.controls) if self.controls[name].rect.collidepoint(point)
        )
        return next(names, None)

    def _key(self, event: pygame.event.Event) -> None:
        focused = self.controls.get(self.focus or "")
        if event.key == pygame.K_TAB:
            stops = [None, *(name for name, control in self.controls.items() if control.tab_stop)]
            at = stops.index(self.focus) if self.focus in stops else 0
            backwards = getattr(event, "mod", 0) & pygame.KMOD_SHIFT
            self.focus = stops[(at + (-1 if backwards else 1)) % len(stops)]
        elif focused and event.key in (*ENTER_KEYS, pygame.K_SPACE) and not shortcut(event):
            focused.press()
        elif focused and focused.adjust and event.key in (pygame.K_LEFT, pygame.K_RIGHT):
            focused.adjust(ARROWS[event.key][1])
        else:
            if event.key in (*ARROWS, pygame.K_ESCAPE):
                self.focus = None
            self.on_key(event)
