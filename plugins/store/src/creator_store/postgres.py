"""PostgreSQL: no request waits long on it."""

import functools
import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from typing import Any

import sqlalchemy as sa

from creator_store.database import PATIENCE_SECONDS, Database, Rows
from creator_store.errors import DatabaseError
from creator_store.notifications import LISTEN, Listener, notify
from creator_store.schema import metadata
from creator_store.topics import Change
from creator_store.watchdog import Watchdog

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


class Postgres(Database):
    """A server. It groups commits, and looks after its files, by itself."""

    def __init__(self, url: sa.URL) -> None:
        super().__init__(url)
        engine = functools.partial(sa.create_engine, url, connect_args=_CONNECTION)
        try:
            # Under a stricter default, a count after a lock would miss what the last holder wrote.
            self._engine = engine(isolation_level="READ COMMITTED", **_POOL)
        except ImportError as error:
            raise DatabaseError(
                "PostgreSQL needs the driver psycopg. In Creator's folder, run: "
                "pip install '.[postgres]'"
            ) from error
        self._listening_engine = engine(isolation_level="AUTOCOMMIT", poolclass=sa.NullPool)
        self._single_engine = engine(isolation_level="AUTOCOMMIT", **_POOL)
        for each in self._engine, self._single_engine:
            sa.event.listen(each, "connect", _ignore_notifications)
        self._name = secrets.token_hex(6)
        self._watchdog = Watchdog()
        self._listener: Listener | None = None

    def publish(self, connection: sa.Connection, changes: Sequence[Change]) -> None:
        """Notify the other processes, once this transaction commits."""
        for change in changes:  # One by one: a notification is small.
            notify(connection, self._name, [change])

    def listen(self, seconds: float) -> bool:
        """For their notifications."""
        self._listener = self._listener or Listener(self._name, self._listening, self._send_probe)
        return self._listener.listen(seconds, self.hear)

    def stop_listening(self) -> None:
        """Close the connection that does."""
        if self._listener:
            self._listener.close()
        self._listener = None

    def close(self) -> None:
        """Close the idle connections."""
        self._engine.dispose()
        self._single_engine.dispose()

    def _fetch(self, query: sa.Executable, values: Mapping[str, Any]) -> Rows:
        """In one round trip. A connection that fails is replaced."""

        def within(seconds: float) -> Rows:
            with (
                self._single_engine.connect() as connection,
                self._watchdog.watching(connection, seconds),
            ):
                return connection.execute(query, values).all()

        try:
            return within(GREETING_SECONDS)
        except sa.exc.DBAPIError as error:
            if not error.connection_invalidated:
                raise
        return within(STATEMENT_SECONDS)

    def _engine_apart(self) -> sa.Engine:
        return sa.create_engine(self._url, connect_args=_CONNECTION, poolclass=sa.NullPool)

    def _reading(self) -> AbstractContextManager[sa.Connection]:
        return self._connected(STATEMENT_SECONDS)

    @contextmanager
    def _writing(self, alone: bool, patient: bool) -> Iterator[sa.Connection]:
        with self._connected(0 if patient else STATEMENT_SECONDS) as connection:
            if alone:
                connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_ADVISORY_LOCK)))
            yield connection
            connection.commit()

    def _listening(self) -> sa.Connection:
        connection = self._listening_engine.connect()
        with self._watchdog.watching(connection, GREETING_SECONDS):
            connection.exec_driver_sql(LISTEN)
        return connection

    def _send_probe(self, number: int) -> None:
        with self._writing(alone=False, patient=False) as connection:
            notify(connection, self._name, number)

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
