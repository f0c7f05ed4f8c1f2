"""Waiting for a row's revision to change, whichever process changes it. No waiter has a thread."""

import functools
import itertools
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from creator_store.database import Database
from creator_store.errors import UnavailableError
from creator_store.topics import Change

MISSING = -1
"""The revision of a row that is not there."""

# With the time that a look takes, under half a second.
_LOOK_EVERY_SECONDS = 0.25
_IDLE_SECONDS = 30
_KEYS_AT_ONCE = 900


@dataclass(eq=False, slots=True)
class Waiter:
    """Someone who has seen `revision`. `wake` is handed a function that gives the news."""

    key: str
    revision: int
    wake: Callable[[Callable[[], Any]], None]


class WaitingRoom:
    """Those who wait on the rows of one table, which has the columns `id` and `revision`."""

    def __init__(
        self, watcher: "Watcher", table: sa.Table, load: Callable[[str], Any], absent: int
    ) -> None:
        self._watcher, self._load, self._absent = watcher, load, absent
        self._lock = threading.Lock()
        self._waiters: dict[str, list[Waiter]] = {}
        revisions = sa.select(table.c.id, table.c.revision)
        self._one = revisions.where(table.c.id == sa.bindparam("key"))
        self._many = revisions.where(table.c.id.in_(sa.bindparam("keys", expanding=True)))

    def enter(self, waiter: Waiter) -> None:
        """Wake a waiter at each new revision until it leaves; at once, if its own is not kept."""
        with self._lock:
            self._waiters.setdefault(waiter.key, []).append(waiter)
        self._watcher.start()
        # Only now: a write before this look is seen by it, and one after it is announced.
        seen = waiter.revision
        row = self._watcher.database.first(self._one, key=waiter.key)
        if (revision := row.revision if row else self._absent) != seen:
            waiter.revision = revision if waiter.revision == seen else waiter.revision
            waiter.wake(functools.partial(self._load, waiter.key))

    def leave(self, waiter: Waiter) -> None:
        """Forget a waiter, if it entered."""
        with self._lock, suppress(KeyError, ValueError):
            self._waiters[waiter.key].remove(waiter)
            if not self._waiters[waiter.key]:
                del self._waiters[waiter.key]

    def announce(self, key: str, revision: int, news: Callable[[], Any] | None = None) -> None:
        """Wake those who have not seen a committed revision. Without `news`, it is loaded once."""
        with self._lock:
            behind = [
                waiter
                for waiter in self._waiters.get(key, ())
                if waiter.revision < revision or revision == MISSING != waiter.revision
            ]
            for waiter in behind:
                waiter.revision = revision
        if behind:
            news = news or functools.cache(functools.partial(self._load, key))
            for waiter in behind:
                waiter.wake(news)

    def look(self) -> None:
        """Find what has changed unannounced, with one query for hundreds of rows."""
        with self._lock:
            keys = iter(list(self._waiters))
        while some := list(itertools.islice(keys, _KEYS_AT_ONCE)):
            rows = self._watcher.database.fetch(self._many, keys=some)
            revisions = {row.id: row.revision for row in rows}
            for key in some:
                self.announce(key, revisions.get(key, self._absent))

    def __bool__(self) -> bool:
        return bool(self._waiters)


class Watcher:
    """One thread, which hears or else looks for other processes' writes while anyone waits."""

    def __init__(self, database: Database) -> None:
        self.database, database.hear = database, self._hear
        self._rooms: list[tuple[str, WaitingRoom]] = []
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None
        self._stopped = False

    def room(
        self, table: sa.Table, load: Callable[[str], Any], absent: int = MISSING
    ) -> WaitingRoom:
        """A room for a table's rows. `load(key)` gives the news of one that changed elsewhere."""
        room = WaitingRoom(self, table, load, absent)
        self._rooms.append((table.name, room))
        return room

    def start(self) -> None:
        """Start the thread, unless it runs."""
        with self._lock:
            self._stopped = False
            if self._thread is None:
                self._thread = threading.Thread(target=self._run, name="watcher", daemon=True)
                self._thread.start()

    def stop(self) -> None:
        """End the thread, once nobody waits."""
        self._stopped = True

    def _run(self) -> None:
        is_behind, last_needed = True, time.monotonic()
        while True:
            with self._lock:
                if any(room for _, room in self._rooms):
                    last_needed = time.monotonic()
                elif self._stopped or time.monotonic() > last_needed + _IDLE_SECONDS:
                    self.database.stop_listening()
                    self._thread = None
                    return
            try:
                is_behind |= not self.database.listen(_LOOK_EVERY_SECONDS)
                if is_behind:
                    for _, room in self._rooms:
                        room.look()
                is_behind = False
            except UnavailableError:
                is_behind = True  # The next look may succeed.

    def _hear(self, change: Change) -> None:
        for table, room in self._rooms:
            if table == change.table:
                room.announce(change.key, change.revision)
