"""The computers' steps: a roll, a choice, or hearing the ending. No thread waits for one."""

import contextlib
import functools
import json
import math
import threading
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import Future, InvalidStateError
from typing import Any

import attrs

from creator_core._errors import AgentError, StaleError, describe_exception
from creator_core._host.game import AnyMatch, Game, HostedMatch, Seat
from creator_core._host.keeper import Keeper, has_people, learners
from creator_core._host.progress import Progress
from creator_core._host.store import StoredMemory
from creator_core._language.stored import message_json, read_message
from creator_core._message import tr
from creator_core._runner.runner import AgentRunner
from creator_core._table.agent import Memory

_Asked = Sequence[tuple[Seat, StoredMemory, Future[Any]]]
# Another process may hand the seat to a computer that this one has, and then stop.
_SECONDS_LEFT_TO_OTHERS = 60.0


@attrs.define(eq=False)
class _Step:
    match: AnyMatch
    revision: float
    """The revision that it is for. An ending is for every later one too."""
    jobs: list[Future[Any]] = attrs.Factory(list)
    callers: list[Future[AnyMatch]] = attrs.Factory(list)
    done: Future[AnyMatch] = attrs.Factory(Future)

    def drop(self) -> None:
        for job in self.jobs:
            job.cancel()


class Computers:
    """Takes each step once in this process, however many ask. The store decides among processes."""

    def __init__(
        self,
        keeper: Keeper,
        progress: Progress,
        runner_for: Callable[[str], AgentRunner],
        report: Callable[[str], None],
    ) -> None:
        self._progress = progress
        self._keeper, self._runner_for, self._report = keeper, runner_for, report
        self._lock = threading.Lock()
        self._steps: dict[str, _Step] = {}
        self._left_to_others: dict[str, float] = {}

    def left_to_others(self, now: float) -> Collection[str]:
        """The ids of the matches that were lately found due for a computer that is not here."""
        with self._lock:
            found = self._left_to_others.items()
            recent = {id: at for id, at in found if abs(now - at) < _SECONDS_LEFT_TO_OTHERS}
            self._left_to_others = recent
            return set(recent)

    def notice(self, match: AnyMatch) -> None:
        """Drop work on an earlier revision of a match, and start what is due in this one."""
        step = self._steps.get(match.id)
        if step and step.revision < match.revision:
            step.drop()
        if match.due is not None and not _refusal(match):
            self._step_for(match)

    def advance(self, match: AnyMatch) -> Future[AnyMatch]:
        """Take the step for one more caller. Of several, all but the first find it stale."""
        caller: Future[AnyMatch] = Future()
        if refusal := _refusal(match):
            caller.set_exception(AgentError(refusal))
            return caller
        step = self._step_for(match, caller)
        caller.add_done_callback(functools.partial(_drop_if_unwanted, step))
        return caller

    def catch_up(self, match_id: str) -> Future[AnyMatch]:
        """The match, once nothing in it is due that this process can do."""
        result: Future[AnyMatch] = Future()

        def look(last: Future[AnyMatch] | None = None) -> None:
            try:
                error = last and last.exception()
                if error and not isinstance(error, StaleError):
                    match = self._keeper.open(match_id)
                    _resolve(result, match if match.due is None else error)
                elif (match := self._keeper.open(match_id)).due is None:
                    _resolve(result, match)
                elif _refusal(match):
                    with self._lock:
                        self._left_to_others[match_id] = self._keeper.clock()
                    _resolve(result, match)
                else:
                    self._step_for(match).done.add_done_callback(look)
            except Exception as error:  # noqa: BLE001 - handed to the caller through the future
                _resolve(result, error)

        look()
        return result

    def _step_for(self, match: AnyMatch, caller: Future[AnyMatch] | None = None) -> _Step:
        new = _Step(match, math.inf if match.outcome else match.revision)
        with self._lock:
            step = self._steps.get(match.id)
            if step is None or step.revision < new.revision:
                step = self._steps[match.id] = new
            elif caller and step.revision > new.revision:
                raise StaleError
            if caller:
                step.callers.append(caller)
        if step is new:
            self._attempt(step, lambda: self._begin(step))
        return step

    def _attempt(self, step: _Step, work: Callable[[], AnyMatch | None]) -> None:
        """Do part of a step, which is over once that gives a match or raises."""
        result: AnyMatch | Exception | None
        try:
            result = work()
        except AgentError as error:
            result = self._failed(step.match, error)
        except Exception as error:  # noqa: BLE001 - handed to whoever waits for the step
            result = error
        if result is None:
            return
        with self._lock:
            if self._steps.get(step.match.id) is step:
                del self._steps[step.match.id]
        for caller in step.callers:
            if _resolve(caller, result) and not isinstance(result, Exception):
                break
        for caller in step.callers:
            _resolve(caller, StaleError())
        _resolve(step.done, result)
        if isinstance(result, StaleError) and step.match.outcome:
            self.catch_up(step.match.id)  # A memory changed meanwhile, so tell the agent again.
        elif not (step.callers or isinstance(result, HostedMatch | StaleError | AgentError)):
            self._report(
                tr(
                    "The match {id} cannot go on: {reason}",
                    id=step.match.id,
                    reason=describe_exception(result),
                )
            )

    def _begin(self, step: _Step) -> AnyMatch | None:
        match, game = step.match, step.match.game
        if match.outcome:
            self._progress.ended(match)
            self._ask(step, list(learners(match).values()), _telling(game), self._settle)
            return None
        match = self._keeper.reopen(match)
        if match.due is not None and game.prepare(match.state):
            return self._keeper.change(match, lambda: None)
        self._ask(step, match.thinkers, game.ask, self._play)
        return None

    def _ask(
        self,
        step: _Step,
        seats: Sequence[Seat],
        question: Callable[[AgentRunner, Any, Seat, Memory], Future[Any]],
        then: Callable[[AnyMatch, _Asked], AnyMatch],
    ) -> None:
        match, asked = step.match, []
        runner = self._runner_for(match.starter)
        for seat in seats:
            kept = self._memory(match, seat.agent or "")
            step.jobs.append(question(runner, match.state, seat, kept.memory))
            asked.append((seat, kept, step.jobs[-1]))

        def go_on(_: object = None) -> None:
            if waiting := next((job for job in step.jobs if not job.done()), None):
                waiting.add_done_callback(go_on)
            else:
                self._attempt(step, finish)

        def finish() -> AnyMatch:
            if runner.closed:
                raise AgentError("the agent runner is closed")
            if any(job.cancelled() for job in step.jobs):
                raise StaleError
            return then(match, asked)

        go_on()

    def _memory(self, match: AnyMatch, agent_id: str) -> StoredMemory:
        # What an agent picks up from another agent says nothing about the player.
        subject = match.starter if has_people(match) else f"match {match.id}"
        if match.game.remembers(agent_id):
            return self._keeper.store.get_memory(subject, agent_id)
        return StoredMemory(subject, agent_id)

    def _play(self, match: AnyMatch, asked: _Asked) -> AnyMatch:
        answers = [(seat, kept, job.result()) for seat, kept, job in asked]
        match = self._keeper.reopen(match)
        memories: list[StoredMemory] = []

        def play() -> None:
            for seat, kept, answer in answers:
                memories.extend(_changed(kept, match.game.play(match, seat, answer)))

        return self._keeper.change(match, play, memories)

    def _settle(self, match: AnyMatch, asked: _Asked) -> AnyMatch:
        memories = []
        for _, kept, job in asked:
            if error := job.exception():
                self._report(
                    tr("The computer could not learn from the match: {reason}", reason=error)
                )
            else:
                memories += _changed(kept, job.result())
        if not self._keeper.store.settle(match.id, memories):
            raise StaleError
        return match

    def _failed(self, match: AnyMatch, error: AgentError) -> Exception:
        """Word an agent's failure. Where nobody asked, store it, so that the players see it."""
        said = message_json(tr("The computer could not move: {reason}", reason=error))
        # No database takes the half characters that an agent's words may hold.
        whole = json.dumps(said, ensure_ascii=False).encode(errors="replace")
        text = read_message(json.loads(whole))
        # Workers die when the program stops, which is no fault of theirs.
        if match.auto and not match.outcome and not self._runner_for(match.starter).closed:
            try:
                copy = self._keeper.reopen(match)
                self._keeper.change(copy, lambda: setattr(copy.notes, "failure", text))
            except Exception as other:  # noqa: BLE001 - handed to whoever waits for the step
                return other
        return AgentError(text)


