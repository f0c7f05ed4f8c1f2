"""Waiting for a row's revision to change, whichever process changes it."""

import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field

import sqlalchemy as sa

from creator_frontend_web.errors import BusyError
from creator_frontend_web.sql.database import Database, UnavailableError

_LOOK_EVERY_SECONDS = 0.4


@dataclass(frozen=True, eq=False)
class _Waiter:
    table: sa.Table
    key: str
    revision: int
    woken: threading.Event = field(default_factory=threading.Event)


class WaitingRoom:
    """Serves any table with the columns `id` and `revision`. A missing row has revision -1.

    This process announces its writes. One thread looks for those of other processes, with one
    query a table for all who wait, and ends when nobody does.
    """

    def __init__(self, database: Database, capacity: int) -> None:
        self._database = database
        self._capacity = capacity
        self._lock = threading.Lock()
        self._waiters: set[_Waiter] = set()
        self._is_watching = False
        self._queries: dict[sa.Table, sa.Executable] = {}

    def wait(self, table: sa.Table, key: str, revision: int, timeout: float) -> bool:
        """Block until the row's revision differs (True) or time is up; or raise `BusyError`."""
        waiter = _Waiter(table, key, revision)
        with self._lock:
            if len(self._waiters) >= self._capacity:
                raise BusyError("Too many people are waiting for news. Try again in a moment.")
            if not self._is_watching:
                threading.Thread(target=self._watch, name="waiting room", daemon=True).start()
                self._is_watching = True
            self._waiters.add(waiter)
        try:
            # Only now: a write before this look is seen by it, and one after it is announced.
            self._look([waiter])
            return waiter.woken.wait(timeout)
        finally:
            with self._lock:
                self._waiters.remove(waiter)

    def announce(self, table: sa.Table, key: str, revision: int) -> None:
        """Wake those who wait for a row, whose `revision` has been committed."""
        with self._lock:
            for waiter in self._waiters:
                if waiter.key == key and waiter.table is table and waiter.revision < revision:
                    waiter.woken.set()

    def _watch(self) -> None:
        while True:
            time.sleep(_LOOK_EVERY_SECONDS)
            with self._lock:
                waiters = list(self._waiters)
                if not waiters:
                    self._is_watching = False
                    return
            # The failure has been logged, and the next look may succeed.
            with suppress(UnavailableError):
                self._look(waiters)

    def _look(self, waiters: list[_Waiter]) -> None:
        for table in {waiter.table for waiter in waiters}:
            concerned = [waiter for waiter in waiters if waiter.table is table]
            keys = {"keys": [waiter.key for waiter in concerned]}
            with self._database.reading() as connection:
                rows = connection.execute(self._query(table), keys).all()
            revisions = {row.id: row.revision for row in rows}
            for waiter in concerned:
                if revisions.get(waiter.key, -1) != waiter.revision:
                    waiter.woken.set()

    def _query(self, table: sa.Table) -> sa.Executable:
        if table not in self._queries:
            wanted = table.c.id.in_(sa.bindparam("keys", expanding=True))
            self._queries[table] = sa.select(table.c.id, table.c.revision).where(wanted)
        return self._queries[table]
