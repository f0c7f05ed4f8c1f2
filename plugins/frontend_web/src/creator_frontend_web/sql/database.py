"""Connections and transactions, and what to say when the database fails."""

import logging
import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from http import HTTPStatus
from pathlib import Path

import sqlalchemy as sa

import creator_core as cc
from creator_frontend_web.errors import RequestError

URL_VARIABLE = "CREATOR_DATABASE_URL"

_PATIENCE_SECONDS = 10
_POOL = {"pool_size": 8, "max_overflow": 0, "pool_timeout": _PATIENCE_SECONDS}
_ADVISORY_LOCK = int.from_bytes(b"creator")
_FAILURES = (sa.exc.DBAPIError, sa.exc.TimeoutError)

_log = logging.getLogger(__name__)


class DatabaseError(cc.CreatorError):
    """The database cannot be opened, so the server cannot start."""


class UnavailableError(RequestError):
    """The database failed during a request."""

    status, code = HTTPStatus.SERVICE_UNAVAILABLE, "storage"


class Database:
    """The database at `url`, else at `CREATOR_DATABASE_URL`, else a file in the data folder."""

    def __init__(self, url: str | None = None) -> None:
        self._url = _parse(url or os.environ.get(URL_VARIABLE, "").strip())
        self._is_sqlite = self._url.get_backend_name() == "sqlite"
        self._engine = _sqlite(self._url) if self._is_sqlite else _postgres(self._url)
        # SQLite makes a second writer sleep and retry; a lock hands over at once.
        self._writer: AbstractContextManager[object] = (
            threading.Lock() if self._is_sqlite else nullcontext()
        )

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        """A connection for queries; a failure is an `UnavailableError`."""
        try:
            with self._engine.connect() as connection:
                yield connection
        except _FAILURES as error:
            raise self._unavailable("read", error) from None

    @contextmanager
    def writing(self, *, alone: bool = False) -> Iterator[sa.Connection]:
        """A transaction. Of those that are `alone`, one runs at a time across all processes."""
        try:
            with self._transaction(alone) as connection:
                yield connection
        except _FAILURES as error:
            raise self._unavailable("write to", error) from None

    @contextmanager
    def opening(self) -> Iterator[sa.Connection]:
        """The first transaction, which runs alone; a failure is a `DatabaseError`."""
        try:
            with self._transaction(alone=True) as connection:
                yield connection
        except _FAILURES as error:
            raise DatabaseError(f"Cannot open the database {self}: {self._cause(error)}") from None

    def close(self) -> None:
        """Close the idle connections."""
        self._engine.dispose()

    def __str__(self) -> str:
        if self._is_sqlite:
            return str(self._url.database)
        # The query may hold a password too.
        return self._url.set(drivername="postgresql", query={}).render_as_string()

    @contextmanager
    def _transaction(self, alone: bool) -> Iterator[sa.Connection]:
        with self._writer, self._engine.begin() as connection:
            if alone and self._is_sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            elif alone:
                connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_ADVISORY_LOCK)))
            yield connection

    def _unavailable(self, verb: str, error: Exception) -> UnavailableError:
        _log.error("Cannot %s the database %s: %s", verb, self, self._cause(error))
        return UnavailableError(f"The server cannot {verb} its database. Try again in a moment.")

    def _cause(self, error: Exception) -> str:
        cause = str(getattr(error, "orig", error)).strip().partition("\n")[0]
        return cause.replace(self._url.password, "***") if self._url.password else cause


def _parse(text: str) -> sa.URL:
    if not text:
        return sa.URL.create("sqlite", database=str(cc.data_dir() / "web.sqlite3"))
    unusable = DatabaseError(
        f"{URL_VARIABLE} must be postgresql://USER:PASSWORD@HOST:PORT/NAME or sqlite:///FILE, "
        "with an @ in the password written as %40."
    )
    try:
        url = sa.make_url(text)
    except (sa.exc.ArgumentError, ValueError):
        raise unusable from None
    # An @ in the host is the rest of a password, which messages would then show.
    if url.get_backend_name() in {"postgres", "postgresql"} and "@" not in (url.host or ""):
        return url.set(drivername="postgresql+psycopg")
    if url.drivername == "sqlite" and url.database and url.database != ":memory:":
        return url
    raise unusable


def _sqlite(url: sa.URL) -> sa.Engine:
    folder = Path(str(url.database)).parent
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise DatabaseError(f"Cannot make the folder {folder}: {error.strerror}.") from error
    engine = sa.create_engine(url, connect_args={"timeout": _PATIENCE_SECONDS}, **_POOL)
    sa.event.listen(engine, "connect", _configure_sqlite)
    return engine


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            break
        except sqlite3.OperationalError as error:
            # SQLite does not wait here when several processes make the file at once.
            if "locked" not in str(error) or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
    connection.execute("PRAGMA synchronous = NORMAL")
    connection.execute("PRAGMA foreign_keys = ON")


def _postgres(url: sa.URL) -> sa.Engine:
    patience = {"connect_timeout": _PATIENCE_SECONDS}
    try:
        return sa.create_engine(url, connect_args=patience, pool_pre_ping=True, **_POOL)
    except ImportError as error:
        raise DatabaseError(
            "PostgreSQL needs the driver psycopg. In Creator's folder, run: "
            "pip install '.[postgres]'"
        ) from error
