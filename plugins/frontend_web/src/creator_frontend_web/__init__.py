"""CREATOR in a browser: the commands `creator web` and `creator players`."""

import argparse
from collections.abc import Callable

import creator_core as cc
from creator_frontend_web.people.this_computer import usual_port

_HIGHEST_PORT = 65535
_MOST_WORKERS = 60


def _whole(what: str, least: int, most: int) -> Callable[[str], int]:
    def whole(text: str) -> int:
        if not text.isdecimal() or not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"{text!r} is not {what} from {least} to {most}")
        return int(text)

    return whole


def _configure(parser: argparse.ArgumentParser) -> None:
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--host", default="127.0.0.1", help="where to listen (default: 127.0.0.1)")
    where.add_argument(
        "--lan",
        action="store_const",
        const="0.0.0.0",
        dest="host",
        help="let others on this network play, and show the address for them",
    )
    parser.add_argument(
        "--port",
        type=_whole("a port", 0, _HIGHEST_PORT),
        default=usual_port(),
        help="0 picks a free port (default: $PORT, else 8000)",
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument(
        "--workers",
        type=_whole("a number", 1, _MOST_WORKERS),
        default=1,
        metavar="N",
        help="server processes (default: 1)",
    )


def _run(args: argparse.Namespace, registry: cc.Registry) -> None:
    # Imported here so that listing plugins does not load Flask.
    from creator_frontend_web.server import serve

    serve(registry, args.host, args.port, browser=not args.no_browser, workers=args.workers)


@cc.hookimpl
def creator_frontends() -> list[cc.FrontendSpec]:
    """Offer the web game."""
    return [
        cc.FrontendSpec(
            id="web",
            name="Web",
            description="Play in a browser",
            configure=_configure,
            run=_run,
            priority=10,
        )
    ]


def _configure_players(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="list them as JSON")
    changes = parser.add_subparsers(dest="change", metavar="CHANGE")
    owner = changes.add_parser("owner", help="sign a browser in as the player at this computer")
    rename = changes.add_parser("rename", help="give a player another name")
    remove = changes.add_parser("remove", help="delete a player, and all that is only theirs")
    recover = changes.add_parser("recover", help="make a new recovery code for a player")
    for each in rename, remove, recover:
        each.add_argument("name")
    rename.add_argument("new_name")
    owner.add_argument(
        "name", nargs="?", help="first make this player the owner, with a nameless owner's data"
    )
    owner.add_argument(
        "--json", action="store_true", default=argparse.SUPPRESS, help="give the link as JSON"
    )
    remove.add_argument("-y", "--yes", action="store_true", help="do not ask first")


def _run_players(args: argparse.Namespace, registry: cc.Registry) -> None:
    from creator_frontend_web.people.command import run

    run(args, registry)


@cc.hookimpl
def creator_commands() -> list[cc.CommandSpec]:
    """Let the server's owner look after its players."""
    about = "Sign in as the owner; list, rename or remove named players"
    return [
        cc.CommandSpec("players", _run_players, description=about, configure=_configure_players)
    ]
