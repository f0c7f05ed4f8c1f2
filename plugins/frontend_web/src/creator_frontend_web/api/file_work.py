"""Reading and writing files, one at a time. A long job is done by a worker process."""

import contextvars
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from typing import Any

import creator_core as cc
from creator_frontend_web.answers import Answer
from creator_frontend_web.clients import Client
from creator_frontend_web.later import Later
from creator_frontend_web.site import Site

Variants = Mapping[str, cc.Variant]
Call = Callable[..., Any]

LARGEST_FILE = 2 * 1024 * 1024
LEAST_BYTES_A_TURN = 10
_SHORT_TURNS = 500
_SECONDS_IN_A_WORKER = 120


def in_turn(site: Site, client: Client, count: int, work: Callable[[Call], Answer]) -> Later:
    """Queue as much work as a record of `count` turns is. It is dropped if the client goes first.

    `work` is given `call(function, *args)`, which runs `function(variants, *args)` where it suits.
    """

    def here(function: Call, *args: Any) -> Any:
        return function(site.registry.variants, *args)

    def in_a_worker(*call: Any) -> Any:
        runner = site.runner_for(client)
        result = runner.submit("The file", _job, *call, timeout=_SECONDS_IN_A_WORKER).result()
        if isinstance(result, cc.CreatorError):
            raise result
        return result

    give_back = site.records.take(client, max(count, _SHORT_TURNS))
    lane, call = (
        (site.short_records, here) if count <= _SHORT_TURNS else (site.long_records, in_a_worker)
    )
    job = lane.submit(contextvars.copy_context().run, work, call)
    job.add_done_callback(lambda _: give_back())
    held = ExitStack()
    held.callback(job.cancel)
    return Later(job, job.result, held)


def _job(context: cc.WorkerContext, function: Call, *args: Any) -> Any:
    try:
        return function(context.registry.variants, *args)
    except cc.CreatorError as error:
        return error
