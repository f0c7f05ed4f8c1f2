"""Creation: a game of velocity, blocks and a bouncing sphere."""

from argparse import ArgumentParser, Namespace
from typing import Any
from wsgiref.types import WSGIApplication

import creator_core as cc

_DESCRIPTION = "a game of velocity, blocks and a bouncing sphere"

# The imports wait for a call, so that listing plugins stays cheap and needs no Flask.


def _configure(parser: ArgumentParser) -> None:
    from creator_game_creation.terminal.command import configure

    configure(parser)


def _run(args: Namespace, registry: cc.Registry) -> int | None:
    from creator_game_creation.terminal.command import run

    return run(args, registry)


def _create_page(store: cc.PageStore) -> WSGIApplication:
    from creator_game_creation.web.app import create_app

    return create_app()


def _create_game(*arguments: Any) -> cc.Game[Any]:
    from creator_game_creation.hosted import Creation

    return Creation(*arguments)


@cc.hookimpl
def creator_games() -> list[cc.GameSpec]:
    """The game, for the terminal and the web alike."""
    return [cc.GameSpec("creation", "Creation", _create_game)]


@cc.hookimpl
def creator_commands() -> list[cc.CommandSpec]:
    """`creator creation`."""
    description = f"play Creation, {_DESCRIPTION}"
    return [cc.CommandSpec("creation", _run, description=description, configure=_configure)]


@cc.hookimpl
def creator_web_pages() -> list[cc.WebPageSpec]:
    """The page, wherever the web game is installed."""
    return [
        cc.WebPageSpec("creation", "Creation", _create_page, description=_DESCRIPTION.capitalize())
    ]