def _refusal(match: AnyMatch) -> str:
    """Why the next step is for another process, which must find the match as it is now."""
    return match.refusal_to_ask(learners(match).values() if match.outcome else match.thinkers)


def _telling(game: Game[Any]) -> Callable[[AgentRunner, Any, Seat, Memory], Future[Memory]]:
    """`game.tell`, with a refusal to start as the job's failure, so that the ending is settled."""

    def tell(runner: AgentRunner, state: Any, seat: Seat, memory: Memory) -> Future[Memory]:
        try:
            return game.tell(runner, state, seat, memory)
        except AgentError as error:
            failed: Future[Memory] = Future()
            failed.set_exception(error)
            return failed

    return tell


def _changed(kept: StoredMemory, memory: Memory | None) -> list[StoredMemory]:
    if memory is None or memory == kept.memory:
        return []
    return [attrs.evolve(kept, revision=kept.revision + 1, memory=memory)]


def _drop_if_unwanted(step: _Step, _caller: Future[AnyMatch]) -> None:
    if step.match.due is None and all(caller.cancelled() for caller in step.callers):
        step.drop()


def _resolve(future: Future[AnyMatch], result: AnyMatch | BaseException) -> bool:
    """Complete a future, and say whether it was still waiting."""
    with contextlib.suppress(InvalidStateError):
        if isinstance(result, BaseException):
            future.set_exception(result)
        else:
            future.set_result(result)
        return True
    return False
