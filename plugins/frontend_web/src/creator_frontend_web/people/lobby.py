"""Which public matches the lobby shows, when there are more than it can."""

import collections

from creator_frontend_web.serving.presence import Presence
from creator_store import lobby
from creator_store.database import Database
from creator_store.topics import LOBBY

_CANDIDATES = 1000
# Every five from one address rank a step lower, and one whose maker is away three steps.
_OF_AN_ADDRESS_A_STEP, _STEPS_FOR_AWAY = 5, 3


def chosen(
    database: Database, presence: Presence, kind: str, limit: int, viewer: str | None
) -> list[str]:
    """The ids of the `open` or `live` matches to show. The viewer's own are among them."""
    rows = lobby.latest(database, kind, _CANDIDATES)
    is_away = {
        id: not presence.has(id, starter) and not presence.has(LOBBY, starter)
        for id, starter, _ in rows
    }
    seen: collections.Counter[str] = collections.Counter()
    rank = {}
    for id, starter, source in sorted(rows, key=lambda row: is_away[row.id]):
        steps = seen[source] // _OF_AN_ADDRESS_A_STEP + is_away[id] * _STEPS_FOR_AWAY
        rank[id] = -1 if starter == viewer else steps
        seen[source] += 1
    return sorted(is_away, key=rank.__getitem__)[:limit]
