"""Deleting a player, as they or the server's owner may."""

import contextlib

import creator_core as cc
from creator_store import bots, handover, inbox
from creator_store.store import SqlStore

_UNREADABLE = cc.DamagedError, cc.MissingPluginError, cc.NoMatchError


def delete_player(host: cc.Host, store: SqlStore, player: str) -> int:
    """Delete all of theirs, and their bots. Returns how many matches by link it gave up."""
    made = bots.made_by(store.database, player)
    given_up, seen = sum(delete_player(host, store, bot.id) for bot in made), set[str]()
    # Meanwhile an opponent may have accepted a rematch.
    while waiting := set(handover.unfinished_matches(store.database, player)) - seen:
        seen |= waiting
        for match_id in waiting:
            with contextlib.suppress(*_UNREADABLE, cc.OutOfTurnError):
                if host.open(match_id).by_link:
                    host.leave(match_id, player)
                    given_up += 1
    for match_id in inbox.challenges(store.database, player, even_shut_out=True):
        with contextlib.suppress(*_UNREADABLE, cc.OutOfTurnError, cc.NoSeatError):
            host.act(match_id, player, "decline")
    handover.delete(store.database, player)
    return given_up
