"""PostgreSQL: no request waits long on it."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from typing import Any, TypeVar

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql

from creator_store.backend import PATIENCE_SECONDS, Change, Feed, Rows, Values
from creator_store.errors import DatabaseError
from creator_store.notifications import LISTEN, Listener, notify
from creator_store.schema import metadata
from creator_store.watchdog import Watchdog

T = TypeVar("T")

STATEMENT_SECONDS = 8.0
GREETING_SECONDS = 2.0
_ADVISORY_LOCK = int.from_bytes(b"creator")
_POOL = {"pool_size": 8, "max_overflow": 0, "pool_timeout": PATIENCE_SECONDS}
_CONNECTION = {
    "client_encoding": "utf8",
    "connect_timeout": 5,
    "keepalives_idle": 10,
    "keepalives_interval": 3,
    "keepalives_count": 3,
    # A transaction pooler lends each transaction another session, without the statement.
    "prepare_threshold": None,
}
# For this transaction alone: a pooler refuses them as options, and would pass a session's on.
_SET_TIMEOUTS = sa.text(
    "SELECT set_config('statement_timeout', :ms, true),"
    " set_config('idle_in_transaction_session_timeout', :ms, true)"
)

for _index in (index for table in metadata.tables.values() for index in table.indexes):
    _index.dialect_options["postgresql"]["where"] = _index.dialect_options["sqlite"]["where"]


class Postgres:
    """A `Backend` on a server."""

    def __init__(self, url: sa.URL) -> None:
        try:
            # Under a stricter default, a count after a lock would miss what the last holder wrote.
            self._engine = sa.create_engine(
                url, connect_args=_CONNECTION, isolation_level="READ COMMITTED", **_POOL
            )
        except ImportError as error:
            raise DatabaseError(
                "PostgreSQL needs the driver psycopg. In Creator's folder, run: "
                "pip install '.[postgres]'"
            ) from error
        self._listening_engine = sa.create_engine(
            url, connect_args=_CONNECTION, poolclass=sa.NullPool, isolation_level="AUTOCOMMIT"
        )
        self._single_engine = sa.create_engine(
            url, connect_args=_CONNECTION, isolation_level="AUTOCOMMIT", **_POOL
        )
        for engine in self._engine, self._single_engine:
            sa.event.listen(engine, "connect", _ignore_notifications)
        self._name = secrets.token_hex(6)
        self._watchdog = Watchdog()

    def insert(self, table: sa.Table) -> Any:
        """An INSERT that has `on_conflict_do_update`."""
        return postgresql.insert(table)

    def reading(self) -> AbstractContextManager[sa.Connection]:
        """A connection for queries."""
        return self._connected(STATEMENT_SECONDS)

    def fetch(self, query: sa.Executable, values: Values) -> Rows:
        """The rows of a short query, in one round trip. A connection that fails is replaced."""
        try:
            return self._fetch(query, values, GREETING_SECONDS)
        except sa.exc.DBAPIError as error:
            if not error.connection_invalidated:
                raise
        return self._fetch(query, values, STATEMENT_SECONDS)

    @contextmanager
    def writing(self, *, alone: bool, patient: bool) -> Iterator[sa.Connection]:
        """A transaction. Of those that are `alone`, one runs at a time across all processes."""
        with self._connected(0 if patient else STATEMENT_SECONDS) as connection:
            if alone:
                connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_ADVISORY_LOCK)))
            yield connection
            connection.commit()

    def write(self, work: Callable[[sa.Connection], T]) -> T:
        """Run some work in a transaction. The server groups commits by itself."""
        with self.writing(alone=False, patient=False) as connection:
            return work(connection)

    def publish(self, connection: sa.Connection, changes: Sequence[Change]) -> None:
        """Notify the other processes, once this transaction commits."""
        for change in changes:  # One by one: a notification is small.
            notify(connection, self._name, [change])

    def feed(self) -> Feed:
        """A new feed."""
        return Listener(self._name, self._listening, self._send_probe)

    def consolidate(self) -> None:
        """Nothing: the server looks after its own files."""

    def close(self) -> None:
        """Close the idle connections."""
        self._engine.dispose()
        self._single_engine.dispose()

    def _listening(self) -> sa.Connection:
        connection = self._listening_engine.connect()
        with self._watchdog.watching(connection, GREETING_SECONDS):
            connection.exec_driver_sql(LISTEN)
        return connection

    def _send_probe(self, number: int) -> None:
        self.write(lambda connection: notify(connection, self._name, number))

    def _fetch(self, query: sa.Executable, values: Values, seconds: float) -> Rows:
        with (
            self._single_engine.connect() as connection,
            self._watchdog.watching(connection, seconds),
        ):
            return connection.execute(query, values).all()

    @contextmanager
    def _connected(self, seconds: float) -> Iterator[sa.Connection]:
        """A connection that has just answered, in a transaction that may last `seconds`, if any."""
        for is_last in False, True:
            with ExitStack() as stack:
                connection = stack.enter_context(self._engine.connect())
                try:
                    with self._watchdog.watching(connection, GREETING_SECONDS):
                        connection.execute(_SET_TIMEOUTS, {"ms": f"{seconds * 1000:.0f}"})
                except sa.exc.DBAPIError as error:
                    # The pool has dropped its idle connections, so the next is a new one.
                    if is_last or not error.connection_invalidated:
                        raise
                    continue
                if seconds:
                    stack.enter_context(self._watchdog.watching(connection, PATIENCE_SECONDS))
                stack.callback(connection.rollback)  # While it is still watched.
                yield connection
                return


def _ignore_notifications(connection: Any, _record: object) -> None:
    # A pooler may hand us a session that listens, and the driver would keep all that it hears.
    connection.add_notify_handler(lambda _: None)
