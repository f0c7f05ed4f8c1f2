"""Getting a run's games played, and handing their results over in order."""

import contextlib
import queue
from collections import deque
from collections.abc import Iterator, Mapping
from concurrent.futures import Future
from typing import TypeVar

import creator_core as cc
from creator_arena.folder import RunFolder
from creator_arena.hosts import Host
from creator_arena.referee import GameJob
from creator_arena.result import Played, Result
from creator_arena.settings import Game, Settings
from creator_core.workers import JobError

T = TypeVar("T")

# Enough that one long game does not leave the other workers idle, and no more.
_GAMES_AHEAD_PER_SLOT = 16
_WAKE_SECONDS = 0.1


def results_in_order(
    settings: Settings, host: Host, folder: RunFolder | None, absences: Mapping[int, str]
) -> Iterator[tuple[Game, Result]]:
    """Each game with its result, from `folder` if it is there, else played and kept there.

    The order is the schedule's, so nothing that is computed from it depends on the host.
    `absences` says, by place, why an entrant cannot start.
    """
    schedule = settings.schedule()
    window: deque[Game] = deque()
    ready: dict[int, Result] = {}
    ended: queue.SimpleQueue[tuple[GameJob, Future[Played]]] = queue.SimpleQueue()
    learnt: cc.Memory = {}
    # A learner's game needs the memory that the one before it leaves.
    most_ahead = 1 if settings.learn else host.slots * _GAMES_AHEAD_PER_SLOT

    def start(game: Game) -> None:
        window.append(game)
        if folder and (kept := folder.load(game)):
            take(game, kept)
        else:
            memories = {team: learnt if team is settings.learner(game) else {} for team in cc.Team}
            absent = {t: absences[game.place(t)] for t in cc.Team if game.place(t) in absences}
            job = GameJob(game, folder is not None, memories, absent)
            host.submit(job).add_done_callback(lambda future: ended.put((job, future)))

    def take(game: Game, played: Played) -> None:
        nonlocal learnt
        ready[game.number] = played.result
        if learner := settings.learner(game):
            learnt = played.memories[learner]

    while True:
        if window and window[0].number in ready:
            game = window.popleft()
            yield game, ready.pop(game.number)
        elif len(window) < most_ahead and (due := next(schedule, None)):
            start(due)
        elif window:
            job, future = wait_for(ended)
            played = _outcome(job.game, future)
            if folder:
                folder.save(job.game, played)
            take(job.game, played)
        else:
            return


def wait_for(items: queue.SimpleQueue[T]) -> T:
    """The next item. On Windows, Ctrl-C takes effect only between waits."""
    while True:
        with contextlib.suppress(queue.Empty):
            return items.get(timeout=_WAKE_SECONDS)


def _outcome(game: Game, future: Future[Played]) -> Played:
    try:
        return future.result()
    except Exception as error:  # A broken variant, say, or a cluster that was lost.
        reason = error.reason if isinstance(error, JobError) else cc.failure_reason(error)
        raise cc.CreatorError(
            f"Game {game.number} ({game.formation.id}, {game.variant}) could not be played, "
            f"through no agent's fault: it {reason}"
        ) from error
