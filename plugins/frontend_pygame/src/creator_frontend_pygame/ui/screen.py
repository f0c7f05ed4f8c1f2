"""A screen, and its controls. Drawing a control is what makes it answer the mouse and Tab."""

import functools
from collections.abc import Callable, Sequence

import attrs
import pygame

from creator_frontend_pygame.ui import sprites, theme
from creator_frontend_pygame.ui.painter import Painter, columns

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
            under = self._under(event.pos)
            self.stale |= under != self.hover
            self.hover = under
            self.on_pointer(event)
            return
        if event.type == pygame.KEYDOWN:
            self._key(event)
        elif event.type == pygame.MOUSEWHEEL:
            self.on_wheel(-event.y)
        elif event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) and event.button == 1:
            self.focus = None
            if event.type == pygame.MOUSEBUTTONDOWN and (under := self._under(event.pos)):
                self.controls[under].press()
            else:
                self.on_pointer(event)
        else:
            return
        self.stale = True

    def buttons(self, painter: Painter, area: pygame.Rect, buttons: Sequence[Button]) -> None:
        """A row of buttons, each known by its label."""
        for rect, button in zip(columns(area, len(buttons), painter.px(5)), buttons, strict=True):
            colour = theme.ACCENT if button.primary else theme.RAISED
            self._control_box(painter, button.label, rect, colour if button.enabled else theme.CARD)
            ink = theme.TEXT if button.enabled else theme.DISABLED
            size = 15 if button.primary else 12
            painter.text(button.label, rect, size, ink, bold=True, align="center")
            if button.enabled:
                self.controls[button.label] = Control(rect, button.press, tab_stop=True)

    def chooser(
        self,
        painter: Painter,
        name: str,
        rect: pygame.Rect,
        value: str,
        adjust: Callable[[int], object],
    ) -> None:
        """One of several values, with an arrow at each end."""
        self._control_box(painter, name, rect, theme.RAISED)
        self.controls[name] = Control(rect, functools.partial(adjust, 1), True, adjust)
        left = pygame.Rect(rect.topleft, (rect.height, rect.height))
        self.controls[f"{name} back"] = Control(left, functools.partial(adjust, -1))
        for direction, end in (-1, left), (1, left.move(rect.width - left.width, 0)):
            painter.stamp(sprites.chevron(painter.px(11), theme.MUTED, direction), end.center)
        painter.text(value, rect.inflate(-2 * left.width, 0), 13, bold=True, align="center")

    def _control_box(
        self, painter: Painter, name: str, rect: pygame.Rect, colour: theme.Colour
    ) -> None:
        if name == self.hover:
            colour = theme.mix(colour, theme.WHITE, 0.1)
        painter.box(rect, colour, theme.WHITE if name == self.focus else None)

    def _under(self, point: tuple[int, int]) -> str | None:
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
        elif focused and event.key in (*ENTER_KEYS, pygame.K_SPACE):
            focused.press()
        elif focused and focused.adjust and event.key in (pygame.K_LEFT, pygame.K_RIGHT):
            focused.adjust(ARROWS[event.key][1])
        else:
            if event.key in (*ARROWS, pygame.K_ESCAPE):
                self.focus = None
            self.on_key(event)
