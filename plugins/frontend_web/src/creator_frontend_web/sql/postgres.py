"""PostgreSQL: no request waits long on it, and processes tell each other of their writes."""

import itertools
import json
import logging
import secrets
import socket
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from typing import Any, TypeVar

import sqlalchemy as sa

from creator_frontend_web.sql.backend import (
    PATIENCE_SECONDS,
    POOL,
    Change,
    DatabaseError,
    Feed,
    Prepared,
    Values,
)

T = TypeVar("T")

STATEMENT_SECONDS = 8.0
GREETING_SECONDS = 2.0
_RETRY_LISTENING_SECONDS = 5.0
_PROBE_SECONDS = 0.1
_ADVISORY_LOCK = int.from_bytes(b"creator")
_CHANNEL = "creator"
_CONNECTION = {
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
_NOTIFY = sa.select(sa.func.pg_notify(_CHANNEL, sa.bindparam("payload", type_=sa.Text)))

_log = logging.getLogger(__name__)


class Postgres:
    """A `Backend` on a server."""

    def __init__(self, url: sa.URL) -> None:
        try:
            self._engine = sa.create_engine(url, connect_args=_CONNECTION, **POOL)
        except ImportError as error:
            raise DatabaseError(
                "PostgreSQL needs the driver psycopg. In Creator's folder, run: "
                "pip install '.[postgres]'"
            ) from error
        self._listening_engine = sa.create_engine(
            url, connect_args=_CONNECTION, poolclass=sa.NullPool, isolation_level="AUTOCOMMIT"
        )
        self._single_engine = sa.create_engine(
            url, connect_args=_CONNECTION, isolation_level="AUTOCOMMIT", **POOL
        )
        for engine in self._engine, self._single_engine:
            sa.event.listen(engine, "connect", _ignore_notifications)
        self._name = secrets.token_hex(6)
        self._watchdog = _Watchdog()

    def reading(self) -> AbstractContextManager[sa.Connection]:
        """A connection for queries."""
        return self._connected(STATEMENT_SECONDS)

    def fetch(self, query: Prepared, values: Values) -> Sequence[Sequence[Any]]:
        """The rows of a short query, in one round trip. A connection that fails is replaced."""
        try:
            return self._fetch(query, values, GREETING_SECONDS)
        except sa.exc.DBAPIError as error:
            if not error.connection_invalidated:
                raise
        return self._fetch(query, values, STATEMENT_SECONDS)

    def run(self, connection: sa.Connection, statement: Prepared, values: Values) -> int:
        """Run a statement in a transaction, and return how many rows it changed."""
        return connection.exec_driver_sql(statement.postgres, values).rowcount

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

    def publish(self, connection: sa.Connection, changes: Iterable[Change]) -> None:
        """Notify the other processes, once this transaction commits."""
        connection.execute(_NOTIFY, {"payload": json.dumps([self._name, list(changes)])})

    def feed(self) -> Feed:
        """A new feed."""
        return _Listener(self)

    def close(self) -> None:
        """Close the idle connections."""
        self._engine.dispose()
        self._single_engine.dispose()

    def _fetch(self, query: Prepared, values: Values, seconds: float) -> Sequence[Sequence[Any]]:
        with (
            self._single_engine.connect() as connection,
            self._watchdog.watching(connection, seconds),
        ):
            return connection.exec_driver_sql(query.postgres, values).all()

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


class _Watchdog:
    """Cuts connections that have gone silent. A keepalive misses one whose peer is only stuck."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._deadlines: dict[Any, float] = {}
        self._thread: threading.Thread | None = None

    @contextmanager
    def watching(self, connection: sa.Connection, seconds: float) -> Iterator[None]:
        driver = connection.connection.driver_connection
        with self._lock:
            self._deadlines[driver] = time.monotonic() + seconds
            if not (self._thread and self._thread.is_alive()):
                self._thread = threading.Thread(target=self._run, name="watchdog", daemon=True)
                self._thread.start()
        try:
            yield
        finally:
            with self._lock:
                self._deadlines.pop(driver, None)

    def _run(self) -> None:
        while True:
            time.sleep(0.25)
            with self._lock:
                if not self._deadlines:
                    self._thread = None
                    return
                for driver, deadline in self._deadlines.items():
                    if deadline < time.monotonic() and not driver.closed:
                        _cut(driver.fileno())


def _cut(descriptor: int) -> None:
    with suppress(OSError):
        borrowed = socket.socket(fileno=descriptor)
        try:
            borrowed.shutdown(socket.SHUT_RDWR)
        finally:
            borrowed.detach()


class _Listener:
    """Hears notifications, and proves that it does by sending itself one each time.

    They arrive in the order of their commits, so once that one has come, none before it is missing.
    """

    def __init__(self, backend: Postgres) -> None:
        self._backend = backend
        self._connection: sa.Connection | None = None
        self._opening: threading.Thread | None = None
        self._probes = itertools.count()
        self._proven = False
        self._closed = False
        self._retry_at = 0.0

    def listen(self, seconds: float, hear: Callable[[Change], None]) -> bool:
        if self._connection is None:
            self._open_in_background()
            time.sleep(seconds)
            return False
        driver: Any = self._connection.connection.driver_connection
        try:
            self._hear_until(driver, None, seconds, hear)
            probe = next(self._probes)
            with self._backend.writing(alone=False, patient=False) as connection:
                connection.execute(_NOTIFY, {"payload": json.dumps([self._backend._name, probe])})
            was_proven = self._proven
            self._proven = self._hear_until(driver, probe, _PROBE_SECONDS, hear)
        except (sa.exc.SQLAlchemyError, driver.Error):
            self._proven = was_proven = False
        if not self._proven:
            self._drop()
        return was_proven and self._proven

    def close(self) -> None:
        self._closed = True
        self._drop()

    def _hear_until(
        self, driver: Any, probe: int | None, seconds: float, hear: Callable[[Change], None]
    ) -> bool:
        deadline, heard = time.monotonic() + seconds, False
        while not heard and (left := deadline - time.monotonic()) > 0:
            for note in list(driver.notifies(timeout=left, stop_after=1)):
                with suppress(ValueError, TypeError):  # Anyone can notify this channel.
                    sender, content = json.loads(note.payload)
                    if sender == self._backend._name:
                        heard |= content == probe
                    elif isinstance(content, list):
                        for change in content:
                            hear(Change(*change))
        return heard

    def _drop(self) -> None:
        connection, self._connection = self._connection, None
        self._retry_at = time.monotonic() + _RETRY_LISTENING_SECONDS
        if connection:
            connection.invalidate()
            connection.close()

    def _open_in_background(self) -> None:
        """Connecting may take seconds, during which the polls must go on."""
        if time.monotonic() >= self._retry_at and not (self._opening and self._opening.is_alive()):
            self._opening = threading.Thread(target=self._open, name="listen", daemon=True)
            self._opening.start()

    def _open(self) -> None:
        self._retry_at = time.monotonic() + _RETRY_LISTENING_SECONDS
        try:
            connection = self._backend._listening_engine.connect()
            with self._backend._watchdog.watching(connection, GREETING_SECONDS):
                connection.exec_driver_sql(f"LISTEN {_CHANNEL}")
        except sa.exc.SQLAlchemyError:
            _log.debug("Cannot listen for notifications, so other processes' moves are polled.")
            return
        self._connection = connection
        if self._closed:
            self._drop()


def _ignore_notifications(connection: Any, _record: object) -> None:
    # A pooler may hand us a session that listens, and the driver would keep all that it hears.
    connection.add_notify_handler(lambda _: None)
