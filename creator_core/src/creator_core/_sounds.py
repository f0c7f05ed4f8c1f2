"""The game's sounds, synthesised, so that every frontend has the same ones and no file to ship."""

import functools
import io
import math
import struct
import wave
from typing import NamedTuple

from creator_core._errors import UnknownIdError

_RATE = 22_050
_PEAK = 0.22 * 2**15
_ATTACK_SECONDS = 0.003
# By then a note has decayed to under a hundredth.
_DECAYS_HEARD = 5


class _Note(NamedTuple):
    at: float
    hertz: float
    decay: float
    loudness: float = 1


_NOTES = {
    # A die that bounces: ticks that come closer together, and die away.
    "roll": [
        _Note(0, 1250, 0.007, 0.6),
        _Note(0.07, 1480, 0.006, 0.5),
        _Note(0.12, 1120, 0.006, 0.4),
        _Note(0.155, 1390, 0.005, 0.25),
    ],
    "move": [_Note(0, 310, 0.022), _Note(0, 730, 0.01, 0.4)],
    "capture": [_Note(0, 620, 0.014), _Note(0.06, 196, 0.04), _Note(0.06, 470, 0.018, 0.5)],
    "win": [
        _Note(0, 523.3, 0.1, 0.7),
        _Note(0.11, 659.3, 0.1, 0.7),
        _Note(0.22, 784, 0.1, 0.7),
        _Note(0.33, 1046.5, 0.2, 0.7),
    ],
    "lose": [_Note(0, 392, 0.12, 0.6), _Note(0.2, 311.1, 0.12, 0.6), _Note(0.4, 261.6, 0.2, 0.6)],
}

SOUNDS = tuple(_NOTES)


@functools.cache
def sound(name: str) -> bytes:
    """One of `SOUNDS`, as a WAV file."""
    if name not in _NOTES:
        raise UnknownIdError(f"There is no sound {name!r}. Choose from {', '.join(SOUNDS)}.")
    notes = _NOTES[name]
    length = max(note.at + note.decay * _DECAYS_HEARD for note in notes)
    levels = [
        round(_PEAK * sum(_level(note, at / _RATE - note.at) for note in notes))
        for at in range(int(length * _RATE))
    ]
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, _RATE, len(levels), "NONE", ""))
        writer.writeframes(struct.pack(f"{len(levels)}h", *levels))
    return file.getvalue()


def _level(note: _Note, seconds: float) -> float:
    if seconds < 0:
        return 0
    envelope = min(1, seconds / _ATTACK_SECONDS) * math.exp(-seconds / note.decay)
    return note.loudness * envelope * math.sin(math.tau * note.hertz * seconds)
