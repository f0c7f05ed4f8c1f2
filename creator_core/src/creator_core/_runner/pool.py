"""Which job runs next, and in which worker."""

import collections
import itertools
import re
import threading
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import Future
from typing import Any

import attrs

from creator_core._errors import AgentError
from creator_core._message import tr
from creator_core._runner.process import WorkerProcess

_REMEMBERED_CLIENTS = 10_000
_OPTIONS = re.compile(r":\w+=.*")


@attrs.define(eq=False)
class Job:
    """A call to make in a worker."""

    who: str
    function: Callable[..., Any]
    args: tuple[Any, ...]
    timeout: float
    clients: tuple[Hashable, ...]
    """Whom it is for, the widest group first."""
    lent: Sequence[Any]
    """The turns that it may fetch."""
    owner: Hashable = None
    """A worker only ever runs the jobs of one owner."""
    future: Future[Any] = attrs.Factory(Future)
    worker: WorkerProcess | None = None
    abandoned: bool = False

    @property
    def share(self) -> str:
        """Whose share of the workers it uses: an agent has one, whatever its options."""
        return _OPTIONS.sub("", self.who)


class Pool:
    """Starts workers as they are needed. Clients take turns, however many jobs each has."""

    def __init__(self, size: int, output: int | None) -> None:
        self._output = output
        self._size, self._per_agent = size, max(1, size // 2)
        self._lock = threading.Lock()
        self._waiting: dict[Future[Any], Job] = {}
        self._running: dict[Future[Any], Job] = {}
        self._served: dict[Hashable, int] = {}
        self._tickets = itertools.count(1)
        self._workers: set[WorkerProcess] = set()
        self._idle: dict[Hashable, list[WorkerProcess]] = collections.defaultdict(list)
        self.closed = False

    def add(self, job: Job) -> None:
        """Queue a job."""
        with self._lock:
            self._require_open()
            self._waiting[job.future] = job
            self._dispatch()

    def abandon(self, future: Future[Any]) -> None:
        """Cancel a job that waits, or kill the worker of one that runs."""
        with self._lock:
            self._waiting.pop(future, None)
            if job := self._running.get(future):
                job.abandoned = True
                if job.worker:
                    job.worker.interrupt()
        future.cancel()

    def close(self) -> None:
        """Cancel what waits and kill every worker."""
        with self._lock:
            self.closed = True
            waiting, self._waiting = self._waiting, {}
            workers = list(self._workers)
        for future in waiting:
            future.cancel()
        for worker in workers:
            worker.kill()

    def _require_open(self) -> None:
        if self.closed:
            raise AgentError("the agent runner is closed")

    def _dispatch(self) -> None:
        while len(self._running) < self._size and (job := self._next()):
            self._running[job.future] = self._waiting.pop(job.future)
            if len(self._served) > _REMEMBERED_CLIENTS:
                self._served.clear()
            self._served |= dict.fromkeys(job.clients, next(self._tickets))
            threading.Thread(target=self._run, args=(job,), daemon=True).start()

    def _next(self) -> Job | None:
        busy = collections.Counter(job.share for job in self._running.values())
        ready = (job for job in self._waiting.values() if busy[job.share] < self._per_agent)
        # Whoever was served longest ago; among equals, min takes the oldest job.
        return min(ready, key=self._last_served, default=None)

    def _last_served(self, job: Job) -> list[int]:
        return [self._served.get(client, 0) for client in job.clients]

    def _run(self, job: Job) -> None:
        if not job.future.set_running_or_notify_cancel():
            self._release(job)
            return
        try:
            worker = self._acquire(job)
            result = worker.run(job.who, job.function, job.args, job.timeout, job.lent)
        except Exception as error:  # noqa: BLE001 - handed to the caller through the future
            self._release(job)
            job.future.set_exception(error)
        else:
            self._release(job)
            job.future.set_result(result)

    def _acquire(self, job: Job) -> WorkerProcess:
        with self._lock:
            self._require_open()
            if job.abandoned:
                raise AgentError(f"{job.who} is no longer needed")
            while self._idle[job.owner] and job.worker is None:
                worker = self._idle[job.owner].pop()
                if worker.alive:
                    job.worker = worker
                else:
                    worker.kill()
                    self._workers.discard(worker)
            try:
                job.worker = job.worker or WorkerProcess(self._output)
            except OSError as error:
                said = tr("no process could be started for the agent: {reason}", reason=error)
                raise AgentError(said) from error
            self._workers.add(job.worker)
            return job.worker

    def _release(self, job: Job) -> None:
        with self._lock:
            if job.worker:
                self._idle[job.owner].append(job.worker)
            del self._running[job.future]
            self._dispatch()
