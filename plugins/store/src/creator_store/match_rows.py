"""A match on its way into its rows, and out of them."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from typing import Any

import msgspec
import sqlalchemy as sa

import creator_core as cc
from creator_core import trn
from creator_core.store import LazyTurns, StoredMatch, StoredMemory
from creator_store import accounts, inbox, owner, schema, topics, tournaments, turns
from creator_store import memories as memory_rows
from creator_store.database import Database
from creator_store.encoding import encoded
from creator_store.errors import RefusedError
from creator_store.room import Room
from creator_store.schema import listings, matches

# A view shows the last turn, and whether one of the last two can be undone.
_TURNS_AT_HAND = 2
_TURNS_READ_TOGETHER = 16
_TURNS_A_WEIGHING = 128
_MATCHES_WITH_NAMES_AT_HAND = 8192

_STATE = msgspec.json.Decoder(tuple[dict[str, Any], dict[str, Any], list[Any]])
_OWNERS = msgspec.json.Decoder(dict[str, str])

# Built once: building a statement takes longer than running it.
_THE_MATCH = matches.c.id == sa.bindparam("match")
_NAMES_REVISION = sa.select(schema.topics.c.revision).filter_by(id=topics.NAMES).scalar_subquery()
LIVE = sa.select(matches, _NAMES_REVISION).where(
    (matches.c.updated >= sa.bindparam("expiry")) | owner.HAS_MATCH
)
_SWAP = (
    matches.update()
    .where(_THE_MATCH, matches.c.revision == sa.bindparam("expected"))
    .values(
        due=sa.case(
            (matches.c.finished, matches.c.due), else_=sa.bindparam("now_due", type_=sa.Double)
        )
    )
)
# The usual swap, which takes no turn back and leaves the lobby as it is.
_SWAP_FORWARD = _SWAP.where(
    matches.c.plies == sa.bindparam("kept"),
    matches.c.lobby.is_not_distinct_from(sa.bindparam("listed")),
)
_LOBBY = sa.select(matches.c.lobby).where(_THE_MATCH)


class MatchRows:
    """Does the slow part of a change at once, and gives the rest for a transaction to run."""

    def __init__(self, database: Database, room: Room) -> None:
        self.database, self.room = database, room
        # A match's row comes with the revision of all names, so most turns need not look any up.
        self._names_at = functools.lru_cache(_MATCHES_WITH_NAMES_AT_HAND)(
            lambda _revision, players: accounts.names_of(database, players)
        )

    def readers(self, query: sa.Executable) -> dict[str, Callable[[], StoredMatch]]:
        """By id, what reads each row of `LIVE`, narrowed. Reading a damaged one raises."""
        rows = self.database.fetch(query, expiry=self.room.expiry())
        return {row.id: functools.partial(self.match, row) for row in rows}

    def match(self, row: Sequence[Any]) -> StoredMatch:
        """A row of `LIVE`; or raise `cc.DamagedError`."""
        match_id, revision, plies, finished, updated, starter, state, game, owners, due, *_ = row
        try:
            snapshot, notes, latest = _STATE.decode(state)
            owners = _OWNERS.decode(owners)
            if not len(latest) <= plies or revision < 0:
                raise ValueError("its counts are wrong")
        except (msgspec.DecodeError, ValueError, TypeError, RecursionError) as error:
            raise cc.DamagedError.of(match_id, cc.tr("its row cannot be read")) from error
        read = functools.partial(turns.read, self.database, match_id, revision)
        return StoredMatch(
            id=match_id,
            game=game,
            revision=revision,
            snapshot=snapshot,
            turns=LazyTurns(plies, read, latest=latest, page=_TURNS_READ_TOGETHER),
            finished=bool(finished),
            owners=owners,
            starter=starter,
            notes=notes,
            due=due,
            updated=updated,
            names_of=lambda players: self._names_at(row[-1], frozenset(players)),
        )

    def swapping(
        self,
        match: StoredMatch,
        memories: Sequence[StoredMemory] = (),
        sequel: StoredMatch | None = None,
    ) -> tuple[Callable[[sa.Connection], bool], Sequence[Any]]:
        """The work, which says whether it kept a match's next revision; and the row after it."""
        plies, kept, most = len(match.turns), match.kept, match.most_turns
        if plies > max(most, kept) and match.starter != owner.of(self.database):
            raise RefusedError(
                trn(
                    "A match here has {count:,} turn at most. Download it to go on.",
                    "A match here has {count:,} turns at most. Download it to go on.",
                    most,
                )
            )
        which = {"match": match.id, "expected": match.revision - 1}
        row = {**self._row(match), **which, "now_due": match.due}
        forward = {**row, "kept": kept, "listed": match.lobby}
        played = turns.one_by_one(match)
        insert_sequel = sequel and self.insertion(sequel)
        if match.result:
            from creator_store import ratings  # OpenSkill is slow to import.

        def work(connection: sa.Connection) -> bool:
            self.room.require_in_lobby(connection, match)
            if not connection.execute(_SWAP_FORWARD, forward).rowcount:
                # The revision is stale, turns were taken back, or its place in the lobby changes.
                was = connection.scalar(_LOBBY, which)
                if not connection.execute(_SWAP, row).rowcount:
                    return False
                turns.take_back(connection, match.id, kept)
                if was != match.lobby:
                    topics.touch(connection, topics.LOBBY)
            if match.lobby == "open":
                topics.touch(connection, topics.LOBBY)
            if played:
                connection.execute(turns.ADD_ONE, played)
            if match.finished or plies // _TURNS_A_WEIGHING > kept // _TURNS_A_WEIGHING:
                self._weigh(connection, match, len(row["state"]))
            _list(connection, match)
            if match.is_turning_point:
                inbox.touch(connection, match)
            for memory in memories:
                memory_rows.swap(connection, memory, self.room)
            if match.result:
                ratings.apply(connection, match.id, match.result, self.room.now())
            if match.pairing:
                tournaments.note_ending(connection, match.id, *match.pairing)
            if insert_sequel:
                insert_sequel(connection)
            # This process's waiters are woken by the host, which has the match at hand.
            change = topics.Change(matches.name, match.id, match.revision)
            self.database.publish(connection, [change])
            return True

        first = match.id, match.revision, plies, match.finished, row["updated"], match.starter
        return work, (*first, row["state"], match.game, row["owners"], match.due)

    def insertion(
        self, match: StoredMatch, *, as_it_was: bool = False
    ) -> Callable[[sa.Connection], None]:
        """A new match. One kept `as_it_was` has its own time, and meets no limit."""
        played = turns.pack(match.turns)
        row = {"id": match.id, "game": match.game, "visitor": match.starter, **self._row(match)}
        size = len(row["state"]) + sum(len(block) for _, block in played)
        row |= {"due": match.due, "size": size, "source": self.room.source(match.starter)}

        def insert(connection: sa.Connection) -> None:
            if as_it_was:
                row["updated"] = match.updated
            else:
                self.room.require_for_match(connection, match.starter, size)
                self.room.require_in_lobby(connection, match)
                inbox.require_room(connection, match, self.room)
            connection.execute(matches.insert(), row)
            inbox.touch(connection, match)
            if match.lobby:
                topics.touch(connection, topics.LOBBY)
            turns.add_blocks(connection, match.id, match.revision, played)
            _list(connection, match)

        return insert

    def _weigh(self, connection: sa.Connection, match: StoredMatch, state_size: int) -> None:
        size = state_size + turns.stored_bytes(connection, match.id)
        connection.execute(matches.update().where(matches.c.id == match.id).values(size=size))
        if not match.finished:
            self.room.require_to_grow(connection, match.id)

    def _row(self, match: StoredMatch) -> dict[str, Any]:
        state = match.snapshot, match.notes, match.turns[-_TURNS_AT_HAND:]
        return {
            "revision": match.revision,
            "plies": len(match.turns),
            "finished": match.finished,
            "updated": self.room.now(),
            "state": encoded(state).decode(),
            "owners": encoded(match.owners).decode(),
            "deadline": match.deadline,
            "lobby": match.lobby,
            "invitee": match.invitee,
        }


def _list(connection: sa.Connection, match: StoredMatch) -> None:
    if match.players:
        rows = [{"player": player, "match_id": match.id} for player in match.players]
        connection.execute(listings.insert(), rows)
