"""The store, in a database that several processes can share."""

import functools
import time
from collections.abc import Callable, Collection, Iterable, Sequence

import sqlalchemy as sa

import creator_core as cc
from creator_core import tr
from creator_core.store import Belongings, StoredMatch, StoredMemory
from creator_store import (
    accounts,
    deletion,
    heartbeat,
    owner,
    schema,
    taking_in,
    topics,
    tournaments,
)
from creator_store import memories as memory_rows
from creator_store.errors import RefusedError
from creator_store.formations import Formations
from creator_store.limits import Limits
from creator_store.match_rows import LIVE, MatchRows
from creator_store.opening import connect, prepare
from creator_store.page_store import SqlPageStore
from creator_store.profiles import Profiles
from creator_store.recall import Recall
from creator_store.reviews import Reviews
from creator_store.room import Room
from creator_store.schema import listings, matches, page_entries
from creator_store.waiting import Watcher

# Built once: building a statement takes longer than running it.
_THE_MATCH = matches.c.id == sa.bindparam("match")
_GET = LIVE.where(_THE_MATCH)
_SETTLE = matches.update().where(_THE_MATCH, matches.c.due.is_not(None)).values(due=None)
_DUE = sa.select(matches.c.id).where(matches.c.due < sa.bindparam("before"))
_KEEPERS = sa.select(listings.c.player).where(listings.c.match_id == sa.bindparam("match"))
_OVERDUE = sa.select(matches.c.id).where(matches.c.deadline <= sa.bindparam("before"))
_ANY_TIMED = sa.select(sa.func.min(matches.c.deadline)).where(matches.c.deadline.is_not(None))


class _OvertakenError(Exception):
    """Rolls a transaction back."""


