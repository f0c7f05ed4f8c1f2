"""What differs between SQLite and PostgreSQL."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from typing import NamedTuple, Protocol, TypeVar

import sqlalchemy as sa

import creator_core as cc

T = TypeVar("T")

PATIENCE_SECONDS = 10
POOL = {"pool_size": 8, "max_overflow": 0, "pool_timeout": PATIENCE_SECONDS}


class DatabaseError(cc.CreatorError):
    """The database cannot be opened, so the server cannot start."""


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

    def reading(self) -> AbstractContextManager[sa.Connection]:
        """A connection for queries."""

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

    def close(self) -> None:
        """Close the idle connections."""
