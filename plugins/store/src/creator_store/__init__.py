"""The one database, on SQLite or PostgreSQL, and the commands that look after it."""

import argparse
import atexit
import os
import weakref
from pathlib import Path

import creator_core as cc
from creator_core.store import LastingStore
from creator_store.place import URL_VARIABLE, usual_file

_MOST_DAYS = 10_000

# Weakly, so that a store which a program drops lets go of its files.
_opened = weakref.WeakSet[LastingStore]()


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


def _configure_file(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the backup, such as club.zip")


def _run_backup(args: argparse.Namespace, _registry: cc.Registry) -> None:
    from creator_store.backup.commands import back_up

    back_up(args.file)


def _run_restore(args: argparse.Namespace, _registry: cc.Registry) -> None:
    from creator_store.backup.commands import put_back

    put_back(args.file)


@cc.hookimpl
def creator_commands() -> list[cc.CommandSpec]:
    """Let the database's owner make room, back it up and restore it."""
    about = "Show how full the database is, or delete what has long lain idle"
    saves = "Save the data folder and the database in one file"
    restores = "Put a backup in place of the data folder and the database, which are kept"
    return [
        cc.CommandSpec("prune", _run_prune, description=about, configure=_configure_prune),
        cc.CommandSpec("backup", _run_backup, description=saves, configure=_configure_file),
        cc.CommandSpec("restore", _run_restore, description=restores, configure=_configure_file),
    ]


def _open() -> LastingStore:
    # Imported here so that listing plugins does not load SQLAlchemy.
    from creator_store.store import SqlStore

    _opened.add(store := SqlStore())
    return store


@atexit.register
def _close_all() -> None:
    for store in list(_opened):
        store.close()


def _exists() -> bool:
    return bool(os.environ.get(URL_VARIABLE, "").strip()) or os.path.exists(usual_file())  # noqa: PTH110


@cc.hookimpl
def creator_stores() -> list[cc.StoreSpec]:
    """Keep the player at this computer in the database that `creator web` uses."""
    return [cc.StoreSpec("database", _open, exists=_exists)]
