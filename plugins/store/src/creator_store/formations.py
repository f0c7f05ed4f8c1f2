"""The formations that visitors have drawn or imported."""

import functools
import logging
from collections.abc import Collection, Sequence

import attrs
import sqlalchemy as sa

import creator_core as cc
from creator_core.store import CLUB
from creator_store import gallery
from creator_store.database import Database
from creator_store.room import Room
from creator_store.schema import formations

_log = logging.getLogger(__name__)


@attrs.frozen
class Formations:
    """A `FormationStore`."""

    database: Database
    room: Room

    def of(self, player: str) -> list[cc.Formation]:
        """A player's, by id. A damaged one is left out, and stays until its id is used again."""
        if player == CLUB:
            return gallery.approved(self.database)
        with self.database.reading() as connection:
            return _read(connection, player)

    def put(self, player: str, new: Sequence[cc.Formation], *, replace: bool = False) -> bool:
        """Keep all of them; or none, if an id is taken and they are not to `replace` it."""
        ids = {each.id for each in new}
        rows = [
            {"id": each.id, "formation": str(each), "category": each.category, "pack": each.pack}
            | {"player": player, "source": self.room.source(player)}
            for each in new
        ]
        with self.database.writing(alone=True) as connection:
            kept = {each.id for each in _read(connection, player)}
            if kept & ids and not replace:
                return False
            if ids - kept:
                self.room.require_for_formations(connection, player, len(kept), len(ids - kept))
            connection.execute(_deletion(player, ids))
            connection.execute(formations.insert(), rows)
            return True

    def drop(self, player: str, ids: Collection[str]) -> None:
        """Delete some of a player's, and their offers that wait."""
        with self.database.writing(alone=True) as connection:
            gallery.withdraw(connection, player, ids)
            connection.execute(_deletion(player, ids))


def _deletion(player: str, ids: Collection[str]) -> sa.Delete:
    return formations.delete().where(formations.c.player == player, formations.c.id.in_(ids))


def _read(connection: sa.Connection, player: str) -> list[cc.Formation]:
    query = formations.select().where(formations.c.player == player).order_by(formations.c.id)
    found = []
    for row in connection.execute(query):
        try:
            found.append(_parsed(row.formation, row.category, row.pack))
        except cc.FormationError:
            _log.error("The formation %s of %s is damaged.", row.id, player)
    return found


# The desktop reads the whole gallery whenever it draws its first screen.
@functools.lru_cache(maxsize=4096)
def _parsed(text: str, category: str, pack: str) -> cc.Formation:
    return attrs.evolve(cc.Formation.parse(text), category=category, pack=pack)
