"""Creation: a game of velocity, blocks and a bouncing sphere."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

import creator_core as cc

# The imports wait for a call, so that listing plugins stays cheap.


def _configure(parser: ArgumentParser) -> None:
    from creator_game_creation.terminal.command import configure

    configure(parser)


def _run(args: Namespace, registry: cc.Registry) -> int | None:
    from creator_game_creation.terminal.command import run

    return run(args, registry)


def _create_game(*arguments: Any) -> cc.Game[Any]:
    from creator_game_creation.hosted import Creation

    return Creation(*arguments)


@cc.hookimpl
def creator_games() -> list[cc.GameSpec]:
    """The game, for the terminal and the web alike."""
    return [cc.GameSpec("creation", "Creation", _create_game, folder=Path(__file__).parent / "web")]


@cc.hookimpl
def creator_commands() -> list[cc.CommandSpec]:
    """`creator creation`."""
    description = "play Creation, a game of velocity, blocks and a bouncing sphere"
    return [cc.CommandSpec("creation", _run, description=description, configure=_configure)]
