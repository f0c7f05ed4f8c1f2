"""Cuts connections to PostgreSQL that have gone silent."""

import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import sqlalchemy as sa


class Watchdog:
    """A keepalive misses a connection whose peer is only stuck, and this does not."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._deadlines: dict[Any, float] = {}
        self._thread: threading.Thread | None = None

    @contextmanager
    def watching(self, connection: sa.Connection, seconds: float) -> Iterator[None]:
        """Cut the connection if the block takes longer than `seconds`."""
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
