"""Lists that can be watched as a match is. Each has a revision, which is 0 until it has a row."""

from typing import NamedTuple

import sqlalchemy as sa

from creator_store.schema import listings, matches, topics

LOBBY, LEADERBOARD, NAMES = "lobby", "leaderboard", "names"
WITH_NAMES = LOBBY, LEADERBOARD, NAMES

REVISION = sa.select(topics.c.revision).where(topics.c.id == sa.bindparam("key"))
# As text: the two databases spell it alike, but SQLAlchemy has a builder for each.
_MOVE_ON = sa.text(
    f"INSERT INTO {topics} (id, revision) VALUES (:key, 1)"
    f" ON CONFLICT (id) DO UPDATE SET revision = {topics}.revision + 1"
)


class Change(NamedTuple):
    """A row's new revision."""

    table: str
    key: str
    revision: int


def inbox(player: str) -> str:
    """The key under which a player's inbox is watched."""
    return f"inbox {player}"


def touch(connection: sa.Connection, *keys: str) -> None:
    """Have some topics move on when this transaction commits."""
    connection.info["topics"].update(keys)


def touch_lobby(connection: sa.Connection, *which: sa.ColumnElement[bool]) -> None:
    """If it lists any of some matches."""
    listed = sa.select(matches.c.id).where(matches.c.lobby.is_not(None), *which)
    if connection.scalar(listed.limit(1)):
        touch(connection, LOBBY)


def touch_inboxes(connection: sa.Connection, *which: sa.ColumnElement[bool]) -> None:
    """Those that hold any of some matches."""
    listed = listings.alias()  # A condition may have its own use for that table.
    held = sa.select(listed.c.player, matches.c.invitee).join_from(listed, matches)
    for players in connection.execute(held.where(~matches.c.finished, *which).distinct()):
        touch(connection, *map(inbox, filter(None, players)))


def announce(connection: sa.Connection, table: sa.Table, key: str, revision: int) -> None:
    """Wake those who wait on a row, in any process, once this transaction has committed."""
    connection.info["changes"].append(Change(table.name, key, revision))


def begin(connection: sa.Connection) -> None:
    """A transaction's first step."""
    connection.info.update(topics=set(), changes=[])


def end(connection: sa.Connection) -> list[Change]:
    """Its last step. Topics are locked only now, and in one order, so that none can deadlock."""
    for key in sorted(connection.info["topics"]):
        connection.execute(_MOVE_ON, {"key": key})
        announce(connection, topics, key, connection.scalars(REVISION, {"key": key}).one())
    changes: list[Change] = connection.info["changes"]
    return changes
