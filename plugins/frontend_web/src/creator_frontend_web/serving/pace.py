"""Whether a process keeps up. One that does not takes no new match, for the sake of the rest."""

import asyncio
import collections
import statistics
import time
from collections.abc import Sized
from concurrent.futures import Executor

from creator_core import tr
from creator_frontend_web.serving.errors import BusyError

_LOOK_EVERY_SECONDS = 0.25
_LOOKS = 20
_MOST_LAG_SECONDS = 0.05
# Once it lags it is too late: the matches that it has taken by then will keep it behind.
_MOST_OF_A_CORE = 0.7
# With fewer, a lag is a busy computer or a class that starts together, and refusing would not help.
_LEAST_WATCHING = 100


class Pace:
    """Notes the processor's use, and times an empty job on the way that a move takes."""

    def __init__(self, watching: Sized) -> None:
        self._watching = watching
        self._lags = collections.deque([0.0] * _LOOKS, _LOOKS)
        self._shares = collections.deque([0.0] * _LOOKS, _LOOKS)

    async def watch(self, threads: Executor) -> None:
        """Until it is cancelled."""
        loop = asyncio.get_running_loop()
        while True:
            began, spent = loop.time(), time.process_time()
            await asyncio.sleep(_LOOK_EVERY_SECONDS)
            await loop.run_in_executor(threads, bool)
            seconds = max(loop.time() - began, _LOOK_EVERY_SECONDS)
            self._lags.append(seconds - _LOOK_EVERY_SECONDS)
            self._shares.append((time.process_time() - spent) / seconds)

    def require_time_for_a_match(self) -> None:
        """Or raise `BusyError`. One long pause, as when a laptop sleeps, does not count."""
        if len(self._watching) >= _LEAST_WATCHING and (
            statistics.median_low(list(self._lags)) > _MOST_LAG_SECONDS
            or statistics.fmean(list(self._shares)) > _MOST_OF_A_CORE
        ):
            raise BusyError(tr("The server is too busy for another match. Try again in a moment."))
