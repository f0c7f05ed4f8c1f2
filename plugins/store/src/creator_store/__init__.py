"""The one database, on SQLite or PostgreSQL, and the command `creator prune`."""

import argparse
import os
import weakref

import creator_core as cc
from creator_core.store import LastingStore
from creator_store.place import URL_VARIABLE, usual_file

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


def _open() -> LastingStore:
    # Imported here so that listing plugins does not load SQLAlchemy.
    from creator_store.store import SqlStore

    store = SqlStore()
    weakref.finalize(store, store.database.close)
    return store


def _exists() -> bool:
    return bool(os.environ.get(URL_VARIABLE, "").strip()) or os.path.exists(usual_file())  # noqa: PTH110


@cc.hookimpl
def creator_stores() -> list[cc.StoreSpec]:
    """Keep the player at this computer in the database that `creator web` uses."""
    return [cc.StoreSpec("database", _open, exists=_exists)]
