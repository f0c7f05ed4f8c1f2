"""Drawings from the editor. Until it is saved, one lives only in its link and its matches."""

from collections.abc import Sequence
from typing import Any

import creator_core as cc
from creator_frontend_web.serving.errors import InvalidError

_ID = "custom"
_UNNAMED = "My formation"
_LONGEST_NAME = 60


def drawn_formation(text: str) -> cc.Formation:
    """Read a formation's text form. It cannot pass for an installed one."""
    formation = cc.Formation.parse(text)
    return drawing(formation.name, formation.grid)


def drawing(name: str, grid: Sequence[Any]) -> cc.Formation:
    """The same, from a name and rows."""
    if len(name) > _LONGEST_NAME:
        raise InvalidError(f"A formation's name has {_LONGEST_NAME} characters at most.")
    return cc.Formation.from_grid(_ID, name.strip() or _UNNAMED, grid).cleaned()
