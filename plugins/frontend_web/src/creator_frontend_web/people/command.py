"""`creator players`: the server's owner lists, renames and removes players."""

import json
import sys
import time
from argparse import Namespace
from contextlib import closing

import creator_core as cc
from creator_frontend_web.people.leaving import delete_player
from creator_store import accounts, codes
from creator_store.names import checked_name
from creator_store.store import SqlStore


def run(args: Namespace, registry: cc.Registry) -> None:
    """On the database that `creator web` would use, whether or not that is running."""
    with closing(SqlStore()) as store:
        if args.change:
            print(_change(args, registry, store))
        else:
            print(_listed(accounts.everyone(store.database), as_json=args.json))


def _change(args: Namespace, registry: cc.Registry, store: SqlStore) -> str:
    if (account := accounts.named(store.database, args.name)) is None:
        raise cc.CreatorError(f"There is no player {args.name!r}. `creator players` lists them.")
    if args.change == "rename":
        accounts.rename(store.database, account.id, name := checked_name(args.new_name))
        return f"{account.name} is now {name}."
    if args.change == "recover":
        accounts.set_recovery(store.database, account.id, code := codes.new_code())
        return f"{account.name}'s recovery code is now {code}"
    question = f"Remove {account.name} for good? [y/N] "
    if sys.stdin.isatty() and not args.yes and input(question).strip().lower() not in ("y", "yes"):
        return f"{account.name} stays."
    with cc.AgentRunner(1) as runner:
        given_up = delete_player(cc.Host(registry, runner, store), store, account.id)
    removed = f"Removed {account.name}, with their progress, formations and rating."
    return f"{removed} Unfinished matches given up: {given_up}." if given_up else removed


def _listed(players: list[accounts.Account], *, as_json: bool) -> str:
    if as_json:
        return json.dumps([{"id": each.name, **each.standing} for each in players], indent=2)
    lines = [f"{'SINCE':10}  RATING  GAMES  NAME"]
    for each in players:
        since = time.strftime("%Y-%m-%d", time.localtime(each.created))
        rating = each.standing["rating"] if each.games else "-"
        lines.append(f"{since}  {rating:>6}  {each.games:>5}  {each.name}")
    return "\n".join(lines) if players else "Nobody has chosen a name on this server."
