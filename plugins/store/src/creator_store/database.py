"""Connections and transactions, and what to say when the database fails."""

import logging
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

import sqlalchemy as sa

from creator_store import topics
from creator_store.backend import Backend, Change, Rows
from creator_store.errors import DatabaseError, UnavailableError
from creator_store.place import URL_VARIABLE, usual_file
from creator_store.sqlite import Sqlite

__all__ = ["FAILURES", "Database", "DatabaseError", "UnavailableError"]

T = TypeVar("T")

FAILURES = (sa.exc.DBAPIError, sa.exc.TimeoutError)

_log = logging.getLogger(__name__)


class Database:
    """The database at `url`, else at `CREATOR_DATABASE_URL`, else a file in the data folder.

    A failure is an `UnavailableError`.
    """

    def __init__(self, url: str | None = None) -> None:
        self._url = _parse(url or os.environ.get(URL_VARIABLE, "").strip())
        self.is_sqlite = self._url.get_backend_name() == "sqlite"
        self.backend: Backend = Sqlite(self._url) if self.is_sqlite else _postgres(self._url)
        self.hear: Callable[[Change], None] = lambda _: None
        """Is told what a transaction of this process announced, once it has committed."""
        self.is_discreet = False
        """Whether errors reach visitors. Then only the log names the database and the cause."""

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        """A connection for queries."""
        with self._failing_to("read"), self.backend.reading() as connection:
            yield connection

    def fetch(self, query: sa.Executable, **values: object) -> Rows:
        """The rows of one short query. Build it once: that takes longer than running it."""
        try:
            return self.backend.fetch(query, values)
        except FAILURES as error:
            raise self._unavailable("read", error) from None

    @contextmanager
    def writing(self, *, alone: bool = False, patient: bool = False) -> Iterator[sa.Connection]:
        """A transaction, as `Backend.writing`."""
        with (
            self._failing_to("write to"),
            self.backend.writing(alone=alone, patient=patient) as connection,
        ):
            topics.begin(connection)
            yield connection
            changes = topics.end(connection, self.backend)
        for change in changes:
            self.hear(change)

    def write(self, work: Callable[[sa.Connection], T]) -> T:
        """Run a short piece of work, and commit it. It may be run again after a rollback."""

        def whole(connection: sa.Connection) -> tuple[T, list[Change]]:
            topics.begin(connection)
            return work(connection), topics.end(connection, self.backend)

        with self._failing_to("write to"):
            result, changes = self.backend.write(whole)
        for change in changes:
            self.hear(change)
        return result

    def consolidate(self) -> None:
        """Make SQLite's main file whole, so that a copy of it alone lacks nothing."""
        with self._failing_to("write to"):
            self.backend.consolidate()

    def close(self) -> None:
        """Close the idle connections."""
        with suppress(UnavailableError):  # The write-ahead log still has every change.
            self.consolidate()
        self.backend.close()

    def cause(self, error: Exception) -> str:
        """One of the `FAILURES` in a line, without the password."""
        cause = str(getattr(error, "orig", error)).strip().partition("\n")[0].rstrip(".")
        return cause.replace(self._url.password, "***") if self._url.password else cause

    def __str__(self) -> str:
        if self.is_sqlite:
            return str(self._url.database)
        # The query may hold a password too.
        return self._url.set(drivername="postgresql", query={}).render_as_string()

    @contextmanager
    def _failing_to(self, verb: str) -> Iterator[None]:
        try:
            yield
        except FAILURES as error:
            raise self._unavailable(verb, error) from None

    def _unavailable(self, verb: str, error: Exception) -> UnavailableError:
        in_full = f"Cannot {verb} the database {self}: {self.cause(error)}."
        if not self.is_discreet:
            return UnavailableError(in_full)
        _log.error("%s", in_full)
        return UnavailableError(f"The server cannot {verb} its database. Try again in a moment.")


def _postgres(url: sa.URL) -> Backend:
    from creator_store.postgres import Postgres  # Slow to import, and the desktop must start soon.

    return Postgres(url)


def _parse(text: str) -> sa.URL:
    if not text:
        return sa.URL.create("sqlite", database=str(usual_file()))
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
