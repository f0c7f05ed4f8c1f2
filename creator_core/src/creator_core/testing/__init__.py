"""Checks for plugin authors. Each returns quietly, or raises `CheckError`."""

from creator_core.testing._agents import check_agent
from creator_core.testing._formations import check_formation
from creator_core.testing._games import check_game
from creator_core.testing._languages import check_language
from creator_core.testing._samples import CheckError
from creator_core.testing._variants import check_variant

__all__ = [
    "CheckError",
    "check_agent",
    "check_formation",
    "check_game",
    "check_language",
    "check_variant",
]
