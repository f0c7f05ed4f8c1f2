"""SQLite: one connection writes, and writers that wait together share a commit."""

import functools
import sqlite3
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar, cast

import sqlalchemy as sa

from creator_core import tr
from creator_store import topics
from creator_store.database import PATIENCE_SECONDS, Database, Rows
from creator_store.errors import DatabaseError, UnavailableError
from creator_store.topics import Change

T = TypeVar("T")

_LONG_PATIENCE_SECONDS = 300
# The driver takes the write lock at a transaction's first write, unless it has been taken.
_CONNECTION = {"timeout": PATIENCE_SECONDS, "isolation_level": "IMMEDIATE"}


@dataclass(slots=True)
class _Write:
    work: Callable[[sa.Connection], Any]
    done: bool = False
    result: Any = None
    changes: list[Change] = field(default_factory=list)
    error: Exception | None = None


class Sqlite(Database):
    """A file."""

    def __init__(self, url: sa.URL) -> None:
        super().__init__(url)
        folder = Path(str(url.database)).parent
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise DatabaseError(
                tr("Cannot make the folder {folder}: {cause}.", folder=folder, cause=error.strerror)
            ) from error
        self._engine = sa.create_engine(url, connect_args=_CONNECTION, pool_size=8, max_overflow=-1)
        sa.event.listen(self._engine, "connect", _configure)
        # SQLite makes a second writer sleep and retry; a lock hands over at once.
        self._lock = threading.Lock()
        self._writer: sa.Connection | None = None
        self._readers: list[sa.Connection] = []
        self._queue: deque[_Write] = deque()
        self._seen: object = None

    def write(self, work: Callable[[sa.Connection], T]) -> T:
        """Run some work, in one transaction with all that waits: the disk is synced once."""
        own = _Write(work)
        self._queue.append(own)
        with self._lock:
            if not own.done:
                self._commit([self._queue.popleft() for _ in range(len(self._queue))])
        if own.error:
            with self._failing_to("write"):
                raise own.error
        for change in own.changes:
            self.hear(change)
        return cast(T, own.result)

    def consolidate(self) -> None:
        """Copy the write-ahead log into the file, which people take for the whole database."""
        with self._failing_to("write"), self._reading() as connection:
            connection.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)")

    def listen(self, seconds: float) -> bool:
        """It learns only whether a connection other than our writer has committed."""
        time.sleep(seconds)
        before = self._seen
        with self._failing_to("read"), self._lock, (connection := self._connection()).begin():
            self._seen = connection.exec_driver_sql("PRAGMA data_version").scalar()
        return before == self._seen

    def close(self) -> None:
        """Leave it whole in its one file."""
        with suppress(UnavailableError):  # The write-ahead log still has every change.
            self.consolidate()
        with self._lock:
            if self._writer:
                self._writer.close()
            self._writer = None
        while self._readers:
            self._readers.pop().close()
        self._engine.dispose()

    def _fetch(self, query: sa.Executable, values: Mapping[str, Any]) -> Rows:
        """On a connection that is held, since the pool would double the cost."""
        try:
            reader = self._readers.pop()
        except IndexError:
            reader = self._engine.connect()
        try:
            return reader.execute(query, values).all()
        finally:
            self._readers.append(reader)

    def _engine_apart(self) -> sa.Engine:
        """It reads nothing on connecting, since the file may be damaged."""
        engine = sa.create_engine(self._url, connect_args=_CONNECTION, poolclass=sa.NullPool)
        sa.event.listen(engine, "connect", _forgive_damaged_text)
        return engine

    def _reading(self) -> sa.Connection:
        return self._engine.connect()

    @contextmanager
    def _writing(self, alone: bool, patient: bool) -> Iterator[sa.Connection]:
        """All are alone here."""
        with self._lock, (connection := self._connection()).begin():
            deadline = time.monotonic() + _LONG_PATIENCE_SECONDS * patient
            _once_unlocked(lambda: connection.exec_driver_sql("BEGIN IMMEDIATE"), deadline)
            yield connection

    def _connection(self) -> sa.Connection:
        self._writer = self._writer or self._engine.connect()
        return self._writer

    def _commit(self, writes: list[_Write]) -> None:
        try:
            with (connection := self._connection()).begin():
                for write in writes:
                    topics.begin(connection)
                    write.result, write.changes = write.work(connection), topics.end(connection)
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
    _forgive_damaged_text(connection, _record)


def _forgive_damaged_text(connection: sqlite3.Connection, _record: object) -> None:
    # Otherwise one row of damaged text fails the whole query that meets it.
    connection.text_factory = functools.partial(str, encoding="utf-8", errors="replace")
