"""The one database, on SQLite or PostgreSQL, and the command `creator prune`."""

import argparse

import creator_core as cc

_MOST_DAYS = 10_000


def _days(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= _MOST_DAYS:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of days from 1 to {_MOST_DAYS}")
    return int(text)


def _configure_prune(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--older-than",
        type=_days,
        metavar="DAYS",
        help="say what has lain unchanged for so long, and ask whether to delete it",
    )
    parser.add_argument("--all", action="store_true", help="named players' matches too")
    parser.add_argument("-y", "--yes", action="store_true", help="do not ask first")


def _run_prune(args: argparse.Namespace, _registry: cc.Registry) -> None:
    from creator_store.prune import run

    run(args)


@cc.hookimpl
def creator_commands() -> list[cc.CommandSpec]:
    """Let the database's owner make room."""
    about = "Show how full the database is, or delete what has long lain idle"
    return [cc.CommandSpec("prune", _run_prune, description=about, configure=_configure_prune)]
