"""The game's sounds. Without an audio device there is silence, and nothing else changes."""

import contextlib
import io
import os
from collections.abc import Iterator
from pathlib import Path

import pygame

import creator_core as cc

# Few and long buffers, since the mixer's thread wakes for each even in silence.
_RATE, _BUFFER = 22_050, 1024
_STANDARD_ERROR = 2


@contextlib.contextmanager
def _hushed() -> Iterator[None]:
    """ALSA writes a page of errors straight to the terminal when there is no sound card."""
    with contextlib.ExitStack() as stack:
        with contextlib.suppress(OSError):  # A windowed program may have no standard error.
            kept = os.dup(_STANDARD_ERROR)
            stack.callback(os.close, kept)
            stack.callback(os.dup2, kept, _STANDARD_ERROR)
            with Path(os.devnull).open("wb") as nowhere:
                os.dup2(nowhere.fileno(), _STANDARD_ERROR)
        yield


class Speaker:
    """Opens the device at the first sound, so that the start never waits for it."""

    def __init__(self) -> None:
        self._sounds: dict[str, pygame.mixer.Sound] = {}
        self._works = True

    def play(self, name: str) -> None:
        """Start one of `cc.SOUNDS`."""
        if not self._works:
            return
        try:
            if not pygame.mixer.get_init():
                with _hushed():
                    pygame.mixer.init(_RATE, channels=1, buffer=_BUFFER)
            if name not in self._sounds:
                self._sounds[name] = pygame.mixer.Sound(io.BytesIO(cc.sound(name)))
            self._sounds[name].play()
        except (pygame.error, NotImplementedError):  # The latter, if pygame has no mixer.
            self._works = False
