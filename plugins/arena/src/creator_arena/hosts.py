"""Where games are played: on local processes, or on a Dask cluster."""

import contextlib
import os
import threading
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

import attrs

import creator_core as cc
from creator_arena.processes import Processes
from creator_arena.referee import GameJob
from creator_arena.result import Played

_CONNECT_SECONDS = 10

_cluster_processes: dict[str, Processes] = {}
_cluster_lock = threading.Lock()


@attrs.frozen
class Host:
    """Plays games. A future fails only if its game cannot be played, through no agent's fault."""

    submit: Callable[[GameJob], Future[Played]]
    slots: int
    """How many games it plays at a time."""


def job_slots(jobs: int | None) -> int:
    """How many games to play at a time here; by default one for each core."""
    if jobs is None:
        jobs = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    elif jobs < 1:
        raise cc.CreatorError(f"--jobs must be at least 1, not {jobs}.")
    return jobs or 1


@contextlib.contextmanager
def local_host(processes: Processes, slots: int) -> Iterator[Host]:
    """A thread for each game under way."""
    threads = ThreadPoolExecutor(slots)
    try:
        yield Host(lambda job: threads.submit(processes.play, job), slots)
    finally:
        threads.shutdown(wait=False, cancel_futures=True)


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


def _play_on_cluster(run_id: str, job: GameJob) -> Played:
    return _processes_of(run_id).play(job)


def _leave_cluster(run_id: str) -> None:
    # They stay, closed, so that a game still on its way starts no new process.
    _processes_of(run_id).close()


def _processes_of(run_id: str) -> Processes:
    with _cluster_lock:
        if run_id not in _cluster_processes:
            registry = cc.discover(disable=["user_formations"])
            _cluster_processes[run_id] = Processes(registry, job_slots(None))
        return _cluster_processes[run_id]
