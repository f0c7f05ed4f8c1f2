"""The event loop. It draws only what has changed, and sleeps otherwise."""

import contextlib
import time
from collections.abc import Callable, Iterator

import pygame

import creator_core as cc
from creator_frontend_pygame.desktop import CreatorMatch, Desktop
from creator_frontend_pygame.editor.screen import EditorScreen
from creator_frontend_pygame.formations import importing
from creator_frontend_pygame.game.screen import GameScreen
from creator_frontend_pygame.setup.screen import SetupScreen
from creator_frontend_pygame.ui import theme
from creator_frontend_pygame.ui.display import Display
from creator_frontend_pygame.ui.double_click import DoubleClick
from creator_frontend_pygame.ui.keyboard import Keyboard
from creator_frontend_pygame.ui.painter import Line, Painter

_FRAME_SECONDS = 1 / 60
# pygame.event.wait polls a thousand times a second; sleeping between looks costs far less.
_IDLE_SECONDS = 1 / 40
_POINTER_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)


class App(Desktop):
    """Owns the window and the screen in it. `dice` and the clocks are for tests."""

    def __init__(
        self,
        display: Display,
        registry: cc.Registry,
        runner: cc.AgentRunner,
        *,
        dice: cc.Dice | None = None,
        clock: Callable[[], float] = time.monotonic,
        host_clock: Callable[[], float] = time.time,
    ) -> None:
        super().__init__(registry, runner, dice, clock, host_clock)
        self.display, self.running = display, True
        self._problem_drawn = ""
        self.drawn: list[Line] = []
        """The text in the window."""
        with self._reporting():
            self._settle_endings()
        self._keyboard = Keyboard()
        self._double_click = DoubleClick(clock)
        self._scene = pygame.Surface((1, 1))
        self._covered: list[pygame.Rect] = []
        self.screen = SetupScreen(self)

    def play(self, match: CreatorMatch) -> None:
        """Show a match."""
        self.show(screen := GameScreen(self, match))
        if screen.session.may_ask:
            self.tell_of_a_stand_in()

    def show_setup(self, remark: str = "") -> None:
        """Show the first screen."""
        self.show(SetupScreen(self, remark))

    def edit(self, start: cc.Formation | None = None, *, naming: bool = False) -> None:
        """Show the editor, with the keys on the board or else on the name."""
        self.show(EditorScreen(self, start, naming=naming))

    def run(self) -> None:
        """Go on until the window is closed."""
        while self.running:
            started = time.monotonic()
            self.step()
            pause = _FRAME_SECONDS if self._covered else _IDLE_SECONDS
            time.sleep(max(0.0, started + pause - time.monotonic()))

    def step(self) -> None:
        """Take the waiting events, let the match go on, and draw what changed."""
        events = pygame.event.get()
        for event in self._keyboard.merged(events):
            with self._reporting():
                self._handle(event)
        with self._reporting():
            importing.receive_drop(self, events)
        if self.problem and self.clock() > self.problem_until:
            self.problem = ""
        with self._reporting():
            self.screen.update()
        self._draw()

    def _settle_endings(self) -> None:
        """A window that was closed on a win may have had no time to keep it, or to teach it."""
        host = self.store.host
        for stored in filter(None, map(host.store.get, host.due())):
            if stored.finished and stored.starter == self.store.player:
                host.catch_up(stored.id)

    @contextlib.contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except cc.CreatorError as error:
            self.report(str(error))

    def _quit(self) -> None:
        self.running = False

    def _handle(self, event: pygame.event.Event) -> None:
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.leave(self._quit)
        elif event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED, pygame.VIDEORESIZE):
            self.screen.stale = True
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_F11:
            self.display.toggle_full_screen()
            self.screen.stale = True
        else:
            self._pass_on(event)

    def _pass_on(self, event: pygame.event.Event) -> None:
        if event.type in (pygame.MOUSEBUTTONDOWN, pygame.KEYDOWN):
            # Controls are placed by drawing, and this event may follow a resize.
            self._draw()
        if event.type in _POINTER_EVENTS:
            self._double_click.follow(event.pos)
            event.pos = self.display.to_pixels(event.pos)
        layer = self.dialog or self.screen
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._double_click.pass_on(event, layer)
        else:
            layer.handle(event)

    def _draw(self) -> None:
        window = self.display.surface()
        resized = window.get_size() != self._scene.get_size()
        if resized:
            self._scene = pygame.Surface(window.get_size(), 0, window)
        restore = self._covered
        stale = self.screen.stale or (self.dialog and self.dialog.stale)
        if resized or stale or self.problem != self._problem_drawn:
            self._draw_scene()
            restore = [window.get_rect()]
        # Moving things are drawn over a kept scene, so that a frame repaints only what they cover.
        for area in restore:
            window.blit(self._scene, area, area)
        self._covered = [] if self.dialog else self.screen.draw_moving(window)
        if restore or self._covered:
            self.display.show(restore + self._covered)

    def _draw_scene(self) -> None:
        painter = Painter(self._scene, self.language)
        self.drawn = painter.drawn
        self._scene.fill(theme.PAGE)
        for layer in self.screen, self.dialog:
            if layer:
                # Drawing reads the store, which may have failed or been changed elsewhere.
                with self._reporting():
                    layer.render(painter)
        self._problem_drawn = self.problem
        if self._problem_drawn:
            painter.banner(self._problem_drawn)
