"""The jobs that ask an agent something. They run in a worker."""

import json
from typing import Any

import attrs

from creator_core._board.move import Move
from creator_core._runner.worker import JobFailure, WorkerContext
from creator_core._table.agent import Agent, Ending, Memory, Turn
from creator_core._table.analysis import Question

MAX_MEMORY_BYTES = 64 * 1024


@attrs.frozen
class Reply:
    """An agent's legal move, and its memory as it left it."""

    move: Move
    memory: Memory


def checked_choice(agent: Agent, turn: Turn) -> Move:
    """The agent's move, or a `JobFailure` if that is not a legal one."""
    return checked_move(agent.choose(turn), turn)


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
    """The arguments that rebuild `value` in a worker. Its variant travels as an id."""
    fields = (field.name for field in attrs.fields(type(value)) if field.init)
    return {**{name: getattr(value, name) for name in fields}, "variant": value.variant.id}


def restored(context: WorkerContext, fields: dict[str, Any]) -> dict[str, Any]:
    """Undo `portable`."""
    return {**fields, "variant": context.registry.variants[fields["variant"]]}


def choose(context: WorkerContext, agent_id: str, fields: dict[str, Any]) -> Reply:
    """Ask a new agent for one move."""
    turn = Turn(**restored(context, fields))
    move = checked_choice(context.registry.agents[agent_id].create(), turn)
    return Reply(move, checked_memory(turn.memory))


def finish(context: WorkerContext, agent_id: str, fields: dict[str, Any]) -> Memory:
    """Tell a new agent how its match ended."""
    ending = Ending(**restored(context, fields))
    agent = context.registry.agents[agent_id].create()
    if hasattr(agent, "finish"):
        agent.finish(ending)
    return checked_memory(ending.memory)
