"""The event loop. It draws only what has changed, and sleeps otherwise."""

import time
from collections.abc import Callable
from pathlib import Path

import pygame

import creator_core as cc
from creator_frontend_pygame import saves
from creator_frontend_pygame.choices import Choices
from creator_frontend_pygame.game.screen import GameScreen
from creator_frontend_pygame.setup.screen import SetupScreen
from creator_frontend_pygame.ui import theme
from creator_frontend_pygame.ui.display import Display
from creator_frontend_pygame.ui.keyboard import Keyboard
from creator_frontend_pygame.ui.painter import Painter
from creator_frontend_pygame.ui.screen import Screen

_FRAME_SECONDS = 1 / 60
# pygame.event.wait polls a thousand times a second; sleeping between looks costs far less.
_IDLE_SECONDS = 1 / 40
_REPORT_SECONDS = 10
_POINTER_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)


class App:
    """Owns the window and the screen in it. `dice` and `clock` are for tests."""

    def __init__(
        self,
        display: Display,
        registry: cc.Registry,
        runner: cc.AgentRunner,
        choices: Choices,
        *,
        dice: cc.Dice | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.display, self.registry, self.runner = display, registry, runner
        self.dice, self.clock = dice, clock
        self.store = cc.LocalStore(self.report)
        self.host = cc.Host(registry, runner, self.store, report=self.report, dice=dice)
        self.running = True
        self.problem = ""
        self.dialog: Screen | None = None
        self._choices = choices
        self._keyboard = Keyboard()
        self._problem_until = 0.0
        self._scene = pygame.Surface((1, 1))
        self._covered: list[pygame.Rect] = []
        self.screen: Screen = SetupScreen(self, choices)

    def play(self, table: cc.Table, path: Path | None = None) -> None:
        """Show a match, saving it to `path` or to a new file."""
        self.screen, self.dialog = GameScreen(self, table, path or saves.new_path()), None

    def open_record(self, path: Path, *, in_place: bool = False) -> None:
        """Show a saved match, or say why it cannot be. The file is only written if `in_place`."""
        try:
            record = cc.Record.load(path, self.registry.variants, self.dice)
        except cc.RecordError as error:
            self.report(str(error))
        else:
            self.play(cc.Table.from_record(record), path if in_place else None)

    def show_setup(self) -> None:
        """Show the setup screen."""
        self.screen, self.dialog = SetupScreen(self, self._choices), None

    def open_dialog(self, dialog: Screen) -> None:
        """Show a dialog over the screen."""
        self.dialog = dialog

    def close_dialog(self) -> None:
        """Go back to the screen."""
        self.dialog, self.screen.stale = None, True

    def report(self, problem: str) -> None:
        """Show a problem for a while, without stopping play."""
        self.problem, self._problem_until = problem, self.clock() + _REPORT_SECONDS
        self.screen.stale = True

    def run(self) -> None:
        """Go on until the window is closed."""
        while self.running:
            started = time.monotonic()
            self.step()
            pause = _FRAME_SECONDS if self._covered else _IDLE_SECONDS
            time.sleep(max(0.0, started + pause - time.monotonic()))

    def step(self) -> None:
        """Take the waiting events, let the match go on, and draw what changed."""
        for event in pygame.event.get():
            self._handle(event)
        if self.problem and self.clock() > self._problem_until:
            self.problem, self.screen.stale = "", True
        self.screen.update()
        self._draw()

    def _handle(self, event: pygame.event.Event) -> None:
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.running = False
        elif event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED, pygame.VIDEORESIZE):
            self.screen.stale = True
        elif event.type == pygame.DROPFILE:
            self.open_record(Path(event.file))
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_F11:
            self.display.toggle_full_screen()
            self.screen.stale = True
        elif event.type in (pygame.KEYDOWN, pygame.TEXTINPUT):
            if press := self._keyboard.press_of(event):
                self._pass_on(press)
        else:
            self._pass_on(event)

    def _pass_on(self, event: pygame.event.Event) -> None:
        if event.type in (pygame.MOUSEBUTTONDOWN, pygame.KEYDOWN):
            # Controls are placed by drawing, and this event may follow a resize.
            self._draw()
        if event.type in _POINTER_EVENTS:
            event.pos = self.display.to_pixels(event.pos)
        (self.dialog or self.screen).handle(event)

    def _draw(self) -> None:
        window = self.display.surface()
        resized = window.get_size() != self._scene.get_size()
        if resized:
            self._scene = pygame.Surface(window.get_size(), 0, window)
        restore = self._covered
        if resized or self.screen.stale or (self.dialog and self.dialog.stale):
            self._draw_scene()
            restore = [window.get_rect()]
        # Moving things are drawn over a kept scene, so that a frame repaints only what they cover.
        for area in restore:
            window.blit(self._scene, area, area)
        self._covered = [] if self.dialog else self.screen.draw_moving(window)
        if restore or self._covered:
            self.display.show(restore + self._covered)

    def _draw_scene(self) -> None:
        painter = Painter(self._scene)
        self._scene.fill(theme.PAGE)
        for layer in self.screen, self.dialog:
            if layer:
                layer.render(painter)
        if self.problem:
            painter.banner(self.problem)
