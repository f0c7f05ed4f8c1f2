"""SQLite: one connection writes, and writers that wait together share a commit."""

import functools
import sqlite3
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar, cast

import sqlalchemy as sa
from sqlalchemy.dialects import sqlite

from creator_store.backend import (
    PATIENCE_SECONDS,
    POOL,
    Change,
    DatabaseError,
    Feed,
    Prepared,
    Values,
)

T = TypeVar("T")

_OUT_OF_ORDER = (sa.exc.OperationalError, sqlite3.OperationalError)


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
        self._engine = sa.create_engine(url, connect_args={"timeout": PATIENCE_SECONDS}, **POOL)
        sa.event.listen(self._engine, "connect", _configure)
        # SQLite makes a second writer sleep and retry; a lock hands over at once.
        self._lock = threading.Lock()
        self._writer: sa.Connection | None = None
        self._readers: list[sqlite3.Connection] = []
        self._queue: deque[_Write] = deque()

    def insert(self, table: sa.Table) -> Any:
        """An INSERT that has `on_conflict_do_update`."""
        return sqlite.insert(table)

    def reading(self) -> AbstractContextManager[sa.Connection]:
        """A connection for queries."""
        return self._engine.connect()

    def fetch(self, query: Prepared, values: Values) -> Sequence[Sequence[Any]]:
        """The rows of a short query."""
        try:
            reader = self._readers.pop()
        except IndexError:
            (path, *_), options = self._engine.dialect.create_connect_args(self._engine.url)
            is_uri = bool(options.get("uri"))
            reader = sqlite3.connect(
                path, timeout=PATIENCE_SECONDS, check_same_thread=False, uri=is_uri
            )
            _configure(reader, None)
        try:
            return reader.execute(query.sqlite, values).fetchall()
        finally:
            self._readers.append(reader)

    def run(self, connection: sa.Connection, statement: Prepared, values: Values) -> int:
        """Run a statement in a transaction, and return how many rows it changed."""
        return _driver(connection).execute(statement.sqlite, values).rowcount

    @contextmanager
    def writing(self, *, alone: bool, patient: bool) -> Iterator[sa.Connection]:
        """A transaction. All are alone here."""
        with self._lock, self._transaction() as connection:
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

    def publish(self, connection: sa.Connection, changes: Iterable[Change]) -> None:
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

    @contextmanager
    def _transaction(self) -> Iterator[sa.Connection]:
        connection = self._connection()
        with connection.begin():
            _driver(connection).execute("BEGIN IMMEDIATE")
            yield connection

    def _commit(self, writes: list[_Write]) -> None:
        try:
            with self._transaction() as connection:
                for write in writes:
                    write.result = write.work(connection)
        except Exception as error:  # noqa: BLE001 - raised in the thread whose work it was
            # A database that is locked or full would only keep each of them waiting in turn.
            if len(writes) > 1 and not isinstance(error, _OUT_OF_ORDER):
                for write in writes:
                    self._commit([write])
            else:
                for write in writes:
                    write.error = error
        for write in writes:
            write.done = True

    def _foreign_version(self) -> object:
        """A value that changes when a connection other than our writer commits."""
        with self._lock:
            return _driver(self._connection()).execute("PRAGMA data_version").fetchall()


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


def _driver(connection: sa.Connection) -> sqlite3.Connection:
    return cast(sqlite3.Connection, connection.connection.dbapi_connection)


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            break
        except sqlite3.OperationalError as error:
            # SQLite does not wait here when several processes make the file at once.
            if "locked" not in str(error) or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA fullfsync = ON")  # On macOS, a plain sync stops at the disk's cache.
    connection.execute("PRAGMA foreign_keys = ON")
    # Otherwise one row of damaged text fails the whole query that meets it.
    connection.text_factory = functools.partial(str, encoding="utf-8", errors="replace")
