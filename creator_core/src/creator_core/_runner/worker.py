"""The worker process: it reads jobs from its standard input and answers on its standard output."""

import contextlib
import functools
import os
import pickle
import queue
import sys
import threading
from collections.abc import Callable, Iterator
from typing import IO, Any, NoReturn

from creator_core._errors import JobFailure
from creator_core._match.history import History, LazyTurns
from creator_core._plugins.discovery import discover
from creator_core._plugins.outside.neighbours import Neighbours
from creator_core._plugins.registry import Registry
from creator_core._runner.clock import AwakeClock
from creator_core._runner.failures import failure_reason

WORKER_FLAG = "--agent-worker"
SECONDS_TO_LOAD = 60.0
_TURNS_FETCHED = 64


class WorkerContext:
    """What a job is handed in its worker."""

    def __init__(self, replies: IO[bytes], requests: queue.SimpleQueue[bytes]) -> None:
        self._replies, self._requests = replies, requests
        self._fetching = threading.Lock()
        self._job = 0

    @functools.cached_property
    def registry(self) -> Registry:
        """The worker's own plugins, without the user's formation files: a job brings its own."""
        return discover(disable=["user_formations"])

    @functools.cached_property
    def clock(self) -> Callable[[], float]:
        """Gives seconds to time an agent by. They stand still while the computer sleeps."""
        clock = AwakeClock()
        clock.keep_ticking()
        return clock

    def checkpoint(self, note: object, timeout: float) -> None:
        """Restart the job's deadline. If the job fails later, its error carries every `note`."""
        self._send("checkpoint", (note, timeout))

    @contextlib.contextmanager
    def loading(self, seconds: float = SECONDS_TO_LOAD) -> Iterator[None]:
        """Allow `seconds` for imports and weights. The job's own time starts afresh afterwards."""
        self._send("loading", seconds)
        try:
            yield
        finally:
            self._send("loaded", None)

    def _borrow(self, count: int) -> History[Any]:
        """The history that the parent lends this job. Most agents read little or none of it."""
        job = self._job

        def fetch(start: int, stop: int) -> Any:
            with self._fetching:
                if job != self._job:
                    raise JobFailure("read the history of a turn that it had already answered")
                self._send("fetch", (start, stop))
                return pickle.loads(self._requests.get())

        return History(LazyTurns(count, fetch, page=_TURNS_FETCHED))

    def _answer(self, kind: str, value: object) -> None:
        message = pickle.dumps((kind, value))
        with self._fetching:
            self._job += 1
            self._write(message)

    def _send(self, kind: str, value: object) -> None:
        self._write(pickle.dumps((kind, value)))

    def _write(self, message: bytes) -> None:
        try:
            self._replies.write(message)
            self._replies.flush()
        except OSError:
            os._exit(0)  # The parent has gone, so there is nobody to tell.


def serve() -> NoReturn:
    """Run jobs until the parent goes away."""
    requests, replies = _take_over_pipes()
    jobs: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, jobs), daemon=True).start()
    context = WorkerContext(replies, jobs)
    Neighbours.linger = True
    del sys.argv[1:]  # An agent's file may parse them as it is imported.
    # Loading plugins comes before "ready", so that it never counts against an agent's time.
    context._send("ready", len(context.registry.plugins))
    while True:
        try:
            function, args = pickle.loads(jobs.get())
            context._answer("done", function(context, *args))
        except BaseException as error:  # noqa: BLE001 - whatever an agent raises is its failure
            context._answer("failed", failure_reason(error))


def _take_over_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Move the pipes aside, so that an agent's `print` or `input` cannot touch them."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    try:
        os.dup2(2, 1)
    except OSError:  # A windowed program has no standard error.
        os.dup2(nowhere, 1)
    sys.stdout = sys.stderr
    return requests, replies


def _listen(requests: IO[bytes], jobs: queue.SimpleQueue[bytes]) -> NoReturn:
    # On a thread of its own, so that a worker stuck in a loop still ends with its parent.
    try:
        while True:
            jobs.put(pickle.load(requests))
    finally:
        os._exit(0)
