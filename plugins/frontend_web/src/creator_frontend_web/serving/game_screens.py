"""Where a game is played, and which templates draw it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

ANY_MATCH = "/match/"
"""With a match's id, this leads to its screen, whatever its game."""


class Template(NamedTuple):
    """A screen. What it would first ask the API for is `enclosed`, which saves a round trip."""

    name: str
    enclosed: Sequence[str] = ()


class GameScreens(NamedTuple):
    """One game's addresses under the site's root, and their templates."""

    home: str
    start: Template
    """The screen at `home`."""
    matches: str
    """What comes before a match's id."""
    of_a_match: Mapping[str, Template]
    """A match's screens, by what follows the id. The main one has nothing there."""
    values: Mapping[str, object]
    """What they are filled with."""
    picture: str = ""
    """What follows a match's path in the API to give its picture, if it has one."""
