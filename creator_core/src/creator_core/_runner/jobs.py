"""The jobs that ask an agent something. They run in a worker."""

import functools
import json
from typing import Any

import attrs

from creator_core._board.move import Move
from creator_core._errors import JobFailure
from creator_core._match.history import History
from creator_core._plugins.opponents import Opponent
from creator_core._runner.worker import WorkerContext
from creator_core._table.agent import Agent, Ending, Memory, Turn
from creator_core._table.analysis import Question

MAX_MEMORY_BYTES = 64 * 1024


@attrs.frozen
class Reply:
    """An agent's legal move, and its memory as it left it."""

    move: Move
    memory: Memory


def ask_agent(agent: Agent, turn: Turn) -> Reply:
    """The agent's move and its memory afterwards, or a `JobFailure` if either will not do."""
    return Reply(checked_move(agent.choose(turn), turn), checked_memory(turn.memory))


def tell_agent(agent: Agent, ending: Ending) -> Memory:
    """The agent's memory once it has heard the ending, or a `JobFailure` if that will not do."""
    if finish := getattr(agent, "finish", None):
        finish(ending)
    return checked_memory(ending.memory)


def checked_move(move: object, turn: Turn) -> Move:
    """`move` if it is legal, else a `JobFailure`."""
    if not isinstance(move, Move):
        raise JobFailure(f"returned {move!r:.60}, which is not a Move")
    # Not turn.moves: if that is a list, the agent may have changed it.
    if move not in turn.variant.legal_moves(turn.position, turn.roll):
        reason = turn.variant.refusal(turn.position, turn.roll, move)
        raise JobFailure(f"chose the illegal move {move}: {reason}")
    return Move.parse(str(move))


def checked_memory(memory: Memory) -> Memory:
    """The memory as it will read back from storage, or a `JobFailure`."""
    if not isinstance(memory, dict):
        raise JobFailure(f"has {memory!r:.60} for its memory, which is not a dict")
    try:
        text = json.dumps(memory, allow_nan=False)
    except (TypeError, ValueError, RecursionError) as error:
        raise JobFailure(f"put something in its memory that is not JSON: {error}") from None
    if len(text) > MAX_MEMORY_BYTES:
        raise JobFailure(f"grew its memory past {MAX_MEMORY_BYTES // 1024} kB")
    return dict(json.loads(text))


def portable(value: Turn | Ending | Question) -> dict[str, Any]:
    """The arguments that rebuild `value` in a worker.

    Its variant travels as an id. A `History` travels as its length, and is lent to the job.
    """
    names = (field.name for field in attrs.fields(type(value)) if field.init)
    history = len(value.history) if isinstance(value.history, History) else value.history
    fields = {name: getattr(value, name) for name in names}
    return {**fields, "variant": value.variant.id, "history": history}


def restored(context: WorkerContext, fields: dict[str, Any]) -> dict[str, Any]:
    """Undo `portable`."""
    history = fields["history"]
    return {
        **fields,
        "variant": context.registry.variants[fields["variant"]],
        "history": context._borrow(history) if isinstance(history, int) else history,
    }


def choose(context: WorkerContext, name: str, is_admitted: bool, fields: dict[str, Any]) -> Reply:
    """Ask a new agent for one move."""
    return ask_agent(_created(context, name, is_admitted), Turn(**restored(context, fields)))


def finish(context: WorkerContext, name: str, is_admitted: bool, fields: dict[str, Any]) -> Memory:
    """Tell a new agent how its match ended."""
    return tell_agent(_created(context, name, is_admitted), Ending(**restored(context, fields)))


def _created(context: WorkerContext, name: str, is_admitted: bool) -> Agent:
    with context.loading():
        if is_admitted:
            return _admitted(context, name).create()
        return context.registry.opponent(name, trusted=True).create()


@functools.cache
def _admitted(context: WorkerContext, name: str) -> Opponent:
    """Looked up once, since the agent may change the folder that its path starts from."""
    return context.registry.admitting(name, check=False).opponent(name, trusted=True)
