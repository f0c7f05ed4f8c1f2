"""Where games are played: on local processes, or on a Dask cluster."""

import contextlib
import os
import threading
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from typing import Any

import attrs

import creator_core as cc
from creator_arena.game_job import Breakdown, GameJob, play_game
from creator_arena.result import Played

_CONNECT_SECONDS = 10
# Dask's threads are what limits the games on one of its workers.
_UNBOUNDED = 1024

_cluster_runners: dict[str, cc.AgentRunner] = {}
_cluster_lock = threading.Lock()


@attrs.frozen
class Host:
    """Plays games. A future gives the job's answer, or fails with a `JobError`."""

    submit: Callable[[GameJob], Future[Played | Breakdown]]
    slots: int
    """How many games it plays at a time."""


@contextlib.contextmanager
def local_host(jobs: int | None) -> Iterator[Host]:
    """`jobs` worker processes; by default one for each core."""
    if jobs is None:
        jobs = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    elif jobs < 1:
        raise cc.CreatorError(f"--jobs must be at least 1, not {jobs}.")
    slots = jobs or 1
    with cc.AgentRunner(slots, per_agent=slots) as runner:
        yield Host(lambda job: runner.submit("arena", play_game, job), slots)


@contextlib.contextmanager
def cluster_host(address: str) -> Iterator[Host]:
    """The Dask cluster whose scheduler is at `address`."""
    try:
        import distributed
    except ImportError:
        raise cc.CreatorError("--scheduler needs Dask. Run `pip install distributed`.") from None
    connect: Callable[..., Any] = distributed.Client  # Dask's client is only partly typed.
    try:
        client = connect(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise cc.CreatorError(f"No Dask scheduler answers at {address!r}: {error}") from error
    run_id = uuid.uuid4().hex
    with client:
        try:
            client.wait_for_workers(1, timeout=_CONNECT_SECONDS)
        except TimeoutError:
            raise cc.CreatorError(f"The Dask cluster at {address} has no workers.") from None
        executor = client.get_executor(pure=False)
        slots = sum(client.nthreads().values())
        try:
            yield Host(lambda job: executor.submit(_play_on_cluster, run_id, job), slots)
        finally:
            executor.shutdown(wait=False)
            with contextlib.suppress(OSError):  # The cluster may be gone.
                client.run(_leave_cluster, run_id, on_error="ignore")


def _play_on_cluster(run_id: str, job: GameJob) -> Played | Breakdown:
    # Dask cannot stop a thread, so agents run in processes of ours there too.
    with _cluster_lock:
        if run_id not in _cluster_runners:
            _cluster_runners[run_id] = cc.AgentRunner(_UNBOUNDED, per_agent=_UNBOUNDED)
        runner = _cluster_runners[run_id]
    return runner.submit("arena", play_game, job).result()


def _leave_cluster(run_id: str) -> None:
    # The closed runner stays, so that a game still on its way starts no new process.
    with _cluster_lock:
        _cluster_runners.setdefault(run_id, cc.AgentRunner()).close()
