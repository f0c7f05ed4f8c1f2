"""The player at this computer, whom no limit refuses and of whom nothing expires or gives way."""

import sqlalchemy as sa

import creator_core as cc
from creator_store.database import Database
from creator_store.schema import listings, matches, site

ID = sa.select(site.c.owner).scalar_subquery()
HAS_MATCH = (matches.c.visitor == ID) | sa.exists().where(
    listings.c.match_id == matches.c.id, listings.c.player == ID
).correlate(matches)
"""Whether they started a match, or have it in their list."""

QUERY = sa.select(site.c.owner)

FIRST = cc.LocalStore.PLAYER
"""No cookie is this player by itself: a fingerprint has only hexadecimal digits."""


def of(database: Database) -> str:
    """Who it is."""
    return str(database.fetch(QUERY)[0][0])


def is_owner(connection: sa.Connection, player: str | None) -> bool:
    """Asked each time, since another process may have changed who it is."""
    return bool(connection.scalar(QUERY) == player)


def change(connection: sa.Connection, player: str) -> None:
    """Make another player the owner. It moves nothing: `handover.merge` does."""
    connection.execute(site.update().values(owner=player))
