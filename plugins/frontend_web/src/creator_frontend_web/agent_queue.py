"""Waiting for agents and analysts, without letting one of them hold every thread."""

import collections
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from creator_frontend_web.errors import BusyError

T = TypeVar("T")

_MOST_WAITING = 16


class AgentQueue:
    """Refuses a request at once when too many already wait for the same agent."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._waiting: collections.Counter[str] = collections.Counter()

    def ask(self, who: str, submit: Callable[[], Future[T]], most: int = _MOST_WAITING) -> T:
        """The answer to the job that `submit` starts; or `BusyError`, or the job's `AgentError`."""
        with self._lock:
            if self._waiting[who] >= most:
                raise BusyError(f"Too many matches are waiting for {who}. Try again in a moment.")
            self._waiting[who] += 1
        try:
            return submit().result()
        finally:
            with self._lock:
                self._waiting[who] -= 1
