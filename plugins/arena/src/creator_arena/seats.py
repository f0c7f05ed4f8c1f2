"""An agent for the length of one game: in the worker that runs it, and as seen from outside."""

import contextlib
import functools
import random
import sys
import traceback
from collections.abc import Callable, Sequence
from typing import Any, Self, TypeVar

import attrs

import creator_core as cc
from creator_arena.entrants import Entrant
from creator_arena.loading import create
from creator_arena.settings import Game
from creator_core.workers import JobError, Reply, WorkerContext

T = TypeVar("T")


@attrs.frozen
class Terms:
    """All that an agent's process is told of a game beforehand. The dice are not in it."""

    entrant: Entrant
    formation: cc.Formation
    variant: str
    seed: int
    timeout: float
    load_timeout: float
    keeps_log: bool

    @classmethod
    def of(cls, game: Game, team: cc.Team, keeps_log: bool = False) -> Self:
        """For one side."""
        timeouts = game.move_timeout, game.load_timeout
        entrant = game.entrants[team]
        return cls(entrant, game.formation, game.variant, game.agent_seed, *timeouts, keeps_log)


class LocalSeat:
    """Runs the agent in this worker, which is killed once a call is `grace` seconds late."""

    def __init__(self, context: WorkerContext, terms: Terms, grace: float = 0) -> None:
        self._context, self._terms, self._grace = context, terms, grace

    def choose(self, turn: cc.Turn) -> tuple[Reply, float]:
        """The agent's answer, and the seconds that it took."""
        agent = self._agent
        return self._call(lambda: cc.ask_agent(agent, turn))

    def finish(self, ending: cc.Ending) -> cc.Memory:
        """The agent's memory, once it has heard the ending."""
        agent = self._agent
        return self._call(lambda: cc.tell_agent(agent, ending))[0]

    @functools.cached_property
    def _agent(self) -> cc.Agent:
        terms = self._terms
        try:
            return create(
                self._context, terms.entrant, terms.load_timeout + self._grace, terms.seed
            )
        except BaseException as error:  # noqa: BLE001 - whatever an agent raises is its fault
            raise self._failure(error) from None

    def _call(self, action: Callable[[], T]) -> tuple[T, float]:
        timeout = self._terms.timeout
        self._context.checkpoint(None, timeout + self._grace)
        # The runner only looks now and then, so a late answer or failure can beat the kill.
        clock = self._context.clock
        started, too_late = clock(), f"took longer than {timeout:g} s"
        try:
            value = action()
        except BaseException as error:  # noqa: BLE001 - whatever an agent raises is its fault
            late = clock() - started > timeout
            raise (cc.JobFailure(too_late) if late else self._failure(error)) from None
        seconds = clock() - started
        if seconds > timeout:
            raise cc.JobFailure(too_late)
        return value, seconds

    def _failure(self, error: BaseException) -> cc.JobFailure:
        if self._terms.keeps_log and not isinstance(error, cc.JobFailure):
            traceback.print_exception(error)
        return cc.JobFailure(cc.failure_reason(error))


class RemoteSeat:
    """Runs the agent in the one worker of `process`, which is sent each turn of the game once."""

    def __init__(self, process: cc.AgentRunner, terms: Terms) -> None:
        self._process, self._terms = process, terms
        self._turns_sent: int | None = None
        self._fatal = ""

    def choose(self, turn: cc.Turn) -> tuple[Reply, float]:
        """As `LocalSeat.choose`."""
        return self._call(
            _Guest.choose, turn.history, turn.roll, turn.rng, turn.seconds, turn.memory
        )

    def finish(self, ending: cc.Ending) -> cc.Memory:
        """As `LocalSeat.finish`."""
        return self._call(_Guest.finish, ending.history, ending.team, ending.outcome, ending.memory)

    def _call(self, method: Callable[..., T], history: Sequence[cc.PlayedTurn], *args: Any) -> T:
        if self._fatal:
            raise cc.JobFailure(self._fatal)
        terms = self._terms if self._turns_sent is None else None
        news = [turn.to_json() for turn in history[self._turns_sent :]]
        self._turns_sent = len(history)
        job = self._process.submit(self._terms.entrant.name, _serve, terms, news, method, args)
        try:
            answer: T | cc.JobFailure = job.result()
        except JobError as error:  # The process is lost, and the game's agent with it.
            answer = cc.JobFailure(error.reason)
            self._fatal = error.reason
        if isinstance(answer, cc.JobFailure):
            raise answer
        return answer


Seat = LocalSeat | RemoteSeat
"""Whatever its agent does wrong is a `JobFailure`."""


class _Guest:
    """The far end of a `RemoteSeat`."""

    def __init__(self, context: WorkerContext, terms: Terms) -> None:
        self._seat = LocalSeat(context, terms)
        self._variant = context.registry.variants[terms.variant]
        self._position = self._variant.start(terms.formation)
        self._history: cc.History[cc.PlayedTurn] = cc.History()

    def hear(self, news: list[dict[str, Any]]) -> None:
        for data in news:
            turn = cc.PlayedTurn.from_json(data, self._position.formation)
            self._history, self._position = self._history.extended(turn), turn.after

    def choose(
        self, roll: int, rng: random.Random, seconds: float | None, memory: cc.Memory
    ) -> tuple[Reply, float]:
        turn = cc.Turn(self._position, self._variant, roll, self._history, rng, seconds, memory)
        return self._seat.choose(turn)

    def finish(self, team: cc.Team, outcome: cc.Outcome | None, memory: cc.Memory) -> cc.Memory:
        ending = cc.Ending(team, self._position, self._variant, outcome, self._history, memory)
        return self._seat.finish(ending)


_guests: dict[WorkerContext, _Guest] = {}


def _serve(
    context: WorkerContext,
    terms: Terms | None,
    news: list[dict[str, Any]],
    method: Callable[..., T],
    args: tuple[Any, ...],
) -> T | cc.JobFailure:
    if terms:
        _guests[context] = _Guest(context, terms)
    if context not in _guests:  # The runner has replaced the worker.
        raise cc.JobFailure("exited between two of its turns")
    _guests[context].hear(news)
    try:
        return method(_guests[context], *args)
    except cc.JobFailure as fault:
        return fault
    finally:
        with contextlib.suppress(Exception):  # The agent may have closed or replaced it.
            sys.stderr.flush()
