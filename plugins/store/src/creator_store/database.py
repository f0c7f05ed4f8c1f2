"""Connections and transactions, and what to say when the database fails."""

import logging
import os
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

import sqlalchemy as sa

from creator_core.store import data_dir
from creator_store import topics
from creator_store.backend import Backend, Change, DatabaseError, Prepared
from creator_store.errors import UnavailableError
from creator_store.postgres import Postgres
from creator_store.sqlite import Sqlite

__all__ = ["FAILURES", "Database", "DatabaseError", "UnavailableError"]

T = TypeVar("T")

URL_VARIABLE = "CREATOR_DATABASE_URL"
FAILURES = (sa.exc.DBAPIError, sa.exc.TimeoutError, sqlite3.Error)

_log = logging.getLogger(__name__)


class Database:
    """The database at `url`, else at `CREATOR_DATABASE_URL`, else a file in the data folder."""

    def __init__(self, url: str | None = None) -> None:
        self._url = _parse(url or os.environ.get(URL_VARIABLE, "").strip())
        self.is_sqlite = self._url.get_backend_name() == "sqlite"
        self.backend: Backend = Sqlite(self._url) if self.is_sqlite else Postgres(self._url)
        self.hear: Callable[[Change], None] = lambda _: None
        """Is told of each topic that this process has moved on, once that is committed."""

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        """A connection for queries; a failure is an `UnavailableError`."""
        try:
            with self.backend.reading() as connection:
                yield connection
        except FAILURES as error:
            raise self._unavailable("read", error) from None

    def fetch(self, query: Prepared, **values: object) -> Sequence[Sequence[Any]]:
        """The rows of a short query; a failure is an `UnavailableError`."""
        try:
            return self.backend.fetch(query, values)
        except FAILURES as error:
            raise self._unavailable("read", error) from None

    @contextmanager
    def writing(self, *, alone: bool = False) -> Iterator[sa.Connection]:
        """A transaction. Of those that are `alone`, one runs at a time across all processes."""
        try:
            with self.backend.writing(alone=alone, patient=False) as connection:
                connection.info["topics"] = set()
                yield connection
                changes = topics.move_on(connection, self.backend)
        except FAILURES as error:
            raise self._unavailable("write to", error) from None
        for change in changes:
            self.hear(change)

    def write(self, work: Callable[[sa.Connection], T]) -> T:
        """Run a short piece of work, and commit it. It may be run again after a rollback."""

        def whole(connection: sa.Connection) -> tuple[T, list[Change]]:
            connection.info["topics"] = set()
            return work(connection), topics.move_on(connection, self.backend)

        try:
            result, changes = self.backend.write(whole)
        except FAILURES as error:
            raise self._unavailable("write to", error) from None
        for change in changes:
            self.hear(change)
        return result

    @contextmanager
    def opening(self) -> Iterator[sa.Connection]:
        """The first transaction, which runs alone; a failure is a `DatabaseError`."""
        try:
            with self.backend.writing(alone=True, patient=True) as connection:
                yield connection
        except FAILURES as error:
            raise DatabaseError(f"Cannot open the database {self}: {self._cause(error)}") from None

    def consolidate(self) -> None:
        """Make SQLite's main file whole, so that a copy of it alone lacks nothing."""
        try:
            self.backend.consolidate()
        except FAILURES as error:
            raise self._unavailable("write to", error) from None

    def close(self) -> None:
        """Close the idle connections."""
        with suppress(UnavailableError):  # It has been logged, and the log still has every change.
            self.consolidate()
        self.backend.close()

    def __str__(self) -> str:
        if self.is_sqlite:
            return str(self._url.database)
        # The query may hold a password too.
        return self._url.set(drivername="postgresql", query={}).render_as_string()

    def _unavailable(self, verb: str, error: Exception) -> UnavailableError:
        _log.error("Cannot %s the database %s: %s", verb, self, self._cause(error))
        return UnavailableError(f"The server cannot {verb} its database. Try again in a moment.")

    def _cause(self, error: Exception) -> str:
        cause = str(getattr(error, "orig", error)).strip().partition("\n")[0]
        return cause.replace(self._url.password, "***") if self._url.password else cause


def _parse(text: str) -> sa.URL:
    if not text:
        return sa.URL.create("sqlite", database=str(data_dir() / "web.sqlite3"))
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
