"""Refuses a client that asks too often. Each process counts for itself."""

import math
import threading
import time
from collections import Counter
from collections.abc import Callable

from flask import Response, after_this_request, request

from creator_frontend_web.errors import TooManyError

_WINDOW_SECONDS = 60
# A household or a class shares an address; dropping or changing cookies gains no more than this.
_CLIENTS_PER_ADDRESS = 5


class RateLimit:
    """Counts each minute's requests by client (an address with its cookies) and by address."""

    def __init__(self, per_minute: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._per_minute = per_minute
        self._clock = clock
        self._lock = threading.Lock()
        self._counts: Counter[object] = Counter()
        self._window_end = -math.inf

    def check(self) -> None:
        """Count the current request, or raise `TooManyError`."""
        # A host that finds /health refused restarts the server.
        if request.path == "/health":
            return
        address = request.remote_addr
        client = address, hash(request.environ.get("HTTP_COOKIE"))
        with self._lock:
            now, counts = self._clock(), self._counts
            if now >= self._window_end:
                counts.clear()
                self._window_end = now + _WINDOW_SECONDS
            most = self._per_minute
            if counts[client] < most and counts[address] < most * _CLIENTS_PER_ADDRESS:
                counts[client] += 1
                counts[address] += 1
                return
            seconds = math.ceil(self._window_end - now)

        @after_this_request
        def say_when(response: Response) -> Response:
            response.headers["Retry-After"] = str(seconds)
            return response

        raise TooManyError(f"Too many requests. Try again in {seconds} s.")
