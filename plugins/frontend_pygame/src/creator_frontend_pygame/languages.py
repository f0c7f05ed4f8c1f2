"""Which language the window is in."""

import contextlib
import ctypes
import locale
import os
import plistlib
import sys
from pathlib import Path

import creator_core as cc
from creator_frontend_pygame.ui import fonts

_POSIX_SETTINGS = "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"


def offered(registry: cc.Registry) -> list[cc.Language]:
    """The installed languages that a font here can draw."""
    return [each for each in registry.language_menu() if fonts.can_draw(each.name)]


def wished(store: cc.PlayerStore) -> cc.Language:
    """That of `CREATOR_LANGUAGE`, else the player's choice, else the system's; drawable or not."""
    chosen = ""
    with contextlib.suppress(cc.CreatorError):  # The first screen will say what has failed.
        chosen = store.language()
    wishes = os.environ.get("CREATOR_LANGUAGE", ""), chosen, *_of_the_system()
    return store.host.registry.language(*wishes)


def _of_the_system() -> list[str]:
    if sys.platform == "win32":
        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    if sys.platform == "darwin":
        # A program that is opened from the Finder is given no LANG.
        settings = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
        with contextlib.suppress(OSError, ValueError, KeyError):
            return list(plistlib.loads(settings.read_bytes())["AppleLanguages"])
    return next(filter(None, map(os.environ.get, _POSIX_SETTINGS)), "").split(":")
