"""Lends agents their memory of a visitor, and keeps what they make of it."""

import functools
import logging

import creator_core as cc
from creator_frontend_web.agent_queue import AgentQueue
from creator_frontend_web.errors import BusyError
from creator_frontend_web.store import MatchStore, StoredMemory

_MOST_ATTEMPTS = 3

_log = logging.getLogger(__name__)


def tell_agents_the_ending(
    table: cc.Table, visitor: str, runner: cc.AgentRunner, queue: AgentQueue, store: MatchStore
) -> None:
    """Let each computer player learn from a finished match. A failure changes no result."""
    for team, player in table.players.items():
        if player.is_human:
            continue
        try:
            # It is asked again only if another match or a reset changed its memory meanwhile.
            for _ in range(_MOST_ATTEMPTS):
                kept = store.get_memory(visitor, player.agent)
                finish = functools.partial(
                    runner.finish, player.agent, table.ending(team, memory=kept.memory)
                )
                if keep_changes(store, kept, queue.ask(player.agent, finish)):
                    break
        except (cc.AgentError, BusyError) as error:
            _log.warning("An agent learnt nothing from its match: %s", error)


def keep_changes(store: MatchStore, before: StoredMemory, memory: cc.Memory) -> bool:
    """Store what became of `before`; False if that has been replaced since it was read."""
    if memory == before.memory:
        return True
    following = StoredMemory(before.visitor, before.agent_id, before.revision + 1, memory)
    return store.swap_memory(following, expected_revision=before.revision)


def forget(store: MatchStore, visitor: str, agent_id: str) -> None:
    """Empty an agent's memory of a visitor."""
    while not keep_changes(store, store.get_memory(visitor, agent_id), {}):
        pass
