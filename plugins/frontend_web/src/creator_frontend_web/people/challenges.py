"""Open challenges, as the lobby lists them."""

import contextlib
from typing import Any

import creator_core as cc
from creator_frontend_web.sql.store import SqlStore

MOST_LISTED = 50


def withdraw_others(host: cc.Host, store: SqlStore, begun: cc.HostedMatch[Any]) -> None:
    """Those who sit down to a public match would leave the takers of their others waiting."""
    if not begun.public or begun.open_seats or _is_slow(begun):
        return
    for player in set(begun.owners.values()):
        for read in store.lobby("open", MOST_LISTED, starter=player):
            # One that cannot be opened, or has just been taken, is left as it is.
            with contextlib.suppress(cc.CreatorError):
                other = host.resume(read())
                if {*other.owners.values()} == {player} and not _is_slow(other):
                    host.act(other.id, player, "abort", revision=other.revision)


def _is_slow(match: cc.HostedMatch[Any]) -> bool:
    return bool(match.clock and match.clock.control.days)
