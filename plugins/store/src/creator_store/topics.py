"""Lists that can be watched as a match is. Each has a revision, which is 0 until it has a row."""

import sqlalchemy as sa

from creator_store.backend import Backend, Change
from creator_store.schema import matches, topics

LOBBY, LEADERBOARD = "lobby", "leaderboard"

REVISION = sa.select(topics.c.revision).where(topics.c.id == sa.bindparam("key"))


def touch(connection: sa.Connection, *keys: str) -> None:
    """Have some topics move on when this transaction commits."""
    connection.info["topics"].update(keys)


def touch_lobby(connection: sa.Connection, *which: sa.ColumnElement[bool]) -> None:
    """If it lists any of some matches."""
    listed = sa.select(matches.c.id).where(matches.c.lobby.is_not(None), *which)
    if connection.scalar(listed.limit(1)):
        touch(connection, LOBBY)


def move_on(connection: sa.Connection, backend: Backend) -> list[Change]:
    """A transaction's last step, and in one order, so that no two wait for each other's rows."""
    changes = []
    for key in sorted(connection.info["topics"]):
        first = backend.insert(topics).values(id=key, revision=1)
        following = {"revision": topics.c.revision + 1}
        connection.execute(first.on_conflict_do_update(index_elements=["id"], set_=following))
        changes.append(Change(topics.name, key, connection.scalars(REVISION, {"key": key}).one()))
        backend.publish(connection, changes[-1:])
    return changes
