"""Finishes the migration of the games of Creation that schema 2 kept as page entries."""

import logging
from typing import Any

import creator_core as cc
from creator_store.database import UnavailableError
from creator_store.store import SqlStore

_GAME, _QUEUE = "creation", "creation.old"

_log = logging.getLogger(__name__)


def adopt_queued_games(host: cc.Host, store: SqlStore) -> None:
    """Turn each into a match, once. Without Creation they wait, as does one that is damaged."""
    queue = store.for_page(_QUEUE)
    for key, updated in queue.entries().items() if _GAME in host.registry.games else ():
        try:
            creation: Any = host.game(_GAME)
            if entry := queue.get(key):
                match = creation.from_page_entry(key.removeprefix("game-"), entry.value)
                match.revision, match.updated = entry.revision, updated
                store.adopt(host.stored_form(match), queue, key)
        except UnavailableError:
            raise
        except Exception as error:  # noqa: BLE001 - one entry must not keep the server down
            _log.error("The entry %s of Creation is damaged, and left as it is: %r", key, error)