class SqlStore:
    """A `LastingStore` on SQLite or PostgreSQL. By default the environment sets its arguments."""

    def __init__(
        self,
        url: str | None = None,
        limits: Limits | None = None,
        clock: Callable[[], float] = time.time,
    ) -> None:
        self.room = Room(limits or Limits.from_environment(), clock)
        self.database = connect(url)
        prepare(self.database)
        self._rows = MatchRows(self.database, self.room)
        self.profiles = Profiles(self.database, self.room)
        self.reviews = Reviews(self.database, self.room)
        self.formations = Formations(self.database, self.room)
        self.watcher = Watcher(self.database)
        self._page_room = self.watcher.room(page_entries, str)
        self.topics = self.watcher.room(schema.topics, self.topic, absent=0)
        self._recall = Recall(self.topics)

    def serve_visitors(self, address_of: Callable[[str], str]) -> None:
        """Hold each address to its share, and tell the cause of a failure only to the log."""
        self.room.address_of, self.database.is_discreet = address_of, True

    def owner(self) -> str:
        """The player at this computer."""
        return owner.of(self.database)

    def topic(self, key: str) -> int:
        """The revision of a list, such as `lobby` or `leaderboard`. `topics` waits for the next."""
        row = self.database.first(topics.REVISION, key=key)
        return row.revision if row else 0

    def stop_listening(self) -> None:
        """To other processes, once nobody waits."""
        self._recall.close()
        self.watcher.stop()

    def close(self) -> None:
        """Stop listening, and close the database, which is then whole in its one file."""
        self.stop_listening()
        self.database.close()

    def add(self, match: StoredMatch, *, replacing: str | None = None) -> None:
        """Keep a new match, dropping `replacing`; or raise `FullError` or `TooManyError`."""
        insert = self._rows.insertion(match)
        with self.database.writing(alone=True) as connection:
            if replacing is not None:
                deletion.delete_matches(connection, matches.c.id == replacing)
            insert(connection)

    def insertion(self, match: StoredMatch) -> Callable[[sa.Connection], None]:
        """As `add`, for a transaction that is alone and does more."""
        return self._rows.insertion(match)

    def get(self, match_id: str) -> StoredMatch | None:
        """Return the latest revision of a match, if it is kept; or raise `cc.DamagedError`."""
        # Ids come from addresses, where nonsense should mean "not found".
        if not match_id.isprintable():
            return None
        row = self.database.first(_GET, match=match_id, expiry=self.room.expiry())
        return self._rows.match(row) if row else None

    def matches_of(
        self, player: str, games: Collection[str] | None, limit: int, offset: int = 0
    ) -> dict[str, Callable[[], StoredMatch]]:
        """A player's matches by id, unfinished first. Reading a damaged one raises."""
        query = LIVE.where(deletion.listed_by(player, ~listings.c.removed))
        if games is not None:
            query = query.where(matches.c.game.in_(games))
        order = matches.c.finished, matches.c.updated.desc(), matches.c.id
        return self._rows.readers(query.order_by(*order).limit(limit).offset(offset))

    def is_listed(self, player: str, match_id: str) -> bool:
        """Whether a match is in a player's list."""
        query = sa.select(listings).filter_by(player=player, match_id=match_id, removed=False)
        return match_id.isprintable() and bool(self.database.first(query))

    def set_listed(self, player: str, match_id: str, *, listed: bool) -> bool:
        """Show or hide a match in a player's list, and say whether it is theirs."""
        if not match_id.isprintable():
            return False
        change = listings.update().filter_by(player=player, match_id=match_id)
        with self.database.writing() as connection:
            if not listed and tournaments.awaits(connection, match_id, player):
                raise RefusedError(tr("A tournament's match stays on your list until it is over."))
            is_theirs = bool(connection.execute(change.values(removed=not listed)).rowcount)
            if is_theirs:
                topics.touch_lobby(connection, matches.c.id == match_id)
                topics.touch_inboxes(connection, matches.c.id == match_id)
            return is_theirs

    def delete(self, player: str, match_id: str) -> None:
        """Delete one of a player's matches for good; or raise `NoSeatError` or `RefusedError`."""
        its = listings.c.match_id == (match_id if match_id.isprintable() else "")
        theirs = deletion.listed_by(player, its)
        with self.database.writing(alone=True) as connection:
            if not connection.scalar(sa.select(matches.c.id).where(theirs)):
                raise cc.NoSeatError(tr("That is not one of your matches."))
            if not deletion.delete_own(connection, player, theirs):
                raise RefusedError(tr("That match is under way. Finish it or resign first."))

    def swap(
        self,
        match: StoredMatch,
        *,
        memories: Sequence[StoredMemory] = (),
        sequel: StoredMatch | None = None,
        withdrawn: Sequence[StoredMatch] = (),
    ) -> bool:
        """Keep a match's next revision and all that goes with it, and say whether it was."""
        work, row = self._rows.swapping(match, memories, sequel)
        if sequel or withdrawn or any(memory.revision == 1 for memory in memories):
            # Alone, so that no two of them wait for each other's rows.
            others = (self._rows.swapping(each)[0] for each in withdrawn)
            return self._all_or_nothing([work, *others], alone=True)
        if (is_kept := self.database.write(work)) and not match.finished:
            self._recall.keep(row)
        return is_kept

    def recalled(self, match_id: str, revision: object) -> StoredMatch | None:
        """For `Host.submit`: a revision that was stored here, if it is at hand."""
        row = self._recall.take(match_id, revision)
        return self._rows.match(row) if row else None

    def challenges_of(self, player: str) -> Sequence[str]:
        """The ids of a player's open challenges."""
        query = sa.select(matches.c.id).filter_by(lobby="open", visitor=player)
        return [id for (id,) in self.database.fetch(query)]

    def settle(self, match_id: str, memories: Sequence[StoredMemory]) -> bool:
        """Clear a finished match's `due` and keep all of `memories`; or do nothing, and say so."""

        def clear(connection: sa.Connection) -> bool:
            return bool(connection.execute(_SETTLE, {"match": match_id}).rowcount)

        swaps = (functools.partial(memory_rows.swap, memory=it, room=self.room) for it in memories)
        return self._all_or_nothing([clear, *swaps], alone=bool(memories))

    def due(self, before: float) -> Sequence[str]:
        """The ids of the matches that were due before a time."""
        return [id for (id,) in self.database.fetch(_DUE, before=before)]

    def overdue(self, before: float) -> Sequence[str]:
        """The ids of the matches whose `deadline` has come."""
        return [id for (id,) in self.database.fetch(_OVERDUE, before=before)]

    def has_deadlines(self) -> bool:
        """Whether any clock runs."""
        return self.database.first(_ANY_TIMED)[0] is not None

    def beat(self, now: float, least_outage: float) -> float:
        """Note that a process runs, and give the seconds for which none has."""

        def work(connection: sa.Connection) -> float:
            connection.execute(heartbeat.BEAT, {"now": now, "least": least_outage})
            return float(connection.execute(heartbeat.LAST).one().downtime)

        return self.database.write(work)

    def last_beat(self, match_id: str | None = None) -> tuple[float | None, float]:
        """The time of the latest `beat`, or of a match's `attend`, and what it gave."""
        query = heartbeat.LAST_OF_A_MATCH if match_id else heartbeat.LAST
        last = self.database.first(query, match=match_id)
        return (last.beat, last.downtime) if last else (None, 0.0)

    def attend(self, match_id: str, now: float, least_outage: float) -> float:
        """As `beat`, for one match that is being shown."""
        values = {"match": match_id, "now": now, "least": least_outage}

        def work(connection: sa.Connection) -> float | None:
            connection.execute(heartbeat.ATTEND, values)
            return connection.execute(heartbeat.LAST_OF_A_MATCH, values).scalar()

        if (downtime := self.database.write(work)) is None:
            with self.database.writing(alone=True) as connection:
                connection.execute(heartbeat.FIRST, values)
                downtime = work(connection)
        return now if downtime is None else downtime  # The match has gone.

    def names_of(self, players: Collection[str]) -> dict[str, str]:
        """The names of those who have one."""
        return accounts.names_of(self.database, players)

    def has_left(self, match_id: str, players: Collection[str]) -> bool:
        """Whether any of a match's players has deleted it, or has been deleted."""
        return bool(set(players) - {id for (id,) in self.database.fetch(_KEEPERS, match=match_id)})

    def each_of(self, ids: Collection[str]) -> Iterable[Callable[[], StoredMatch]]:
        """What reads each of some matches, the last changed first."""
        query = LIVE.where(matches.c.id.in_(ids)).order_by(matches.c.updated.desc())
        return self._rows.readers(query).values()

    def get_memory(self, player: str, agent_id: str) -> StoredMemory:
        """Return the latest revision of a memory; revision 0 if none is kept."""
        return memory_rows.get(self.database, player, agent_id)

    def swap_memory(self, memory: StoredMemory) -> bool:
        """As `swap`, for a memory."""
        with self.database.writing(alone=True) as connection:
            return memory_rows.swap(connection, memory, self.room)

    def for_page(self, page_id: str, asker: str = "") -> SqlPageStore:
        """Return the private store of a plugin's page."""
        return SqlPageStore(page_id, asker, self.database, self._page_room, self.room)

    def taken_in(self) -> set[str]:
        """The keys that `take_in` has kept."""
        return {key for (key,) in self.database.fetch(taking_in.KEYS)}

    def take_in(self, key: str, belongings: Belongings) -> None:
        """Give the owner what a file held, whatever the limits, unless the key is kept already."""
        insert = (
            self._rows.insertion(belongings.match, as_it_was=True) if belongings.match else None
        )
        player = self.owner()
        if belongings.profile:
            self.profiles.get(player)  # A damaged one is set aside.
        with self.database.writing(alone=True, patient=True) as connection:
            taking_in.keep(connection, key, belongings, insert, player, self.room.now())

    def take_in_entries(self, host: cc.Host, report: Callable[[str], None]) -> None:
        """Finish the upgrade of games that were page entries. Without their plugin they wait."""
        as_it_was = functools.partial(self._rows.insertion, as_it_was=True)
        for game in host.registry.games:
            taking_in.adopt_entries(host, game, self.for_page(f"{game}.old"), as_it_was, report)

    def _all_or_nothing(
        self, works: Iterable[Callable[[sa.Connection], bool]], *, alone: bool
    ) -> bool:
        try:
            with self.database.writing(alone=alone) as connection:
                if not all(work(connection) for work in works):
                    raise _OvertakenError
        except _OvertakenError:
            return False
        return True
