"""Making the installed games, and finding the one that wrote a record."""

import contextlib
import json
from typing import Any

from creator_core._errors import MissingPluginError, describe_exception
from creator_core._host.game import Game
from creator_core._match.dice import Dice
from creator_core._plugins.registry import Registry
from creator_core._text import decode_text


def load_game(
    registry: Registry, game_id: str, dice: Dice | None = None, seed: int | None = None
) -> Game[Any]:
    """An installed game; or a `MissingPluginError` that names its plugin and its fault."""
    spec = registry.games[game_id]
    try:
        game = spec.create(registry, dice, seed)
    except Exception as error:  # noqa: BLE001 - a broken plugin fails alone and by name
        fault = f"making it raised {describe_exception(error)}"
    else:
        fault = game.declaration_fault() if isinstance(game, Game) else "it is not a Game"
    if fault:
        lost = f"The game {game_id!r} of the plugin {registry.games.provider(game_id)}"
        raise MissingPluginError(f"{lost} cannot be played, because {fault}.")
    loaded: Game[Any] = game
    return loaded


def game_of_record(registry: Registry, content: bytes) -> str | None:
    """The id of the game whose `record_format` a file has, if any does."""
    try:
        written = json.loads(decode_text(content))["format"]
    except (ValueError, LookupError, TypeError, RecursionError):
        return None
    for game_id in registry.games:
        with contextlib.suppress(MissingPluginError):
            if written and load_game(registry, game_id).record_format == written:
                return game_id
    return None
