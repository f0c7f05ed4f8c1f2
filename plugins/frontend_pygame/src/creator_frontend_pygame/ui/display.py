"""The window."""

import os
import sys
from collections.abc import Sequence

import pygame

import creator_core as cc
from creator_frontend_pygame.environment import NO_DISPLAY
from creator_frontend_pygame.ui import sprites

SMALLEST = (800, 600)
_TITLE = "CREATOR"
_DESKTOP_SHARE = 0.8
_KEY_REPEAT_MS = (500, 60)


class Display:
    """A resizable window whose coordinates are pixels."""

    def __init__(self, size: tuple[int, int]) -> None:
        self._windowed_size: tuple[int, int] | None = None
        pygame.display.set_caption(_TITLE)
        pygame.display.set_icon(sprites.pawn(cc.Team.BLUE, 64, placed=True))
        pygame.display.set_mode(size, pygame.RESIZABLE)

    def surface(self) -> pygame.Surface:
        """What to draw on. It changes with the window's size."""
        surface = pygame.display.get_surface()
        assert surface is not None
        return surface

    def show(self, areas: Sequence[pygame.Rect]) -> None:
        """Put these parts of the surface on the screen."""
        pygame.display.update(areas)

    def to_pixels(self, point: tuple[int, int]) -> tuple[int, int]:
        """Where a pointer event falls on the surface."""
        return point

    def toggle_full_screen(self) -> None:
        """Fill the screen at its own resolution, or go back to the window."""
        if self._windowed_size:
            # SDL ignores the size while the window is still leaving full screen.
            for _ in range(2):
                pygame.display.set_mode(self._windowed_size, pygame.RESIZABLE)
            self._windowed_size = None
        else:
            self._windowed_size = self.surface().get_size()
            pygame.display.set_mode(pygame.display.get_desktop_sizes()[0], pygame.FULLSCREEN)


class RetinaDisplay(Display):
    """A window with more pixels than points, which on macOS `set_mode` cannot give."""

    def __init__(self, size: tuple[int, int]) -> None:
        from pygame._sdl2 import video

        high_density = "allow_high_dpi" if getattr(pygame, "IS_CE", False) else "allow_highdpi"
        self._window = video.Window(_TITLE, size, resizable=True, **{high_density: True})  # type: ignore[arg-type]
        self._renderer = video.Renderer(self._window)
        self._as_texture = video.Texture.from_surface
        self._surface = pygame.Surface((1, 1), 0, 32)
        self._full_screen = False

    def surface(self) -> pygame.Surface:
        """What to draw on. It changes with the window's size."""
        size = self._renderer.get_viewport().size
        if size != self._surface.get_size():
            self._surface = pygame.Surface(size, 0, 32)
        return self._surface

    def show(self, areas: Sequence[pygame.Rect]) -> None:
        """Put the whole surface on the screen."""
        self._as_texture(self._renderer, self._surface).draw()
        self._renderer.present()

    def to_pixels(self, point: tuple[int, int]) -> tuple[int, int]:
        """Where a pointer event, which is in points, falls on the surface."""
        density = self.surface().get_width() / next(iter(self._window.size))
        return int(point[0] * density), int(point[1] * density)

    def toggle_full_screen(self) -> None:
        """Fill the screen, or go back to the window."""
        self._full_screen = not self._full_screen
        if self._full_screen:
            self._window.set_fullscreen(desktop=True)
        else:
            self._window.set_windowed()


def open_display(size: tuple[int, int] | None = None) -> Display:
    """Open the window. The mixer is never started, so no audio device is needed."""
    try:
        pygame.display.init()
    except pygame.error as error:
        raise cc.CreatorError(f"{NO_DISPLAY} ({error})") from error
    # SDL falls back on an invisible window when it cannot reach the display.
    if (
        pygame.display.get_driver() in ("offscreen", "dummy")
        and "SDL_VIDEODRIVER" not in os.environ
    ):
        raise cc.CreatorError(NO_DISPLAY)
    pygame.font.init()
    pygame.key.set_repeat(*_KEY_REPEAT_MS)
    if size is None:
        width, height = pygame.display.get_desktop_sizes()[0]
        tall = max(SMALLEST[1], int(height * _DESKTOP_SHARE))
        size = max(SMALLEST[0], min(int(width * _DESKTOP_SHARE), tall * 3 // 2)), tall
    return RetinaDisplay(size) if sys.platform == "darwin" else Display(size)
