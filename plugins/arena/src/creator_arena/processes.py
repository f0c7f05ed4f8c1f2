"""The processes that a run's agents play in. None ever serves two entrants."""

import contextlib
import threading
from collections import Counter
from collections.abc import Iterator

import attrs

import creator_core as cc
from creator_arena.entrants import Entrant
from creator_arena.loading import Trial, try_out
from creator_arena.referee import GameJob, referee, walkover
from creator_arena.result import Played
from creator_arena.seats import LocalSeat, RemoteSeat, Terms
from creator_arena.transcript import Transcript
from creator_core.workers import JobError, WorkerContext

# These plugins' agents keep no state and always answer, so two of them can share a process. That
# saves a message for each move, which would cost them more than the move.
_BUILT_IN = ("ai_basic", "ai_advanced", "ai_learning", "arena")
_GRACE_SECONDS = 120.0

Owner = int | None
"""A place in the list of entrants; None for whole games between built-ins."""


class _Process:
    def __init__(self, owner: Owner, keeps_log: bool) -> None:
        self.owner = owner
        self._transcript = transcript = Transcript() if keeps_log else None
        self.runner = cc.AgentRunner(1, output=transcript.input if transcript else None)

    def printed(self) -> str:
        return self._transcript.take() if self._transcript else ""

    def close(self) -> None:
        self.runner.close()
        if self._transcript:
            self._transcript.close()


class Processes:
    """Plays games from any number of threads. Processes are kept from one game to the next."""

    def __init__(self, registry: cc.Registry, slots: int) -> None:
        self._registry, self._most_spare = registry, 2 * slots
        self._lock = threading.Lock()
        self._idle: list[_Process] = []
        self._processes: set[_Process] = set()
        self._is_closed = False

    def try_out(self, place: int, entrant: Entrant, seconds: float, keeps_log: bool) -> Trial:
        """Load an entrant and create its agent, in the process where it will play."""
        if self._is_built_in(entrant):
            return Trial()
        with self._process(place, keeps_log) as process:
            job = process.runner.submit(entrant.name, try_out, entrant, seconds, keeps_log)
            try:
                trial = job.result()
            except JobError as error:
                trial = Trial(f"it {error.reason}")
            return attrs.evolve(trial, printed=process.printed())

    def play(self, job: GameJob) -> Played:
        """Referee a game on this thread, or have a worker play all of it."""
        game = job.game
        if job.absent:
            return walkover(job, self._registry)
        if all(map(self._is_built_in, game.entrants.values())):
            with self._process(None, keeps_log=False) as process:
                return process.runner.submit("arena", _play_together, job).result()
        with contextlib.ExitStack() as stack:
            own = {
                t: stack.enter_context(self._process(game.place(t), job.is_kept)) for t in cc.Team
            }
            seats = {t: RemoteSeat(own[t].runner, Terms.of(game, t, job.is_kept)) for t in cc.Team}
            played = referee(job, self._registry, seats)
            printed = {team: own[team].printed() for team in cc.Team}
        self._require_open()  # Or an agent would be blamed for being stopped.
        return attrs.evolve(played, printed=printed)

    def close(self) -> None:
        """Kill every process. The games under way then fail."""
        with self._lock:
            self._is_closed = True
            for process in self._processes:
                process.close()

    def brings_modules(self, entrant: Entrant) -> bool:
        """Whether it is a file's or a plugin's Python: neither built in nor an engine."""
        is_engine = entrant.agent.startswith("cmd:") or self._provider(entrant) == "user_engines"
        return not (is_engine or self._is_built_in(entrant))

    def _is_built_in(self, entrant: Entrant) -> bool:
        return self._provider(entrant) in _BUILT_IN

    def _provider(self, entrant: Entrant) -> str | None:
        agents, id = self._registry.agents, entrant.agent.partition(":")[0]
        return agents.provider(id) if id in agents else None

    def _require_open(self) -> None:
        if self._is_closed:
            raise cc.CreatorError("The run is over.")

    @contextlib.contextmanager
    def _process(self, owner: Owner, keeps_log: bool) -> Iterator[_Process]:
        with self._lock:
            self._require_open()
            if own := [each for each in self._idle if each.owner == owner]:
                self._idle.remove(own[-1])
            process = own[-1] if own else _Process(owner, keeps_log)
            self._processes.add(process)
        try:
            yield process
        finally:
            with self._lock:
                self._idle.append(process)
                self._drop_spare()

    def _drop_spare(self) -> None:
        """Each entrant keeps one, so that a large class needs no process for each of each job."""
        counts = Counter(each.owner for each in self._idle)
        if len(self._idle) - len(counts) > self._most_spare:
            process = next(each for each in self._idle if counts[each.owner] > 1)
            self._idle.remove(process)
            self._processes.remove(process)
            process.close()


def _play_together(context: WorkerContext, job: GameJob) -> Played:
    seats = {team: LocalSeat(context, Terms.of(job.game, team), _GRACE_SECONDS) for team in cc.Team}
    return referee(job, context.registry, seats)
