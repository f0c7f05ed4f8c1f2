"""Deleting a player, as they or the server's owner may."""

import contextlib

import creator_core as cc
from creator_frontend_web.sql import handover
from creator_frontend_web.sql.store import SqlStore


def delete_player(host: cc.Host, store: SqlStore, player: str) -> int:
    """Delete all of theirs. Returns how many matches by link it gave up, so that nobody waits."""
    given_up = 0
    for match_id in handover.unfinished_matches(store.database, player):
        # One that cannot be opened, or has just ended, is left as it is.
        with contextlib.suppress(cc.CreatorError):
            if (match := host.open(match_id)).by_link:
                host.act(match_id, player, "abort" if match.may_abort else "resign")
                given_up += 1
    handover.delete(store.database, player)
    return given_up
