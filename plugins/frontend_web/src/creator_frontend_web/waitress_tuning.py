"""Changes to waitress for hundreds of long polls."""

import time
from typing import Any

from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.task import ThreadedTaskDispatcher

_CROWD = 64
_PAUSE_SECONDS_PER_CONNECTION = 50e-6
_LONGEST_PAUSE_SECONDS = 0.05


def run_in_batches(sockets: dict[int, Any]) -> None:
    """Run waitress's main loop, pausing between its passes when there are many connections.

    A pass visits every connection, so one for each request would cost more than the requests.
    """
    while sockets:
        # select() could not watch a file numbered over 1,023.
        wasyncore.loop(timeout=1, use_poll=True, map=sockets, count=1)
        if len(sockets) > _CROWD:
            time.sleep(min(len(sockets) * _PAUSE_SECONDS_PER_CONNECTION, _LONGEST_PAUSE_SECONDS))


class QuietChannel(HTTPChannel):
    """A connection whose reply is left to the thread that is writing it.

    Otherwise the main loop spins over every connection until that thread next gets to run.
    """

    def writable(self) -> bool:
        """Whether the main loop has something to send."""
        # Past the watermark, the writing thread waits for the main loop.
        if self.requests and self.total_outbufs_len <= self.adj.outbuf_high_watermark:
            return self.will_close
        return bool(self.total_outbufs_len or self.will_close or self.close_when_flushed)


class GrowingDispatcher(ThreadedTaskDispatcher):
    """Starts threads as they are needed, so that the server starts at once and stays small."""

    def __init__(self, most_threads: int) -> None:
        super().__init__()
        self._most_threads = most_threads

    def add_task(self, task: Any) -> None:
        """Queue a request, with a new thread if none is free."""
        super().add_task(task)
        with self.lock:
            wanted = min(self.active_count + len(self.queue), self._most_threads)
            is_short = wanted > len(self.threads)
        if is_short:
            self.set_thread_count(wanted)
