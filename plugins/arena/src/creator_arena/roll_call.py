"""Finding out, before the first game, which entrants cannot start."""

import queue
import sys
from concurrent.futures import Future, ThreadPoolExecutor

import creator_core as cc
from creator_arena.loading import Trial
from creator_arena.processes import Processes
from creator_arena.settings import Settings
from creator_arena.tournament import wait_for
from creator_core.store import clean_name


def call_roll(
    settings: Settings, registry: cc.Registry, processes: Processes, slots: int, keeps_logs: bool
) -> dict[int, Trial]:
    """Each entrant's trial, by its place. A mistyped name is a `CreatorError`, as soon as known."""
    ended: queue.SimpleQueue[Future[Trial]] = queue.SimpleQueue()
    threads, places, trials = ThreadPoolExecutor(slots), {}, {}
    try:
        for place, entrant in enumerate(settings.entrants):
            job = threads.submit(
                processes.try_out, place, entrant, settings.load_timeout, keeps_logs
            )
            places[job] = place
            job.add_done_callback(ended.put)
        for _ in places:
            job = wait_for(ended)
            place, trial = places[job], job.result()
            trials[place], entrant = trial, settings.entrants[place]
            if trial.is_mistyped:
                raise cc.CreatorError(trial.problem)
            if trial.problem:
                message = f"{settings.labels[place]} {absence(trial)}."
                # A duel of files is its author's own test, which would then measure nothing.
                is_duel = len(settings.entrants) == 2 and not entrant.given_name
                if is_duel and entrant.agent not in registry.agents:
                    raise cc.CreatorError(message)
                print(f"{message} It forfeits its games.", file=sys.stderr)
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
    return trials


def absence(trial: Trial) -> str:
    """Why an entrant forfeits, in words that follow its name."""
    return clean_name(f"cannot be loaded: {trial.problem}")
