"""Refuses a client that asks too often. Each process counts for itself."""

import math
import threading
import time
from collections import Counter
from collections.abc import Callable
from wsgiref.types import WSGIEnvironment

from flask import request
from limits import RateLimitItemPerMinute
from limits.storage import Storage
from limits.strategies import FixedWindowRateLimiter

from creator_frontend_web.errors import TooOftenError
from creator_store.clients import network_of

# A household or a class shares an address; dropping or changing cookies gains no more than this.
_CLIENTS_PER_ADDRESS = 5


class RateLimit:
    """Counts each minute's requests by client (an address with its cookies) and by address."""

    def __init__(self, per_minute: int, clock: Callable[[], float] = time.time) -> None:
        self._clock = clock
        self._client = RateLimitItemPerMinute(per_minute)
        self._address = RateLimitItemPerMinute(per_minute * _CLIENTS_PER_ADDRESS)
        self._limiter = FixedWindowRateLimiter(_OneWindow(clock))

    def check(self, environ: WSGIEnvironment | None = None) -> None:
        """Count a request, by default Flask's current one; or raise `TooOftenError`."""
        environ = environ or request.environ
        # A host that finds /health refused restarts the server.
        if environ.get("PATH_INFO") == "/health":
            return
        self._require(self._limiter.hit, environ)

    def peek(self) -> None:
        """Raise as `check` would for Flask's current request, without counting it."""
        self._require(self._limiter.test, request.environ)

    def _require(self, allows: Callable[..., bool], environ: WSGIEnvironment) -> None:
        address = network_of(environ.get("REMOTE_ADDR") or "")
        cookies = str(hash(environ.get("HTTP_COOKIE")))
        # The client first, so that one who is refused does not use up their address's count.
        for rate, *who in (self._client, address, cookies), (self._address, address):
            if not allows(rate, *who):
                reset = self._limiter.get_window_stats(rate, *who).reset_time
                seconds = math.ceil(reset - self._clock())
                raise TooOftenError(f"Too many requests. Try again in {seconds} s.", seconds)


class _OneWindow(Storage):
    """Counts that all expire together.

    The library's own storage in memory sweeps every key a hundred times a second.
    """

    STORAGE_SCHEME = None
    base_exceptions = ()

    def __init__(self, clock: Callable[[], float]) -> None:
        super().__init__()
        self._clock, self._lock = clock, threading.Lock()
        self._counts: Counter[str] = Counter()
        self._end = -math.inf

    def incr(self, key: str, expiry: int, amount: int = 1) -> int:
        with self._lock:
            if (now := self._clock()) >= self._end:
                self._counts, self._end = Counter(), now + expiry
            self._counts[key] += amount
            return self._counts[key]

    def get(self, key: str) -> int:
        return self._counts[key] if self._clock() < self._end else 0

    def get_expiry(self, key: str) -> float:
        return self._end

    def check(self) -> bool:
        return True

    def reset(self) -> None:
        self._end = -math.inf

    def clear(self, key: str) -> None:
        self._counts.pop(key, None)
