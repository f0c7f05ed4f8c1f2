"""The public matches."""

import sqlalchemy as sa

from creator_store import club
from creator_store.database import Database, Rows
from creator_store.schema import listings, matches


def latest(database: Database, kind: str, limit: int, *, even_shut_out: bool = False) -> Rows:
    """The id, starter and source of the `open` or the `live` ones, the last changed first."""
    query = sa.select(matches.c.id, matches.c.visitor, matches.c.source).filter_by(lobby=kind)
    if kind == "open":  # Not a challenge that was removed.
        its = listings.c.match_id == matches.c.id, listings.c.player == matches.c.visitor
        query = query.where(~sa.exists().where(*its, listings.c.removed))
        if not even_shut_out:
            query = query.where(club.lets_in(matches.c.visitor))
    return database.fetch(query.order_by(matches.c.updated.desc()).limit(limit))
