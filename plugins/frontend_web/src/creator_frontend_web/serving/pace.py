"""Whether a process keeps up. One that does not takes no new match, for the sake of the rest."""

import asyncio
import collections
import statistics
from collections.abc import Sized
from concurrent.futures import Executor

from creator_frontend_web.serving.errors import BusyError

_LOOK_EVERY_SECONDS = 0.25
_LOOKS = 12
_MOST_LAG_SECONDS = 0.05
# With fewer, a lag is a busy computer or a class that starts together, and refusing would not help.
_LEAST_WATCHING = 100


class Pace:
    """Times an empty job on the way that a move takes: through the event loop and a thread."""

    def __init__(self, watching: Sized) -> None:
        self._watching = watching
        self._lags = collections.deque([0.0] * _LOOKS, _LOOKS)

    async def watch(self, threads: Executor) -> None:
        """Until it is cancelled."""
        loop = asyncio.get_running_loop()
        while True:
            due = loop.time() + _LOOK_EVERY_SECONDS
            await asyncio.sleep(_LOOK_EVERY_SECONDS)
            await loop.run_in_executor(threads, bool)
            self._lags.append(loop.time() - due)

    def require_time_for_a_match(self) -> None:
        """Or raise `BusyError`. One long pause, as when a laptop sleeps, does not count."""
        is_crowded = len(self._watching) >= _LEAST_WATCHING
        if is_crowded and statistics.median_low(list(self._lags)) > _MOST_LAG_SECONDS:
            raise BusyError("The server is too busy for another match. Try again in a moment.")
