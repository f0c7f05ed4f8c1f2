"""What the PettingZoo and the Gymnasium environment share: spaces and rendering."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

import creator_core as cc
from creator_core import pictures
from creator_rl._observations import MOST, SHAPE
from creator_rl._situation import Situation

_PIXELS_A_SQUARE = 24
METADATA = {"name": "creator_v0", "render_modes": ["ansi", "human", "rgb_array"], "render_fps": 4}


def observation_space() -> spaces.Space[Any]:
    """The planes."""
    most = np.array(list(MOST.values()), np.uint8)[:, None, None]
    return spaces.Box(0, np.broadcast_to(most, SHAPE).copy(), SHAPE, np.uint8)


def checked_mode(mode: str | None) -> str | None:
    """`mode`, or a `CreatorError`."""
    if mode not in (modes := (None, "ansi", "human", "rgb_array")):
        raise cc.CreatorError(f"render_mode is one of {modes}, not {mode!r}.")
    return mode


def rendered(situation: Situation, mode: str | None) -> str | NDArray[np.uint8] | None:
    """As text, on the terminal, or as a picture."""
    if mode == "human":
        print(situation)
    if mode != "rgb_array":
        return str(situation) if mode == "ansi" else None
    position = situation.position
    marks = situation.variant.marks(position)
    moment = pictures.Moment(position, situation.roll, position.to_move, marks=marks)
    return np.array(pictures.draw(moment, _PIXELS_A_SQUARE))
