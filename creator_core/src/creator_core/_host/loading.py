"""Making an installed game, and checking what it declares."""

from typing import Any

from creator_core._errors import MissingPluginError, describe_exception
from creator_core._host.game import Game
from creator_core._match.dice import Dice
from creator_core._plugins.registry import Registry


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
