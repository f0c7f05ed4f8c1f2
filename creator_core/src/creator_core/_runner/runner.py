"""A bounded pool of worker processes, shared by the frontends and the arena."""

import collections
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, Self, TypeVar

import attrs

from creator_core._errors import AgentError
from creator_core._runner import analysis_jobs, jobs
from creator_core._runner.jobs import Reply
from creator_core._runner.process import WorkerProcess
from creator_core._table.agent import Ending, Memory, Turn
from creator_core._table.analysis import Chances, Hint, Question, Review

T = TypeVar("T")

DEFAULT_TIMEOUT = 10.0


@attrs.frozen(eq=False)
class _Job:
    who: str
    function: Callable[..., Any]
    args: tuple[Any, ...]
    timeout: float
    future: Future[Any]


class AgentRunner:
    """Asks agents for moves without trusting them to answer.

    Workers start when first needed. One agent uses at most `per_agent` of them at a time, so
    that an agent that hangs leaves room for the others. No call blocks.
    """

    def __init__(self, workers: int = 4, *, per_agent: int | None = None) -> None:
        self._size = workers
        self._per_agent = per_agent or max(1, workers // 2)
        self._lock = threading.Lock()
        self._waiting: list[_Job] = []
        self._running: collections.Counter[str] = collections.Counter()
        self._workers: set[WorkerProcess] = set()
        self._idle: list[WorkerProcess] = []
        self._closed = False

    def choose(self, agent_id: str, turn: Turn, timeout: float = DEFAULT_TIMEOUT) -> Future[Reply]:
        """Ask for a move. The future fails with an `AgentError` that names the agent."""
        return self.submit(agent_id, jobs.choose, agent_id, jobs.portable(turn), timeout=timeout)

    def finish(
        self, agent_id: str, ending: Ending, timeout: float = DEFAULT_TIMEOUT
    ) -> Future[Memory]:
        """Tell an agent how its match ended. The future gives its memory afterwards."""
        return self.submit(agent_id, jobs.finish, agent_id, jobs.portable(ending), timeout=timeout)

    def hint(self, analyst_id: str, turn: Turn, timeout: float = DEFAULT_TIMEOUT) -> Future[Hint]:
        """Ask an analyst for a move and its reason. The future fails as for `choose`."""
        fields = jobs.portable(turn)
        return self.submit(analyst_id, analysis_jobs.hint, analyst_id, fields, timeout=timeout)

    def chances(
        self, analyst_id: str, question: Question, timeout: float = DEFAULT_TIMEOUT
    ) -> Future[Chances]:
        """Ask an analyst for each side's chance of winning."""
        fields = jobs.portable(question)
        return self.submit(analyst_id, analysis_jobs.chances, analyst_id, fields, timeout=timeout)

    def review(
        self, analyst_id: str, question: Question, timeout: float = DEFAULT_TIMEOUT
    ) -> Future[Review]:
        """Have an analyst judge every turn. `timeout` is for each turn, not for the match."""
        arguments = analyst_id, jobs.portable(question), timeout
        # Under a name of its own, so that long reviews do not use up the share that hints need.
        who = f"{analyst_id} (reviewing)"
        return self.submit(who, analysis_jobs.review, *arguments, timeout=timeout)

    def submit(
        self, who: str, function: Callable[..., T], *args: Any, timeout: float = DEFAULT_TIMEOUT
    ) -> Future[T]:
        """Run `function(context, *args)` in a worker, where `context` is a `WorkerContext`.

        The function must be importable by name. The future fails with a `JobError` about `who`.
        """
        future: Future[T] = Future()
        with self._lock:
            if self._closed:
                raise AgentError("the agent runner is closed")
            self._waiting.append(_Job(who, function, args, timeout, future))
            self._dispatch()
        return future

    def close(self) -> None:
        """Cancel what waits and kill every worker, without waiting for any agent."""
        with self._lock:
            self._closed = True
            waiting, self._waiting = self._waiting, []
            workers = list(self._workers)
        for job in waiting:
            job.future.cancel()
        for worker in workers:
            worker.kill()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _dispatch(self) -> None:
        for job in list(self._waiting):
            if self._running.total() >= self._size:
                return
            if self._running[job.who] < self._per_agent:
                self._waiting.remove(job)
                self._running[job.who] += 1
                threading.Thread(target=self._run, args=(job,), daemon=True).start()

    def _run(self, job: _Job) -> None:
        if not job.future.set_running_or_notify_cancel():
            self._release(job, None)
            return
        worker = None
        try:
            worker = self._acquire()
            result = worker.run(job.who, job.function, job.args, job.timeout)
        except Exception as error:  # noqa: BLE001 - handed to the caller through the future
            self._release(job, worker)
            job.future.set_exception(error)
        else:
            self._release(job, worker)
            job.future.set_result(result)

    def _acquire(self) -> WorkerProcess:
        with self._lock:
            if self._closed:
                raise AgentError("the agent runner is closed")
            while self._idle:
                worker = self._idle.pop()
                if worker.alive:
                    return worker
                worker.kill()
                self._workers.discard(worker)
            try:
                worker = WorkerProcess()
            except OSError as error:
                raise AgentError(f"no process could be started for the agent: {error}") from error
            self._workers.add(worker)
            return worker

    def _release(self, job: _Job, worker: WorkerProcess | None) -> None:
        with self._lock:
            if worker:
                self._idle.append(worker)
            self._running[job.who] -= 1
            self._dispatch()
