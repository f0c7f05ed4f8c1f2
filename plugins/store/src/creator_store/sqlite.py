"""SQLite: one connection writes, and writers that wait together share a commit."""

import functools
import sqlite3
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar, cast

import sqlalchemy as sa
from sqlalchemy.dialects import sqlite

from creator_store.backend import PATIENCE_SECONDS, Change, Feed, Rows, Values
from creator_store.errors import DatabaseError

T = TypeVar("T")

_LONG_PATIENCE_SECONDS = 300
# The driver takes the write lock at a transaction's first write, unless it has been taken.
_CONNECTION = {"timeout": PATIENCE_SECONDS, "isolation_level": "IMMEDIATE"}


@dataclass(slots=True)
class _Write:
    work: Callable[[sa.Connection], Any]
    done: bool = False
    result: Any = None
    error: Exception | None = None


class Sqlite:
    """A `Backend` on a file."""

    def __init__(self, url: sa.URL) -> None:
        folder = Path(str(url.database)).parent
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise DatabaseError(f"Cannot make the folder {folder}: {error.strerror}.") from error
        self._engine = sa.create_engine(url, connect_args=_CONNECTION, pool_size=8, max_overflow=-1)
        sa.event.listen(self._engine, "connect", _configure)
        # SQLite makes a second writer sleep and retry; a lock hands over at once.
        self._lock = threading.Lock()
        self._writer: sa.Connection | None = None
        self._readers: list[sa.Connection] = []
        self._queue: deque[_Write] = deque()

    def insert(self, table: sa.Table) -> Any:
        """An INSERT that has `on_conflict_do_update`."""
        return sqlite.insert(table)

    def reading(self) -> AbstractContextManager[sa.Connection]:
        """A connection for queries."""
        return self._engine.connect()

    def fetch(self, query: sa.Executable, values: Values) -> Rows:
        """On a connection that is held, since the pool would double the cost."""
        try:
            reader = self._readers.pop()
        except IndexError:
            reader = self._engine.connect()
        try:
            return reader.execute(query, values).all()
        finally:
            self._readers.append(reader)

    @contextmanager
    def writing(self, *, alone: bool, patient: bool) -> Iterator[sa.Connection]:
        """A transaction. All are alone here."""
        with self._lock, (connection := self._connection()).begin():
            deadline = time.monotonic() + _LONG_PATIENCE_SECONDS * patient
            _once_unlocked(lambda: connection.exec_driver_sql("BEGIN IMMEDIATE"), deadline)
            yield connection

    def write(self, work: Callable[[sa.Connection], T]) -> T:
        """Run some work, in one transaction with all that waits: the disk is synced once."""
        own = _Write(work)
        self._queue.append(own)
        with self._lock:
            if not own.done:
                self._commit([self._queue.popleft() for _ in range(len(self._queue))])
        if own.error:
            raise own.error
        return cast(T, own.result)

    def publish(self, connection: sa.Connection, changes: Sequence[Change]) -> None:
        """Nothing: a feed sees that the file has changed."""

    def feed(self) -> Feed:
        """A new feed."""
        return _FileFeed(self._foreign_version)

    def consolidate(self) -> None:
        """Copy the write-ahead log into the file, which people take for the whole database."""
        with self.reading() as connection:
            connection.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)")

    def close(self) -> None:
        """Close the idle connections."""
        with self._lock:
            if self._writer:
                self._writer.close()
            self._writer = None
        while self._readers:
            self._readers.pop().close()
        self._engine.dispose()

    def _connection(self) -> sa.Connection:
        self._writer = self._writer or self._engine.connect()
        return self._writer

    def _commit(self, writes: list[_Write]) -> None:
        try:
            with (connection := self._connection()).begin():
                for write in writes:
                    write.result = write.work(connection)
        except Exception as error:  # noqa: BLE001 - raised in the thread whose work it was
            # A database that is locked or full would only keep each of them waiting in turn.
            if len(writes) > 1 and not isinstance(error, sa.exc.OperationalError):
                for write in writes:
                    self._commit([write])
            else:
                for write in writes:
                    write.error = error
        for write in writes:
            write.done = True

    def _foreign_version(self) -> object:
        """A value that changes when a connection other than our writer commits."""
        with self._lock, self._connection().begin():
            return self._connection().exec_driver_sql("PRAGMA data_version").scalar()


class _FileFeed:
    def __init__(self, version: Callable[[], object]) -> None:
        self._version = version
        self._seen: object = None

    def listen(self, seconds: float, hear: Callable[[Change], None]) -> bool:
        time.sleep(seconds)
        before, self._seen = self._seen, self._version()
        return before == self._seen

    def close(self) -> None:
        pass


def _once_unlocked(attempt: Callable[[], object], deadline: float) -> object:
    while True:
        try:
            return attempt()
        except (sa.exc.OperationalError, sqlite3.OperationalError) as error:
            if "locked" not in str(error) or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    # SQLite does not wait here when several processes make the file at once.
    deadline = time.monotonic() + PATIENCE_SECONDS
    _once_unlocked(lambda: connection.execute("PRAGMA journal_mode = WAL"), deadline)
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA fullfsync = ON")  # On macOS, a plain sync stops at the disk's cache.
    connection.execute("PRAGMA foreign_keys = ON")
    # Otherwise one row of damaged text fails the whole query that meets it.
    connection.text_factory = functools.partial(str, encoding="utf-8", errors="replace")
