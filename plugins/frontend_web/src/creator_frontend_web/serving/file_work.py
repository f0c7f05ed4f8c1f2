"""Reading and writing files, one at a time. A long job is done by a worker process."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any, TypeVar

import creator_core as cc
from creator_core.workers import WorkerContext
from creator_frontend_web.serving.visit import Visit

T = TypeVar("T")
Call = Callable[..., Any]
"""`call(function, *args)` runs `function(registry, *args)` where it suits."""

LEAST_BYTES_A_TURN = 10
MOST_TURNS = 20_000
"""The most work that one request is reckoned at."""
_SHORT_TURNS = 500
_SECONDS_IN_A_WORKER = 120


def admitted(visit: Visit, turns: int) -> AbstractContextManager[None]:
    """Hold a place for as much work as a record of so many turns is."""
    return visit.holding(visit.site.records, min(max(turns, _SHORT_TURNS), MOST_TURNS))


async def in_turn(visit: Visit, turns: int, work: Callable[[Call], T]) -> T:
    """Queue that much work behind others'. It is dropped if the client goes first."""
    site = visit.site

    def here(function: Call, *args: Any) -> Any:
        return function(site.registry, *args)

    def in_a_worker(*call: Any) -> Any:
        runner = site.runner.on_behalf_of(("group", visit.address), visit.client().player)
        result = runner.submit("The file", _job, *call, timeout=_SECONDS_IN_A_WORKER).result()
        if isinstance(result, cc.CreatorError):
            raise result
        return result

    lane, call = (
        (site.short_records, here) if turns <= _SHORT_TURNS else (site.long_records, in_a_worker)
    )
    return await visit.result(lane.submit(work, call))


def _job(context: WorkerContext, function: Call, *args: Any) -> Any:
    try:
        return function(context.registry, *args)
    except cc.CreatorError as error:
        return error
