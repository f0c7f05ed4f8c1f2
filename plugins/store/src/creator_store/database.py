"""Connections and transactions, and what to say when the database fails."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any, Literal, TypeVar

import sqlalchemy as sa

from creator_core import tr
from creator_store import topics
from creator_store.errors import DatabaseError, UnavailableError
from creator_store.topics import Change

T = TypeVar("T")
Rows = Sequence[Any]

PATIENCE_SECONDS = 10

_log = logging.getLogger(__name__)


class Database(ABC):
    """What SQLite and PostgreSQL share. A failure is an `UnavailableError`."""

    def __init__(self, url: sa.URL) -> None:
        self._url, self.is_sqlite = url, url.get_backend_name() == "sqlite"
        self.file = Path(str(url.database)).resolve() if self.is_sqlite else None
        self.hear: Callable[[Change], None] = lambda _: None
        """Is told what a transaction of this process announced, once it has committed."""
        self.is_prepared = False
        """Until its tables are, a failure is a `DatabaseError`."""
        self.is_discreet = False
        """Whether errors reach visitors. Then only the log names the database and the cause."""

    def fetch(self, query: sa.Executable, **values: object) -> Rows:
        """The rows of one short query. Build it once: that takes longer than running it."""
        with self._failing_to("read"):
            return self._fetch(query, values)

    def first(self, query: sa.Executable, **values: object) -> Any:
        """The first of them, or None."""
        return next(iter(self.fetch(query, **values)), None)

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        """A connection, for queries that are several or long."""
        with self._failing_to("read"), self._reading() as connection:
            yield connection

    @contextmanager
    def writing(self, *, alone: bool = False, patient: bool = False) -> Iterator[sa.Connection]:
        """A transaction. Of those that are `alone`, one runs at a time across all processes.

        Only a `patient` one may take as long as it needs, and wait for another that does.
        """
        with self._failing_to("write"), self._writing(alone, patient) as connection:
            topics.begin(connection)
            yield connection
            self.publish(connection, changes := topics.end(connection))
        for change in changes:
            self.hear(change)

    @contextmanager
    def apart(self) -> Iterator[sa.Connection]:
        """A connection outside the pool and with no time limit, for work on the whole database."""
        with self._failing_to("read"), self._engine_apart().connect() as connection:
            yield connection

    def write(self, work: Callable[[sa.Connection], T]) -> T:
        """Commit some short work, perhaps with others'. It may be run again after a rollback."""
        with self.writing() as connection:
            return work(connection)

    def publish(self, connection: sa.Connection, changes: Sequence[Change]) -> None:  # noqa: B027
        """Tell other processes of changes at the commit, unless they see for themselves."""

    def consolidate(self) -> None:  # noqa: B027
        """Make its main file whole, if it has one, so that a copy of that alone lacks nothing."""

    @abstractmethod
    def listen(self, seconds: float) -> bool:
        """`hear` other processes for about `seconds`. False if a change may have gone unheard."""

    def stop_listening(self) -> None:  # noqa: B027
        """Let go of what `listen` holds."""

    @abstractmethod
    def close(self) -> None:
        """Close the idle connections."""

    @abstractmethod
    def _fetch(self, query: sa.Executable, values: Mapping[str, Any]) -> Rows: ...

    @abstractmethod
    def _engine_apart(self) -> sa.Engine: ...

    @abstractmethod
    def _reading(self) -> AbstractContextManager[sa.Connection]: ...

    @abstractmethod
    def _writing(self, alone: bool, patient: bool) -> AbstractContextManager[sa.Connection]: ...

    def __str__(self) -> str:
        if self.is_sqlite:
            return str(self._url.database)
        # The query may hold a password too.
        return self._url.set(drivername="postgresql", query={}).render_as_string()

    @contextmanager
    def _failing_to(self, verb: Literal["read", "write"]) -> Iterator[None]:
        try:
            yield
        except (sa.exc.DBAPIError, sa.exc.TimeoutError) as error:
            raise self._unavailable(verb, error) from None

    def _unavailable(self, verb: Literal["read", "write"], error: Exception) -> UnavailableError:
        cause = str(getattr(error, "orig", error)).strip().partition("\n")[0].rstrip(".")
        cause = cause.replace(self._url.password, "***") if self._url.password else cause
        facts = {"database": self, "cause": cause}
        if not self.is_prepared:
            return DatabaseError(tr("Cannot open the database {database}: {cause}.", **facts))
        if verb == "read":
            in_full = tr("Cannot read the database {database}: {cause}.", **facts)
            in_brief = tr("The server cannot read its database. Try again in a moment.")
        else:
            in_full = tr("Cannot write to the database {database}: {cause}.", **facts)
            in_brief = tr("The server cannot write to its database. Try again in a moment.")
        if not self.is_discreet:
            return UnavailableError(in_full)
        _log.error("%s", in_full)
        return UnavailableError(in_brief)
