"""`creator prune`: the server's owner sees how full it is, and deletes what has long lain idle."""

import sys
import time
from argparse import Namespace
from contextlib import closing

import creator_core as cc
from creator_store import pruning, usage
from creator_store.database import Database
from creator_store.room import DAY
from creator_store.store import SqlStore


def run(args: Namespace) -> None:
    """On the database that `creator web` would use, whether or not that is running."""
    if args.older_than is None and (args.all or args.yes):
        raise cc.CreatorError("Say what is to go, with --older-than DAYS.")
    with closing(SqlStore()) as store:
        if args.older_than is not None:
            _prune(store.database, args)
            return
        with store.database.reading() as connection:
            in_use = usage.census(connection)
        print(f"{store.database} holds:")
        for field, used in in_use.items():
            print(f"  {usage.described(store.room.limits, field, used)}")
        print("`creator prune --older-than DAYS` says what could go, and asks.")


def _prune(database: Database, args: Namespace) -> None:
    time_then = time.time() - args.older_than * DAY
    since = time.strftime("%Y-%m-%d", time.localtime(time_then))
    kinds = pruning.idle_since(time_then, of_named_players=args.all)
    found = [(kind, rows) for kind in kinds if (rows := kind.count(database))]
    spared = "" if args.all else " Named players' matches and entries stay, unless with --all."
    if not found:
        print(f"Nothing to delete has lain unchanged since {since}.{spared}")
        return
    print(f"Unchanged since {since}, in {database}:")
    for kind, rows in found:
        print(f"  {kind.what}: {rows:,}")
    print(f"Names, ratings, formations and all that is your own stay.{spared}")
    if args.yes or agrees("Delete these for good?"):
        print(f"Deleted {sum(kind.delete(database) for kind, _ in found):,} in all.")
    else:
        print("Nothing was deleted. With --yes it is, unasked.")


def agrees(question: str) -> bool:
    """Whether somebody at a terminal says yes. Ctrl-D is a no."""
    try:
        return sys.stdin.isatty() and input(f"{question} [y/N] ").strip().lower() in ("y", "yes")
    except EOFError:
        return False
