"""The player at this computer, whom no limit refuses and of whom nothing expires or gives way."""

import secrets

import sqlalchemy as sa

import creator_core as cc
from creator_core import tr
from creator_store.database import Database
from creator_store.errors import RefusedError
from creator_store.schema import listings, matches, players, site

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
    return str(database.first(QUERY).owner)


def is_owner(connection: sa.Connection, player: str | None) -> bool:
    """Asked each time, since another process may have changed who it is."""
    return bool(connection.scalar(QUERY) == player)


def new_id() -> str:
    """For the owner who follows one that was deleted, whose seats opponents' matches still hold."""
    return f"{FIRST}-{secrets.token_hex(16)}"


def began_as_one(player: str) -> bool:
    """Whether an id was made for an owner, and not from a cookie."""
    return player.partition("-")[0] == FIRST


def exempts(connection: sa.Connection, player: str) -> bool:
    """As `is_owner`, before something is added. One who has just been merged or deleted cannot."""
    if is_owner(connection, player):
        return True
    if began_as_one(player) and not connection.scalar(sa.select(players.c.id).filter_by(id=player)):
        raise RefusedError(tr("The player at this computer has just changed. Try again."))
    return False


def change(connection: sa.Connection, player: str) -> None:
    """Make another player the owner. It moves nothing: `handover.merge` does."""
    connection.execute(site.update().values(owner=player))
