"""Deleting matches for good, and those that a player has only removed from their list."""

from typing import TypedDict

import sqlalchemy as sa

from creator_store import topics
from creator_store.database import Database
from creator_store.schema import listings, matches, memories, pairings

# Whom the host says that a computer remembers, in a match with no people.
_ITSELF = "match " + matches.c.id


class Removed(TypedDict):
    """How many matches you have taken off your list, and how many of those can be deleted."""

    removed: int
    deletable: int


def listed_by(player: str, *only: sa.ColumnElement[bool]) -> sa.ColumnElement[bool]:
    """Whether a match is in a player's list, shown or removed."""
    theirs = sa.select(listings.c.match_id).filter_by(player=player).where(*only)
    return matches.c.id.in_(theirs.correlate(None))


def is_shared(player: str) -> sa.ColumnElement[bool]:
    """Whether a match is in anybody else's, or is a tournament's."""
    others = listings.alias()
    is_listed = sa.exists().where(others.c.match_id == matches.c.id, others.c.player != player)
    return is_listed | sa.exists().where(pairings.c.match_id == matches.c.id)


def delete_matches(connection: sa.Connection, *which: sa.ColumnElement[bool]) -> int:
    """With all that belongs to them. Gives how many."""
    topics.touch_lobby(connection, *which)
    topics.touch_inboxes(connection, *which)
    subjects = sa.select(_ITSELF).where(*which)
    connection.execute(memories.delete().where(memories.c.visitor.in_(subjects)))
    return connection.execute(matches.delete().where(*which)).rowcount


def removed(database: Database, player: str) -> Removed:
    """Count those that a player has removed."""
    deletable = sa.func.count().filter(matches.c.finished | ~is_shared(player))
    query = sa.select(sa.func.count(), deletable).where(listed_by(player, listings.c.removed))
    in_all, of_those = database.first(query.select_from(matches))
    return {"removed": in_all, "deletable": of_those}


def delete_removed(database: Database, player: str) -> None:
    """Those that are deletable."""
    with database.writing(alone=True) as connection:
        delete_own(connection, player, listed_by(player, listings.c.removed))


def restore_removed(database: Database, player: str) -> None:
    """Put them all back on the list."""
    with database.writing() as connection:
        topics.touch_lobby(connection, listed_by(player, listings.c.removed))
        topics.touch(connection, topics.inbox(player))
        connection.execute(listings.update().filter_by(player=player).values(removed=False))


def delete_own(connection: sa.Connection, player: str, which: sa.ColumnElement[bool]) -> int:
    """A shared match stays for the others, and no longer counts towards this player's limits."""
    deleted = delete_matches(connection, which, ~is_shared(player))
    shared = which, matches.c.finished
    connection.execute(
        matches.update().where(*shared, matches.c.visitor == player).values(visitor=_ITSELF)
    )
    left = listings.c.match_id.in_(sa.select(matches.c.id).where(*shared))
    unlisted = listings.delete().where(listings.c.player == player, left)
    return deleted + connection.execute(unlisted).rowcount
