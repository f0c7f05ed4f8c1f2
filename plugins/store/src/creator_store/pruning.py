"""What has lain unchanged since a time, for the server's owner to delete."""

from dataclasses import dataclass

import sqlalchemy as sa

from creator_store import owner
from creator_store.database import Database
from creator_store.deletion import delete_matches
from creator_store.schema import listings, matches, memories, page_entries, players, profiles
from creator_store.usage import count

# Few enough that a running server's moves hardly wait.
_ROWS_AT_ONCE = 200


@dataclass(frozen=True)
class Idle:
    """Some rows of one table."""

    what: str
    table: sa.Table
    condition: sa.ColumnElement[bool]

    def count(self, database: Database) -> int:
        """How many there are."""
        with database.reading() as connection:
            return count(connection, self.table, self.condition)

    def delete(self, database: Database) -> int:
        """Gives how many went. One that has changed meanwhile stays."""
        key = self.table.primary_key.columns
        with database.reading() as connection:
            keys = connection.execute(sa.select(*key).where(self.condition)).all()
        deleted = 0
        for first in range(0, len(keys), _ROWS_AT_ONCE):
            some = sa.tuple_(*key).in_(keys[first : first + _ROWS_AT_ONCE]), self.condition
            with database.writing(alone=True) as connection:
                if self.table is matches:
                    deleted += delete_matches(connection, *some)
                else:
                    deleted += connection.execute(self.table.delete().where(*some)).rowcount
        return deleted


def idle_since(time: float, *, of_named_players: bool) -> list[Idle]:
    """Never a formation, a named player's progress and memories, or anything of the owner's."""

    def is_named(player: sa.ColumnElement[str]) -> sa.ColumnElement[bool]:
        return player.in_(sa.select(players.c.id))

    def has_left(player: sa.ColumnElement[str]) -> sa.ColumnElement[bool]:
        recent = listings.join(matches, matches.c.id == listings.c.match_id)
        played = sa.select(1).select_from(recent).where(matches.c.updated >= time)
        is_visitor = ~is_named(player) & (player != owner.ID)
        return is_visitor & ~played.where(listings.c.player == player).exists()

    old_match = (matches.c.updated < time) & ~owner.HAS_MATCH
    old_entry = (page_entries.c.updated < time) & (page_entries.c.visitor != owner.ID)
    if not of_named_players:
        its = listings.c.match_id == matches.c.id
        old_match &= ~sa.exists().where(its, is_named(listings.c.player))
        old_entry &= ~is_named(page_entries.c.visitor)
    old_profile = (profiles.c.updated < time) & has_left(profiles.c.player)
    of_a_person = ~memories.c.visitor.startswith("match ")
    old_memory = (memories.c.updated < time) & of_a_person & has_left(memories.c.visitor)
    return [
        Idle("finished matches", matches, old_match & matches.c.finished),
        Idle("unfinished matches", matches, old_match & ~matches.c.finished),
        Idle("nameless visitors' choices and progress", profiles, old_profile),
        Idle("computers' memories of nameless visitors", memories, old_memory),
        Idle("entries of plugins' pages", page_entries, old_entry),
    ]
