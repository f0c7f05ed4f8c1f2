"""What differs between SQLite and PostgreSQL."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any, NamedTuple, Protocol, TypeVar

import sqlalchemy as sa
from sqlalchemy.dialects import sqlite

import creator_core as cc

T = TypeVar("T")

PATIENCE_SECONDS = 10
POOL = {"pool_size": 8, "max_overflow": 0, "pool_timeout": PATIENCE_SECONDS}

Values = Mapping[str, Any]

_SQLITE = sqlite.dialect(paramstyle="named")


class DatabaseError(cc.CreatorError):
    """The database cannot be opened, so the server cannot start."""


class Change(NamedTuple):
    """A row's new revision."""

    table: str
    key: str
    revision: int


class Prepared:
    """A statement that every turn runs, as the driver's own text.

    SQLAlchemy takes several times as long to run one as SQLite does.
    """

    def __init__(self, statement: sa.ClauseElement, *columns: str) -> None:
        """`columns` are those that an INSERT or an UPDATE sets."""
        keys = list(columns) or None
        self.sqlite = str(statement.compile(dialect=_SQLITE, column_keys=keys))
        # The same text serves both, but for how a parameter is written.
        self.postgres = re.sub(r":(\w+)", r"%(\1)s", self.sqlite)


class Feed(Protocol):
    """Tells one thread what other processes write."""

    def listen(self, seconds: float, hear: Callable[[Change], None]) -> bool:
        """Pass on what comes for about `seconds`. False if a change may have gone unheard."""

    def close(self) -> None:
        """Stop listening."""


class Backend(Protocol):
    """One kind of database. A failure is one of SQLAlchemy's errors, or of sqlite3's."""

    def insert(self, table: sa.Table) -> Any:
        """An INSERT that has `on_conflict_do_update`."""

    def reading(self) -> AbstractContextManager[sa.Connection]:
        """A connection for queries."""

    def fetch(self, query: Prepared, values: Values) -> Sequence[Sequence[Any]]:
        """The rows of a short query."""

    def run(self, connection: sa.Connection, statement: Prepared, values: Values) -> int:
        """Run a statement in a transaction, and return how many rows it changed."""

    def writing(self, *, alone: bool, patient: bool) -> AbstractContextManager[sa.Connection]:
        """A transaction. Of those that are `alone`, one runs at a time across all processes.

        Only a `patient` one may take as long as it needs.
        """

    def write(self, work: Callable[[sa.Connection], T]) -> T:
        """Run a short piece of work, and commit it. It may be run again after a rollback."""

    def publish(self, connection: sa.Connection, changes: Iterable[Change]) -> None:
        """Have other processes' feeds hear of changes, once this transaction commits."""

    def feed(self) -> Feed:
        """A new feed."""

    def consolidate(self) -> None:
        """Bring what has been committed into the database's main file, as far as readers allow."""

    def close(self) -> None:
        """Close the idle connections."""
