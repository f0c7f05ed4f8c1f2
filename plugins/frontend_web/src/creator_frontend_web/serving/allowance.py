"""The time that may go to matches in which no person plays."""

import contextlib
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator

from creator_core import tr
from creator_frontend_web.serving.errors import BusyError

# For what share of the time computers may be thinking: for one visitor, and for any.
_OF_A_VISITOR, _OF_ALL = 0.25, 0.5
# What may be used at once, after a rest. A worker takes about a second to start.
_BURST_SECONDS = 3.0


class Allowance:
    """Time that has been used is paid back at a steady rate. Each process counts for itself.

    Turns that overlap count once, or a class would pay for each pupil's wait in one queue.
    """

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._lock, self._counted_to = clock, threading.Lock(), clock()
        # Both by player, and under None for all of them.
        self._thinking: Counter[str | None] = Counter()
        self._owed: dict[str | None, float] = {}

    @contextlib.contextmanager
    def spent(self, player: str) -> Iterator[None]:
        """Count the time within; or raise `BusyError` while too much is owed."""
        payers = Counter([player, None])
        with self._lock:
            self._count()
            if any(self._owed.get(who, 0) > _BURST_SECONDS for who in payers):
                raise BusyError(
                    tr(
                        "Watched computers have had their share of this server. "
                        "Try again in a moment."
                    )
                )
            self._thinking += payers
        try:
            yield
        finally:
            with self._lock:
                self._count()
                self._thinking -= payers

    def _count(self) -> None:
        now = self._clock()
        passed, self._counted_to = now - self._counted_to, now
        for who in {*self._owed, *self._thinking}:
            rate = (who in self._thinking) - (_OF_ALL if who is None else _OF_A_VISITOR)
            if (owed := self._owed.pop(who, 0) + rate * passed) > 0:
                self._owed[who] = owed
