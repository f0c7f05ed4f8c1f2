"""What agents remember of players."""

import json
import logging
import secrets

import sqlalchemy as sa

import creator_core as cc
from creator_core.store import StoredMemory
from creator_store.database import Database
from creator_store.room import Room
from creator_store.schema import memories

_THE_MEMORY = sa.and_(
    memories.c.visitor == sa.bindparam("of"), memories.c.agent_id == sa.bindparam("agent")
)
_GET = memories.select().where(_THE_MEMORY)
_SWAP = memories.update().where(_THE_MEMORY, memories.c.revision == sa.bindparam("expected"))

_log = logging.getLogger(__name__)


def get(database: Database, player: str, agent_id: str) -> StoredMemory:
    """The latest revision. A damaged one is set aside, and the agent starts afresh."""
    which = {"of": player, "agent": agent_id}
    if (row := database.first(_GET, **which)) is None:
        return StoredMemory(player, agent_id)
    try:
        memory = cc.checked_memory(json.loads(row.memory))
    except (ValueError, TypeError, RecursionError, cc.JobFailure):
        aside = f"{agent_id}.damaged-{secrets.token_hex(4)}"
        with database.writing() as connection:
            connection.execute(_SWAP, {**which, "expected": row.revision, "agent_id": aside})
        _log.error("The memory of %s for %s is damaged, and is now %s.", agent_id, player, aside)
        return StoredMemory(player, agent_id)
    return StoredMemory(player, agent_id, row.revision, memory)


def swap(connection: sa.Connection, memory: StoredMemory, room: Room) -> bool:
    """Keep the next revision, unless it is overtaken. The first needs a transaction that is alone.

    At the limit a new memory is not kept, and its match goes on as if it had been.
    """
    which = {"of": memory.player, "agent": memory.agent_id}
    row = {"revision": memory.revision, "updated": room.now(), "memory": json.dumps(memory.memory)}
    if memory.revision > 1:
        changes = {**row, **which, "expected": memory.revision - 1}
        return bool(connection.execute(_SWAP, changes).rowcount)
    if connection.execute(_GET, which).first():
        return False
    if room.has_for_memory(connection, memory.player):
        key = {"visitor": memory.player, "agent_id": memory.agent_id}
        connection.execute(memories.insert(), {**key, **row})
    return True
