"""The workers' time that may go to matches in which no person plays."""

import threading
import time
from collections.abc import Callable

from creator_frontend_web.serving.errors import BusyError

# Shares of one worker's time: for each visitor, and for all of them together.
_OF_A_VISITOR, _OF_ALL = 0.25, 0.5
# What may be used at once, after a rest. A worker takes about a second to start.
_BURST_SECONDS = 3.0
# The least stands for storing a turn. The most keeps one long queue from shutting everybody out.
_LEAST_SECONDS, _MOST_SECONDS = 0.01, 10.0


class Allowance:
    """Time that has been used is paid back at a steady rate. Each process counts for itself."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.clock, self._lock = clock, threading.Lock()
        self._paid_at: dict[str | None, float] = {}
        """When each player, and under None all of them, will owe nothing."""

    def require(self, player: str) -> None:
        """Raise `BusyError` while too much is owed."""
        with self._lock:
            now = self.clock()
            for who, share in (player, _OF_A_VISITOR), (None, _OF_ALL):
                if (self._paid_at.get(who, now) - now) * share > _BURST_SECONDS:
                    raise BusyError(
                        "Watched computers have had their share of this server. "
                        "Try again in a moment."
                    )

    def charge(self, player: str, since: float) -> None:
        """Count the time that has passed on `clock`."""
        with self._lock:
            now = self.clock()
            seconds = min(max(now - since, _LEAST_SECONDS), _MOST_SECONDS)
            self._paid_at = {who: at for who, at in self._paid_at.items() if at > now}
            for who, share in (player, _OF_A_VISITOR), (None, _OF_ALL):
                self._paid_at[who] = self._paid_at.get(who, now) + seconds / share
