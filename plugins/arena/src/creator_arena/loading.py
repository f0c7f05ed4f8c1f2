"""Starting an entrant's agent, in its worker."""

import functools
import os
import random
import traceback
from collections.abc import Callable
from pathlib import Path

import attrs

import creator_core as cc
from creator_arena.entrants import Entrant
from creator_core.workers import WorkerContext


@attrs.frozen
class Trial:
    """How an entrant's first start went."""

    problem: str = ""
    is_mistyped: bool = False
    """Whether the problem lies in its name, such as a class or an option, and not in its code."""
    printed: str = ""


def create(context: WorkerContext, entrant: Entrant, seconds: float, seed: int) -> cc.Agent:
    """A new agent, for which the worker has `seconds`."""
    with context.loading(seconds):
        constructor = _load(context, entrant)
        # An agent that draws on the global generator then plays the same game in any worker.
        random.seed(seed)
        return constructor()


def try_out(context: WorkerContext, entrant: Entrant, seconds: float, keeps_log: bool) -> Trial:
    """A job that creates the agent once."""
    try:
        create(context, entrant, seconds, 0)
    except BaseException as error:  # noqa: BLE001 - whatever an agent raises is its fault
        is_worded = type(error) in (cc.CreatorError, cc.AgentError)
        if type(error) is cc.CreatorError and not entrant.is_submission:
            return Trial(str(error), is_mistyped=True)
        if is_worded and not error.__cause__:
            return Trial(str(error).replace(f"{Path.cwd()}{os.sep}", "").removesuffix("."))
        cause = (is_worded and error.__cause__) or error
        if keeps_log:
            traceback.print_exception(cause)
        return Trial(f"it {cc.failure_reason(cause)}")
    return Trial()


@functools.cache
def _load(context: WorkerContext, entrant: Entrant) -> Callable[[], cc.Agent]:
    """A file is run once in a process."""
    name = _entered(entrant.agent) if entrant.is_submission else entrant.agent
    return context.registry.admitting(name).opponent(name, trusted=True).create


@functools.cache
def _entered(path: str) -> str:
    """Work in a submission's folder, as its author did, so that `open("weights")` finds them."""
    file = Path(path).absolute()
    os.chdir(file.parent)
    return str(file)
