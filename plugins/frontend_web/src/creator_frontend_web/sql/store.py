"""Matches and memories in a database that several processes can share."""

import json
import time
from collections.abc import Callable
from typing import Any

import sqlalchemy as sa

import creator_core as cc
from creator_frontend_web.errors import StaleError
from creator_frontend_web.limits import Limits
from creator_frontend_web.sql import room
from creator_frontend_web.sql.database import Database
from creator_frontend_web.sql.page_store import SqlPageStore
from creator_frontend_web.sql.schema import matches, memories, prepare, turns
from creator_frontend_web.sql.turns import StoredTurns
from creator_frontend_web.sql.waiting import WaitingRoom
from creator_frontend_web.store import StoredMatch, StoredMemory

# A view shows the last turn, and whether one of the last two can be undone.
_TURNS_AT_HAND = 2
_OWNER_COLUMNS = {cc.Team.BLUE.value: "blue_owner", cc.Team.RED.value: "red_owner"}

# Built once: building a statement takes longer than running it.
_THE_MATCH = matches.c.id == sa.bindparam("match")
_LIVE_MATCHES = matches.select().where(matches.c.updated >= sa.bindparam("expiry"))
_GET = _LIVE_MATCHES.where(_THE_MATCH)
_SWAP = matches.update().where(_THE_MATCH, matches.c.revision == sa.bindparam("expected"))
_SWAP_FORWARD = _SWAP.where(matches.c.plies == sa.bindparam("kept"))
_ADD_TURNS = turns.insert()
_DROP_TURNS = turns.delete().where(
    turns.c.match_id == sa.bindparam("match"), turns.c.ply >= sa.bindparam("kept")
)
_THE_MEMORY = sa.and_(
    memories.c.visitor == sa.bindparam("of"), memories.c.agent_id == sa.bindparam("agent")
)
_GET_MEMORY = memories.select().where(_THE_MEMORY)
_SWAP_MEMORY = memories.update().where(_THE_MEMORY, memories.c.revision == sa.bindparam("expected"))


