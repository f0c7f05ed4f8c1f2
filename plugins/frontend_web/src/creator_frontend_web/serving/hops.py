"""From the event loop to a thread, and back in one hop.

A move wakes its opponent and then answers its player. As two hops, in which the loop and the thread
fight over the interpreter, that costs a turn a tenth more.
"""

import asyncio
import contextlib
import threading
from collections.abc import Callable
from concurrent.futures import Executor
from typing import Any, TypeVar

T = TypeVar("T")


class _Job(threading.local):
    loop: asyncio.AbstractEventLoop | None = None
    woken: list[asyncio.Event]


_job = _Job()


async def in_a_thread(threads: Executor, work: Callable[..., T], *args: Any) -> T:
    """What some work gives. Whomever it would `wake` is woken as it ends."""
    loop, woken = asyncio.get_running_loop(), list[asyncio.Event]()
    done: asyncio.Future[T] = loop.create_future()

    def end(tell: Callable[[Any], None], outcome: object) -> None:
        for event in woken:
            event.set()
        if not done.cancelled():
            tell(outcome)

    def job() -> None:
        _job.loop, _job.woken = loop, woken
        try:
            ending: tuple[Callable[[Any], None], object] = done.set_result, work(*args)
        except BaseException as error:  # noqa: BLE001 - raised where it is awaited
            ending = done.set_exception, error
        _job.loop = None
        loop.call_soon_threadsafe(end, *ending)

    threads.submit(job)
    return await done


def wake(loop: asyncio.AbstractEventLoop, event: asyncio.Event) -> None:
    """Set an event from any thread."""
    if _job.loop is loop:
        _job.woken.append(event)
        return
    with contextlib.suppress(RuntimeError):  # The loop has closed.
        loop.call_soon_threadsafe(event.set)
