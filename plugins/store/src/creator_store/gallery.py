"""The club's gallery: copies of drawings, which players offer and the owner approves.

A copy keeps the id that it has among its maker's own, so that a later offer can replace it.
Each offer has a new id, so the owner approves nothing but what they were shown.
"""

import functools
import logging
import secrets
from collections.abc import Collection
from typing import NamedTuple

import attrs
import sqlalchemy as sa

import creator_core as cc
from creator_core import tr, trn
from creator_core.store import CLUB
from creator_store import accounts, owner, topics
from creator_store.database import Database, Rows
from creator_store.errors import RefusedError, TooManyError
from creator_store.schema import gallery, players

HEADING = tr("Club gallery")
MOST_WAITING = 5

_ALL = (
    sa.select(gallery, players.c.name)
    .outerjoin(players, players.c.id == gallery.c.maker)
    .order_by(gallery.c.offered, gallery.c.id)
)
_APPROVED = _ALL.where(gallery.c.approved)

_log = logging.getLogger(__name__)


class Offer(NamedTuple):
    """A `formation` as everyone has it once it is `approved`."""

    formation: cc.Formation
    approved: bool
    original: tuple[str, str]
    """Its maker's id, and its own among theirs."""


def approved(database: Database) -> list[cc.Formation]:
    """What everyone has, the oldest first."""
    return [each.formation for each in _offers(database.fetch(_APPROVED))]


def offers(database: Database, maker: str | None = None) -> list[Offer]:
    """Everyone's or one player's, approved or not, the oldest first."""
    with database.reading() as connection:
        return _read(connection, maker)


def offer(database: Database, maker: str, drawing: cc.Formation, now: float) -> None:
    """It takes the place of one that waits for the same drawing. The owner's need no approval."""
    with database.writing(alone=True) as connection:
        is_owner = owner.exempts(connection, maker)
        if not (is_owner or accounts.is_named(connection, maker)):
            raise RefusedError(tr("A drawing is shared under its maker's name. Choose one first."))
        theirs = _read(connection, maker)
        waiting = [each for each in theirs if not each.approved]
        earlier = [each for each in theirs if each.original == (maker, drawing.id)]
        same = [each for each in earlier if _looks(each.formation) == _looks(drawing)]
        outdated = [each for each in earlier if each in waiting and each not in same]
        _delete(connection, outdated)
        if same:
            return
        if not is_owner and len(waiting) - len(outdated) >= MOST_WAITING:
            raise TooManyError(
                trn(
                    "One of your drawings waits for the owner already. "
                    "Take it back, or wait for an answer.",
                    "{count} of your drawings wait for the owner already. "
                    "Take one back, or wait for an answer.",
                    MOST_WAITING,
                )
            )
        row = {"id": (id := f"{CLUB}-{secrets.token_hex(4)}"), "formation": str(drawing)}
        connection.execute(gallery.insert().values(**row, maker=maker, offered=now, approved=False))
        if is_owner:
            _approve(connection, id)


def approve(database: Database, id: str) -> None:
    """It replaces any earlier copy of the same drawing, and takes its id."""
    with database.writing(alone=True) as connection:
        _approve(connection, id)


def remove(database: Database, id: str, *, approved: bool, maker: str | None) -> None:
    """Delete an offer, of this `maker`'s if one is given; unless it is not as it was seen."""
    with database.writing(alone=True) as connection:
        found = [each for each in _read(connection, maker) if each.formation.id == id]
        if found and found[0].approved != approved:
            raise cc.StaleError(
                tr("{formation} has been approved meanwhile.", formation=found[0].formation.title)
            )
        _delete(connection, found)


def withdraw(connection: sa.Connection, maker: str, own_ids: Collection[str]) -> None:
    """Take back what waits of some of a player's own."""
    theirs = _read(connection, maker)
    _delete(connection, [it for it in theirs if not it.approved and it.original[1] in own_ids])


def _approve(connection: sa.Connection, id: str) -> None:
    everything = _read(connection, None)
    new = next((each for each in everything if each.formation.id == id), None)
    if new is None:
        raise cc.StaleError(tr("That offer has been changed, taken back or answered meanwhile."))
    if new.approved:
        return
    old = next((it for it in everything if it.approved and it.original == new.original), None)
    _delete(connection, [old] if old else [])
    change = {"approved": True, "id": (old or new).formation.id}
    connection.execute(gallery.update().filter_by(id=id).values(change))


def _looks(formation: cc.Formation) -> object:
    return formation.name, formation.grid


def _delete(connection: sa.Connection, gone: Collection[Offer]) -> None:
    if gone:
        ids = [each.formation.id for each in gone]
        connection.execute(gallery.delete().where(gallery.c.id.in_(ids)))
    if any(each.approved for each in gone):
        topics.touch(connection, topics.NAMES)  # A tournament may be showing its name.


def _read(connection: sa.Connection, maker: str | None) -> list[Offer]:
    query = _ALL if maker is None else _ALL.where(gallery.c.maker == maker)
    return _offers(connection.execute(query).all())


def _offers(rows: Rows) -> list[Offer]:
    found = []
    for row in rows:
        try:
            own_id, formation = _parsed(row.id, row.formation, row.name or "")
            found.append(Offer(formation, bool(row.approved), (row.maker, own_id)))
        except cc.FormationError:
            _log.error("The drawing %s of the club's gallery is damaged.", row.id)
    return found


# The desktop reads the whole gallery whenever it draws its first screen.
@functools.lru_cache(maxsize=4096)
def _parsed(id: str, text: str, maker: str) -> tuple[str, cc.Formation]:
    copy = cc.Formation.parse(text)
    return copy.id, attrs.evolve(copy, id=id, category=HEADING, maker=maker)
