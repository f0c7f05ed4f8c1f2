"""The public matches."""

from typing import NamedTuple

import sqlalchemy as sa

from creator_store.database import Database
from creator_store.schema import listings, matches


class Listed(NamedTuple):
    """A public match, who started it, and what is kept of their address."""

    id: str
    starter: str
    source: str


def latest(database: Database, kind: str, limit: int) -> list[Listed]:
    """The `open` or the `live` ones, the last changed first. No challenge that was removed."""
    query = sa.select(matches.c.id, matches.c.visitor, matches.c.source).filter_by(lobby=kind)
    if kind == "open":
        its = listings.c.match_id == matches.c.id, listings.c.player == matches.c.visitor
        query = query.where(~sa.exists().where(*its, listings.c.removed))
    query = query.order_by(matches.c.updated.desc()).limit(limit)
    return [Listed(*row) for row in database.fetch(query)]
