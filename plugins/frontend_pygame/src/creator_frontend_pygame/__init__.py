"""CREATOR in a window: the `creator desktop` command."""

import argparse

import creator_core as cc
from creator_frontend_pygame.environment import has_display, prepare


def _configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("record", nargs="?", metavar="FILE", help="a saved match to open")
    parser.add_argument("--formation", metavar="ID", help="start at once, on this formation")
    parser.add_argument("--variant", metavar="ID", help="start at once, under these rules")
    for side in "blue", "red":
        parser.add_argument(
            f"--{side}", metavar="PLAYER", help="human, an agent's id, bot.py:Class or cmd:COMMAND"
        )


def _run(args: argparse.Namespace, registry: cc.Registry) -> None:
    prepare()
    # Imported here so that listing plugins does not load pygame.
    from creator_frontend_pygame.launch import launch

    launch(args, registry)


@cc.hookimpl
def creator_frontends() -> list[cc.FrontendSpec]:
    """Offer the desktop game."""
    return [
        cc.FrontendSpec(
            "desktop",
            _run,
            name="Desktop",
            description="play in a window",
            configure=_configure,
            priority=20,
            usable=has_display,
        )
    ]
