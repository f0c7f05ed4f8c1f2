"""What differs between SQLite and PostgreSQL."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any, NamedTuple, Protocol, TypeVar

import sqlalchemy as sa

T = TypeVar("T")

PATIENCE_SECONDS = 10

Values = Mapping[str, Any]
Rows = Sequence[Sequence[Any]]


class Change(NamedTuple):
    """A row's new revision."""

    table: str
    key: str
    revision: int


class Feed(Protocol):
    """Tells one thread what other processes write."""

    def listen(self, seconds: float, hear: Callable[[Change], None]) -> bool:
        """Pass on what comes for about `seconds`. False if a change may have gone unheard."""

    def close(self) -> None:
        """Stop listening."""


class Backend(Protocol):
    """One kind of database. A failure is one of SQLAlchemy's errors."""

    def insert(self, table: sa.Table) -> Any:
        """An INSERT that has `on_conflict_do_update`."""

    def reading(self) -> AbstractContextManager[sa.Connection]:
        """A connection for queries."""

    def fetch(self, query: sa.Executable, values: Values) -> Rows:
        """The rows of one short query, at less cost."""

    def writing(self, *, alone: bool, patient: bool) -> AbstractContextManager[sa.Connection]:
        """A transaction. Of those that are `alone`, one runs at a time across all processes.

        Only a `patient` one may take as long as it needs, and wait for another that does.
        """

    def write(self, work: Callable[[sa.Connection], T]) -> T:
        """Run a short piece of work, and commit it. It may be run again after a rollback."""

    def publish(self, connection: sa.Connection, changes: Sequence[Change]) -> None:
        """Have other processes' feeds hear of changes, once this transaction commits."""

    def feed(self) -> Feed:
        """A new feed."""

    def consolidate(self) -> None:
        """Bring what has been committed into the database's main file, as far as readers allow."""

    def close(self) -> None:
        """Close the idle connections."""
