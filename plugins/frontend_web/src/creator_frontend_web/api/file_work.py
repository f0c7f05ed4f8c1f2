"""Reading and writing files, one at a time. A long job is done by a worker process."""

import contextvars
from collections.abc import Callable, Generator, Mapping
from concurrent.futures import Future, InvalidStateError
from contextlib import ExitStack, suppress
from typing import Any

import creator_core as cc
from creator_core.workers import WorkerContext
from creator_frontend_web.answers import Answer
from creator_frontend_web.later import Later
from creator_frontend_web.site import Site
from creator_store.clients import Client

Variants = Mapping[str, cc.Variant]
Call = Callable[..., Any]
Steps = Generator[int, Call, Answer]
"""Before each step it yields how many turns that is, and is sent the step's `call`."""

LARGEST_FILE = 2 * 1024 * 1024
LEAST_BYTES_A_TURN = 10
_SHORT_TURNS = 500
_SECONDS_IN_A_WORKER = 120


def in_turn(site: Site, client: Client, count: int, work: Callable[[Call], Answer]) -> Later:
    """Queue as much work as a record of `count` turns is. It is dropped if the client goes first.

    `work` is given `call(function, *args)`, which runs `function(variants, *args)` where it suits.
    """

    def steps() -> Steps:
        return work((yield count))

    return in_turns(site, client, count, steps())


def in_turns(site: Site, client: Client, most: int, steps: Steps) -> Later:
    """As `in_turn`, but each step goes to the back of the queue, so that others' work gets by."""
    reply: Future[Answer] = Future()
    context = contextvars.copy_context()

    def here(function: Call, *args: Any) -> Any:
        return function(site.registry.variants, *args)

    def in_a_worker(*call: Any) -> Any:
        runner = site.runner_for(client)
        result = runner.submit("The file", _job, *call, timeout=_SECONDS_IN_A_WORKER).result()
        if isinstance(result, cc.CreatorError):
            raise result
        return result

    def queue(count: int) -> None:
        if count <= _SHORT_TURNS:
            site.short_records.submit(take_step, here)
        else:
            site.long_records.submit(take_step, in_a_worker)

    def take_step(call: Call) -> None:
        with suppress(InvalidStateError):  # The client has gone meanwhile.
            try:
                if not reply.cancelled():
                    queue(context.run(steps.send, call))
            except StopIteration as end:
                reply.set_result(end.value)
            except Exception as error:  # noqa: BLE001 - the reply says it
                reply.set_exception(error)

    first = next(steps)
    give_back = site.records.take(client, max(most, _SHORT_TURNS))
    reply.add_done_callback(lambda _: give_back())
    queue(first)
    held = ExitStack()
    held.callback(reply.cancel)
    return Later(reply, reply.result, held)


def _job(context: WorkerContext, function: Call, *args: Any) -> Any:
    try:
        return function(context.registry.variants, *args)
    except cc.CreatorError as error:
        return error
