"""What must hold before pygame is imported."""

import os
import sys
from importlib import metadata

import creator_core as cc

NO_DISPLAY = "There is no display to open a window on. `creator web` plays in a browser instead."


def has_display() -> bool:
    """Whether a window can be expected to open."""
    if sys.platform in ("win32", "darwin"):
        return True
    return any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")))


def prepare() -> None:
    """Refuse to start where the game cannot, and set SDL up."""
    if not has_display():
        raise cc.CreatorError(NO_DISPLAY)
    if all(map(_installed, ("pygame", "pygame-ce"))):
        raise cc.CreatorError(
            "Both pygame and pygame-ce are installed, and they overwrite each other's files. Run "
            "`pip uninstall pygame pygame-ce`, then `pip install pygame-ce` (or pygame)."
        )
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    # Otherwise Windows stretches the window on a high-density screen, and blurs it.
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")


def _installed(distribution: str) -> bool:
    try:
        metadata.version(distribution)
    except metadata.PackageNotFoundError:
        return False
    return True
