"""How processes on one PostgreSQL tell each other of their writes."""

import itertools
import json
import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import sqlalchemy as sa

from creator_store.topics import Change

LISTEN = "LISTEN creator"
_NOTIFY = sa.select(sa.func.pg_notify("creator", sa.bindparam("payload", type_=sa.Text)))
_RETRY_LISTENING_SECONDS = 5.0
_PROBE_SECONDS = 0.1

_log = logging.getLogger(__name__)


def notify(connection: sa.Connection, sender: str, content: list[Change] | int) -> None:
    """Send changes, or the number of a probe, once this transaction commits."""
    connection.execute(_NOTIFY, {"payload": json.dumps([sender, content])})


class Listener:
    """Hears notifications, and proves that it does by sending itself one each time.

    They arrive in the order of their commits, so once that one has come, none before it is missing.
    """

    def __init__(
        self, name: str, connect: Callable[[], sa.Connection], send: Callable[[int], None]
    ) -> None:
        """`connect` gives a connection that listens, and `send` sends a probe by another."""
        self._name, self._connect, self._send = name, connect, send
        self._connection: sa.Connection | None = None
        self._opening: threading.Thread | None = None
        self._probes = itertools.count()
        self._proven = False
        self._closed = False
        self._retry_at = 0.0

    def listen(self, seconds: float, hear: Callable[[Change], None]) -> bool:
        """Pass on what comes for about `seconds`. False if a change may have gone unheard."""
        if self._connection is None:
            self._open_in_background()
            time.sleep(seconds)
            return False
        driver: Any = self._connection.connection.driver_connection
        try:
            self._hear_until(driver, None, seconds, hear)
            probe = next(self._probes)
            self._send(probe)
            was_proven = self._proven
            self._proven = self._hear_until(driver, probe, _PROBE_SECONDS, hear)
        except (sa.exc.SQLAlchemyError, driver.Error):
            self._proven = was_proven = False
        if not self._proven:
            self._drop()
        return was_proven and self._proven

    def close(self) -> None:
        """Stop listening."""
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
                    if sender == self._name:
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
            self._connection = self._connect()
        except sa.exc.SQLAlchemyError:
            _log.debug("Cannot listen for notifications, so other processes' moves are polled.")
        if self._closed:
            self._drop()
