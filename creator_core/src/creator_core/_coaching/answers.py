"""Turning an analyst's job into the answer that a frontend waits for."""

import contextlib
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError
from typing import TypeVar

from creator_core._errors import AgentError
from creator_core._message import tr

A = TypeVar("A")
T = TypeVar("T")


def answer(
    job: Future[A], convert: Callable[[A], T], failed: Callable[[], T] | None = None
) -> Future[T]:
    """What `convert` makes of the job's result. Cancelling the answer cancels the job.

    With `failed`, that gives the answer if the job does not.
    """
    result: Future[T] = Future()

    def settle(_: object) -> None:
        with contextlib.suppress(InvalidStateError):  # It was cancelled meanwhile.
            try:
                is_lost = job.cancelled() or job.exception()
                value = failed() if failed and is_lost else convert(_result_of(job))
            except Exception as error:  # noqa: BLE001 - handed to the caller through the future
                result.set_exception(error)
            else:
                result.set_result(value)

    result.add_done_callback(lambda _: result.cancelled() and job.cancel())
    job.add_done_callback(settle)
    return result


def at_once(value: T) -> Future[T]:
    """An answer that needs no job."""
    result: Future[T] = Future()
    result.set_result(value)
    return result


def _result_of(job: Future[A]) -> A:
    if error := tr("it was stopped") if job.cancelled() else job.exception():
        raise AgentError(tr("The analyst could not answer: {reason}", reason=error))
    return job.result()
