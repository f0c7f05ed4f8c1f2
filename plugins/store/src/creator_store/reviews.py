"""The reviews that have been made of matches."""

import attrs
import sqlalchemy as sa

from creator_store.database import Database
from creator_store.room import Room
from creator_store.schema import matches, reviews


@attrs.frozen
class Reviews:
    """A `ReviewStore`. At the limit, a new review displaces the oldest."""

    database: Database
    room: Room

    def get(self, match_id: str) -> str:
        """A review's text; empty if none is kept."""
        row = self.database.first(reviews.select().filter_by(match_id=match_id))
        return row.review if row else ""

    def put(self, match_id: str, text: str) -> None:
        """Keep a review, unless its match has gone."""
        row = {"review": text, "updated": self.room.now()}
        with self.database.writing(alone=True) as connection:
            if connection.execute(reviews.update().filter_by(match_id=match_id), row).rowcount:
                return
            if connection.execute(sa.select(matches.c.id).filter_by(id=match_id)).first():
                self.room.make_for_review(connection)
                connection.execute(reviews.insert(), {"match_id": match_id, **row})
