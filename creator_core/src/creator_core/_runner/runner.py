"""Asking agents and analysts, in a bounded pool of worker processes."""

import copy
from collections.abc import Callable, Collection, Hashable, Sequence
from concurrent.futures import Future
from typing import Any, Self, TypeVar

from creator_core._board.move import Move
from creator_core._message import tr
from creator_core._runner import analysis_jobs, jobs
from creator_core._runner.jobs import Reply
from creator_core._runner.pool import Job, Pool
from creator_core._table.agent import Ending, Memory, Turn
from creator_core._table.analysis import Analysis, Chances, Hint, Question, Review

T = TypeVar("T")

DEFAULT_TIMEOUT = 10.0


class AgentRunner:
    """Asks agents for moves without trusting them to answer.

    Workers start when first needed. One agent uses at most half of them at a time, so
    that an agent that hangs leaves room for the others. No call blocks. A `timeout` starts once
    the agent or analyst has been loaded and created, for which it has a minute.
    """

    def __init__(
        self, workers: int = 4, *, admitted: Collection[str] = (), output: int | None = None
    ) -> None:
        """`admitted` are the only files and commands that it runs: see `Registry.admitting`.

        Each has workers of its own for each side that it plays, so that no two share a module.
        What workers print goes to the file descriptor `output`, or else to standard error.
        """
        self._admitted = frozenset(admitted)
        self._pool = Pool(workers, output)
        self._clients: tuple[Hashable, ...] = ()

    @property
    def closed(self) -> bool:
        """Whether `close` has been called."""
        return self._pool.closed

    def on_behalf_of(self, *clients: Hashable) -> Self:
        """The same workers, for a client who takes turns with the others when jobs must wait.

        With several, such as an address and a visitor at it, the widest comes first.
        """
        other = copy.copy(self)
        other._clients = (*self._clients, *clients)
        return other

    def choose(self, agent_id: str, turn: Turn, timeout: float = DEFAULT_TIMEOUT) -> Future[Reply]:
        """Ask for a move. The future fails with an `AgentError` that names the agent."""
        return self._call_agent(agent_id, jobs.choose, turn, timeout)

    def finish(
        self, agent_id: str, ending: Ending, timeout: float = DEFAULT_TIMEOUT
    ) -> Future[Memory]:
        """Tell an agent how its match ended. The future gives its memory afterwards."""
        return self._call_agent(agent_id, jobs.finish, ending, timeout)

    def hint(self, analyst_id: str, turn: Turn, timeout: float = DEFAULT_TIMEOUT) -> Future[Hint]:
        """Ask an analyst for a move and its reason. The future fails as for `choose`."""
        arguments = analyst_id, jobs.portable(turn)
        return self._start(analyst_id, analysis_jobs.hint, arguments, timeout, turn.history)

    def chances(
        self, analyst_id: str, question: Question, timeout: float = DEFAULT_TIMEOUT
    ) -> Future[Chances]:
        """Ask an analyst for each side's chance of winning."""
        arguments = analyst_id, jobs.portable(question)
        return self._start(analyst_id, analysis_jobs.chances, arguments, timeout, question.history)

    def analyse(
        self,
        analyst_id: str,
        question: Question,
        include: Sequence[Move] = (),
        timeout: float = DEFAULT_TIMEOUT,
    ) -> Future[Analysis]:
        """Ask for the chances and the best moves, and to rate the legal moves in `include`."""
        arguments = analyst_id, jobs.portable(question), tuple(include)
        return self._start(analyst_id, analysis_jobs.analyse, arguments, timeout, question.history)

    def review(
        self, analyst_id: str, question: Question, timeout: float = DEFAULT_TIMEOUT
    ) -> Future[Review]:
        """Have an analyst judge every turn. `timeout` is for each turn, not for the match."""
        arguments = analyst_id, jobs.portable(question), timeout
        # Under a name of its own, so that long reviews do not use up the share that hints need.
        who = tr("{name} (reviewing)", name=analyst_id)
        return self._start(who, analysis_jobs.review, arguments, timeout, question.history)

    def submit(
        self, who: str, function: Callable[..., T], *args: Any, timeout: float = DEFAULT_TIMEOUT
    ) -> Future[T]:
        """Run `function(context, *args)` in a worker, where `context` is a `WorkerContext`.

        The function must be importable by name. The future fails with a `JobError` about `who`.
        """
        return self._start(who, function, args, timeout)

    def abandon(self, future: Future[Any]) -> None:
        """Stop a job whose answer nobody wants. Unlike `future.cancel`, it stops one that runs."""
        self._pool.abandon(future)

    def close(self) -> None:
        """Cancel what waits and kill every worker, without waiting for any agent."""
        self._pool.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _call_agent(
        self, agent_id: str, function: Callable[..., T], told: Turn | Ending, timeout: float
    ) -> Future[T]:
        is_admitted = agent_id in self._admitted
        arguments = agent_id, is_admitted, jobs.portable(told)
        owner = (agent_id, told.team) if is_admitted else None
        return self._start(agent_id, function, arguments, timeout, told.history, owner)

    def _start(
        self,
        who: str,
        function: Callable[..., T],
        args: tuple[Any, ...],
        timeout: float,
        lent: Sequence[Any] = (),
        owner: Hashable = None,
    ) -> Future[T]:
        job = Job(who, function, args, timeout, self._clients or (None,), lent, owner)
        self._pool.add(job)
        return job.future
