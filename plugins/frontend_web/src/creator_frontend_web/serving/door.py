"""Whom a closed server lets in. Each process keeps that in memory, so a turn asks nothing."""

import re
import threading
from collections.abc import Callable

from creator_store import club
from creator_store.database import Database

# What it takes to sign in, or to hand the computer to somebody who can.
_FOR_ANYONE = re.compile(
    r"(GET|HEAD) /(health|static/.*|languages/.*|(welcome|profile)/?|api/v1/profile)"
    r"|POST /api/v1/profile/(preview|sign-in|sign-out|discard)"
)


def is_for_anyone(method: str, path: str) -> bool:
    """Whether even a closed server answers a request, whoever sends it."""
    return bool(_FOR_ANYONE.fullmatch(f"{method} {path}"))


class Door:
    """Call `look` each second, and after any change to who may come in."""

    def __init__(self, database: Database) -> None:
        self._database, self._lock = database, threading.Lock()
        self._admitted = club.admitted_devices(database)
        self.listeners: set[Callable[[], None]] = set()
        """Each is called, in any thread, when somebody may have been shut out."""

    @property
    def is_closed(self) -> bool:
        """As of the last look."""
        return self._admitted is not None

    def shuts_out(self, device: str) -> bool:
        """As of the last look."""
        return (admitted := self._admitted) is not None and device not in admitted

    def look_for(self, device: str) -> None:
        """Before refusing a cookie, which another process may just have signed in."""
        if not club.shuts_out_device(self._database, device):
            self.look()

    def look(self) -> None:
        """Learn what any process has changed."""
        with self._lock:
            before = self._admitted
            now = self._admitted = club.admitted_devices(self._database)
        if now is not None and (before is None or before - now):
            for listener in self.listeners.copy():
                listener()
