"""Refuses a client that asks too often. Each process counts for itself."""

import math
import threading
import time
from collections import Counter
from collections.abc import Callable, Hashable

from creator_frontend_web.serving.errors import TooOftenError

# A household or a class shares an address; dropping or changing cookies gains no more than this.
_CLIENTS_PER_ADDRESS = 5


class RateLimit:
    """Counts each minute's requests by client (an address with its cookies) and by address."""

    def __init__(self, per_minute: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._most, self._clock, self._lock = per_minute, clock, threading.Lock()
        self._counts: Counter[Hashable] = Counter()
        self._end = -math.inf

    def check(self, address: str, cookies: str, *, counting: bool = True) -> None:
        """Raise `TooOftenError` if one more request is too many."""
        # The client first, so that one who is refused does not use up their address's count.
        limits = {(address, hash(cookies)): 1, address: _CLIENTS_PER_ADDRESS}
        with self._lock:
            if (now := self._clock()) >= self._end:
                self._counts, self._end = Counter(), now + 60
            for who, clients in limits.items():
                if self._counts[who] >= clients * self._most:
                    raise TooOftenError(math.ceil(self._end - now))
                if counting:
                    self._counts[who] += 1
