"""Matches as a store is handed them, with no game behind them."""

import sqlalchemy as sa
from attrs import evolve

import creator_core as cc
from creator_core.store import StoredMatch


def made_up(start, stop, mark="first"):
    """The store holds any JSON. Every turn differs, so that none can pass for another."""
    return [{"ply": ply, "by": mark} for ply in range(start, stop)]


def stored(id, turns=0, visitor="ann", owners=None, **changes):
    owners = owners or {}
    fields = {"id": id, "game": "toy", "revision": 0, "snapshot": {}, "notes": {}}
    fields |= {"finished": False, "owners": owners, "players": set(owners.values())}
    return StoredMatch(**fields | changes, starter=visitor, turns=made_up(0, turns))


def advance(store, id, *, undo=0, turns=0, mark="later"):
    match = store.get(id)
    kept = len(match.turns) - undo
    added = made_up(kept, kept + turns, mark)
    history = cc.History(match.turns)
    for _ in range(undo):
        history = history.shortened()
    following = evolve(
        match, revision=match.revision + 1, turns=history.extended(*added), kept=kept
    )
    assert store.swap(following)
    return added


def kept(store, ids):
    return "".join(id for id in ids if store.get(id))


def count(store, table):
    with store.database.reading() as connection:
        return connection.execute(sa.select(sa.func.count()).select_from(table)).scalar_one()
