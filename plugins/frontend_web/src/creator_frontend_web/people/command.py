"""`creator players`: the server's owner signs in, and lists, renames and removes players."""

import json
import sys
import time
from argparse import Namespace
from contextlib import closing

import creator_core as cc
from creator_core.store import label
from creator_frontend_web.people.leaving import delete_player
from creator_frontend_web.people.reserved import allowed_name
from creator_frontend_web.people.this_computer import owner_link, running_address, usual_address
from creator_store import accounts, codes, devices, handover, sign_in
from creator_store.prune import agrees
from creator_store.store import SqlStore

_DESKTOPS = "the desktop's matches, progress, formations and memories"


def run(args: Namespace, registry: cc.Registry) -> None:
    """On the database that `creator web` would use, whether or not that is running."""
    with closing(SqlStore()) as store:
        if args.change == "owner":
            if args.name is not None:
                print(_hand_over(store, args.name), file=sys.stderr if args.json else sys.stdout)
            print(_link(store, as_json=args.json))
        elif args.change == "remove":
            print(_remove(registry, store, _named(store, args.name), is_sure=args.yes))
        elif args.change:
            print(_change(args, registry, store, _named(store, args.name)))
        else:
            print(_listed(store, as_json=args.json))


def _named(store: SqlStore, name: str) -> accounts.Account:
    if account := accounts.named(store.database, name):
        return account
    raise cc.CreatorError(f"There is no player {name!r}. `creator players` lists them.")


def _hand_over(store: SqlStore, name: str) -> str:
    heir = _named(store, name)
    before = handover.make_owner(store.database, heir.id)
    if before == heir.id:
        return f"{heir.name} is the owner already."
    if former := accounts.of(store.database, before):
        return (
            f"{heir.name} is now the owner, and the desktop plays as them. {former.name} keeps "
            "all that was theirs, since two players who have names are never merged."
        )
    return f"{heir.name} is now the owner, and has {_DESKTOPS}."


def _link(store: SqlStore, *, as_json: bool) -> str:
    address = running_address(devices.site_id(store.database))
    code = sign_in.new_owners_link(store.database, time.time())
    url = owner_link(address or usual_address(), code)
    if as_json:
        return json.dumps({"code": code, "url": url, "seconds": codes.LINK_SECONDS}, indent=2)
    this = "This" if address else "Once the server runs, this"
    return (
        f"{this} signs a browser in as the player at this computer:\n{url}\n"
        f"It works once, within ten minutes. At another address, type {code} under Your name."
    )


def _change(
    args: Namespace, registry: cc.Registry, store: SqlStore, account: accounts.Account
) -> str:
    if args.change == "rename":
        with cc.AgentRunner(1) as runner:
            name = allowed_name(cc.Host(registry, runner, store), args.new_name)
        accounts.rename(store.database, account.id, name)
        return f"{account.name} is now {name}."
    code = sign_in.new_recovery_code(store.database, account.id)
    return f"{account.name}'s recovery code is now {code}"


def _remove(
    registry: cc.Registry, store: SqlStore, account: accounts.Account, *, is_sure: bool
) -> str:
    is_owner = account.id == store.owner()
    warning = f"{account.name} is the owner, so {_DESKTOPS} go too. " if is_owner else ""
    if not is_sure and sys.stdin.isatty():
        if not agrees(f"{warning}Remove {account.name} for good?"):
            return f"{account.name} stays."
    elif not is_sure and is_owner:
        raise cc.CreatorError(f"{warning}If you are sure, add --yes.")
    with cc.AgentRunner(1) as runner:
        given_up = delete_player(cc.Host(registry, runner, store), store, account.id)
    told = [f"Removed {account.name}, with their progress, formations, bots and rating."]
    if given_up:
        told.append(f"Unfinished matches given up: {given_up}.")
    if is_owner:
        told.append("The desktop's data went too, and the player at this computer starts afresh.")
    return " ".join(told)


def _listed(store: SqlStore, *, as_json: bool) -> str:
    players, owner = accounts.everyone(store.database), store.owner()
    if as_json:
        rows = [{"id": each.name, **each.standing, "owner": each.id == owner} for each in players]
        return json.dumps(rows, indent=2)
    lines = [f"{'SINCE':10}  RATING  GAMES  NAME"]
    for each in players:
        since = time.strftime("%Y-%m-%d", time.localtime(each.created))
        rating = each.standing["rating"] if each.games else "-"
        lines.append(f"{since}  {rating:>6}  {each.games:>5}  {label(each.id, each.name)}")
    table = "\n".join(lines) if players else "Nobody has chosen a name on this server."
    who = next((f"is {each.name}" for each in players if each.id == owner), "has no name")
    return f"{table}\nThe owner, who is the player at this computer, {who}."
