"""Lists that can be watched as a match is. Each has a revision, which is 0 until it has a row."""

import sqlalchemy as sa

from creator_store.backend import Backend, Change
from creator_store.schema import matches, topics

LOBBY, LEADERBOARD, NAMES = "lobby", "leaderboard", "names"
WITH_NAMES = LOBBY, LEADERBOARD, NAMES

REVISION = sa.select(topics.c.revision).where(topics.c.id == sa.bindparam("key"))


def touch(connection: sa.Connection, *keys: str) -> None:
    """Have some topics move on when this transaction commits."""
    connection.info["topics"].update(keys)


def touch_lobby(connection: sa.Connection, *which: sa.ColumnElement[bool]) -> None:
    """If it lists any of some matches."""
    listed = sa.select(matches.c.id).where(matches.c.lobby.is_not(None), *which)
    if connection.scalar(listed.limit(1)):
        touch(connection, LOBBY)


def announce(connection: sa.Connection, table: sa.Table, key: str, revision: int) -> None:
    """Wake those who wait on a row, in any process, once this transaction has committed."""
    connection.info["changes"].append(Change(table.name, key, revision))


def begin(connection: sa.Connection) -> None:
    """A transaction's first step."""
    connection.info.update(topics=set(), changes=[])


def end(connection: sa.Connection, backend: Backend) -> list[Change]:
    """Its last step. Topics are locked only now, and in one order, so that none can deadlock."""
    for key in sorted(connection.info["topics"]):
        first = backend.insert(topics).values(id=key, revision=1)
        following = {"revision": topics.c.revision + 1}
        connection.execute(first.on_conflict_do_update(index_elements=["id"], set_=following))
        announce(connection, topics, key, connection.scalars(REVISION, {"key": key}).one())
    changes: list[Change] = connection.info["changes"]
    backend.publish(connection, changes)
    return changes