class SqlStore:
    """A `MatchStore` on SQLite or PostgreSQL. By default the environment sets both arguments."""

    def __init__(
        self,
        url: str | None = None,
        limits: Limits | None = None,
        clock: Callable[[], float] = time.time,
    ) -> None:
        self._limits = limits or Limits.from_environment()
        self._clock = clock
        self.database = Database(url)
        prepare(self.database)
        self.waiting = WaitingRoom(self.database, self._limits.max_waiting)

    def add(self, match: StoredMatch, *, replacing: str | None = None) -> None:
        """Keep a new match, dropping `replacing`; or raise `FullError` or `TooManyError`."""
        row = {"id": match.id, "visitor": match.visitor, **self._row(match)}
        played = _turn_rows(match, 0)
        with self.database.writing(alone=True) as connection:
            if replacing is not None:
                connection.execute(matches.delete().where(matches.c.id == replacing))
            room.make_room_for_match(connection, self._limits, match.visitor, self._clock())
            connection.execute(matches.insert(), row)
            if played:
                connection.execute(_ADD_TURNS, played)

    def get(self, match_id: str) -> StoredMatch | None:
        """Return the latest revision of a match, if it is kept."""
        found = self._select(_GET, match=match_id)
        return found[0] if found else None

    def matches_of(self, visitor: str, limit: int) -> list[StoredMatch]:
        """Return the matches in which the visitor owns a seat, the last changed first."""
        seated = sa.or_(*(matches.c[column] == visitor for column in _OWNER_COLUMNS.values()))
        newest = _LIVE_MATCHES.where(seated).order_by(matches.c.updated.desc())
        return self._select(newest.limit(limit))

    def swap(self, match: StoredMatch, *, expected_revision: int) -> bool:
        """Keep `match` only if the kept revision is the expected one, and say whether it was."""
        which = {"match": match.id, "kept": match.turns.kept}
        try:
            row = {**self._row(match), **which, "expected": expected_revision}
        except StaleError:
            return False
        played = _turn_rows(match, match.turns.kept)
        with self.database.writing() as connection:
            if not connection.execute(_SWAP_FORWARD, row).rowcount:
                # Either the revision is stale, or turns were taken back.
                if not connection.execute(_SWAP, row).rowcount:
                    return False
                connection.execute(_DROP_TURNS, which)
            if played:
                connection.execute(_ADD_TURNS, played)
        self.waiting.announce(matches, match.id, match.revision)
        return True

    def wait(self, match_id: str, revision: int, timeout: float) -> bool:
        """Block until the kept revision differs (True) or time is up; or raise `BusyError`."""
        return self.waiting.wait(matches, match_id, revision, timeout)

    def get_memory(self, visitor: str, agent_id: str) -> StoredMemory:
        """Return the latest revision of a memory; revision 0 if none is kept."""
        with self.database.reading() as connection:
            row = connection.execute(_GET_MEMORY, {"of": visitor, "agent": agent_id}).first()
        if row is None:
            return StoredMemory(visitor, agent_id)
        return StoredMemory(visitor, agent_id, row.revision, json.loads(row.memory))

    def swap_memory(self, memory: StoredMemory, *, expected_revision: int) -> bool:
        """As `swap`, for a memory. At the limit, a new one displaces the longest unchanged."""
        which = {"of": memory.visitor, "agent": memory.agent_id}
        row = {
            "revision": memory.revision,
            "updated": self._clock(),
            "memory": _json(memory.memory),
        }
        with self.database.writing(alone=expected_revision == 0) as connection:
            if expected_revision:
                changes = {**row, **which, "expected": expected_revision}
                return bool(connection.execute(_SWAP_MEMORY, changes).rowcount)
            if connection.execute(_GET_MEMORY, which).first():
                return False
            room.make_room_for_memory(connection, self._limits)
            key = {"visitor": memory.visitor, "agent_id": memory.agent_id}
            connection.execute(memories.insert(), {**key, **row})
            return True

    def for_page(self, page_id: str) -> cc.PageStore:
        """Return the private store of a plugin's page."""
        return SqlPageStore(page_id, self.database, self.waiting, self._limits, self._clock)

    def _select(self, query: sa.Executable, **values: str) -> list[StoredMatch]:
        expiry = room.expiry(self._limits, self._clock())
        with self.database.reading() as connection:
            rows = connection.execute(query, {**values, "expiry": expiry}).mappings().all()
        return [self._match(row) for row in rows]

    def _row(self, match: StoredMatch) -> dict[str, Any]:
        latest = [turn.to_json() for turn in match.turns[-_TURNS_AT_HAND:]]
        return {
            "revision": match.revision,
            "plies": len(match.turns),
            "finished": match.finished,
            "updated": self._clock(),
            "state": _json([dict(match.snapshot), dict(match.notes), latest]),
            **{column: match.owners.get(team) for team, column in _OWNER_COLUMNS.items()},
        }

    def _match(self, row: sa.RowMapping) -> StoredMatch:
        snapshot, notes, latest = json.loads(row["state"])
        played = StoredTurns(
            self.database, row["id"], row["revision"], row["plies"], snapshot["formation"], latest
        )
        return StoredMatch(
            id=row["id"],
            revision=row["revision"],
            snapshot=snapshot,
            turns=cc.History(played),
            finished=row["finished"],
            owners={team: row[at] for team, at in _OWNER_COLUMNS.items() if row[at] is not None},
            visitor=row["visitor"],
            notes=notes,
            updated=row["updated"],
        )


def _turn_rows(match: StoredMatch, start: int) -> list[dict[str, Any]]:
    shared = {"match_id": match.id, "revision": match.revision}
    numbered = enumerate(match.turns[start:], start)
    return [{**shared, "ply": ply, "turn": _json(turn.to_json())} for ply, turn in numbered]


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
