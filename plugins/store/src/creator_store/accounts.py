"""Players who have a name, and the codes that sign their devices in."""

from collections.abc import Collection
from typing import Any, NamedTuple

import sqlalchemy as sa

import creator_core as cc
from creator_store import codes, topics
from creator_store.database import Database
from creator_store.names import key_of
from creator_store.room import Room
from creator_store.schema import players
from creator_store.usage import count

FIRST_RATING, FIRST_DOUBT = 1500.0, 350.0
_PROVISIONAL_GAMES = 10


class Account(NamedTuple):
    """A player who has a name."""

    id: str
    name: str
    created: float
    rating: float
    games: int
    """How many rated matches they have finished."""

    @property
    def standing(self) -> dict[str, Any]:
        """What anyone may know."""
        return {"name": self.name, **figures(self.rating, self.games)}


ACCOUNTS = sa.select(*(players.c[name] for name in Account._fields))
_AMONG = ACCOUNTS.where(players.c.id.in_(sa.bindparam("ids", expanding=True)))


def figures(rating: float, games: int) -> dict[str, Any]:
    """A rating as it is told."""
    return {"rating": round(rating), "games": games, "provisional": games < _PROVISIONAL_GAMES}


def names_of(database: Database, wanted: Collection[str]) -> dict[str, str]:
    """The names of those who have one."""
    return {id: name for id, name, *_ in among(database, wanted)}


def found(database: Database, query: sa.Executable, **values: object) -> list[Account]:
    """The rows of `ACCOUNTS`, narrowed."""
    return [Account(*row) for row in database.fetch(query, **values)]


def of(database: Database, player: str | None) -> Account | None:
    """By id."""
    return next(iter(among(database, [player] if player else [])), None)


def among(database: Database, ids: Collection[str]) -> list[Account]:
    """Those of some players who have one."""
    return found(database, _AMONG, ids=list(ids)) if ids else []


def is_named(connection: sa.Connection, player: str) -> bool:
    """Whether a player has one."""
    return count(connection, players, players.c.id == player) > 0


def named(database: Database, name: str) -> Account | None:
    """By name, in any case and spacing."""
    return next(iter(found(database, ACCOUNTS.filter_by(key=key_of(name)))), None)


def everyone(database: Database) -> list[Account]:
    """In the order of their names."""
    return found(database, ACCOUNTS.order_by(players.c.key))


def create(connection: sa.Connection, player: str, name: str, code: str, room: Room) -> None:
    """Name a nameless player, in a transaction that is alone."""
    _require_free(connection, name, player)
    room.require_for_name(connection, player)
    row = {"id": player, "name": name, "key": key_of(name), "recovery": codes.hashed(code)}
    figures = {"rating": FIRST_RATING, "doubt": FIRST_DOUBT, "games": 0, "created": room.now()}
    connection.execute(players.insert(), {**row, **figures, "source": room.source(player)})
    topics.touch(connection, topics.LOBBY, topics.NAMES)


def rename(database: Database, player: str, name: str) -> None:
    """Or raise `NameTakenError`."""
    with database.writing(alone=True) as connection:
        _require_free(connection, name, player)
        connection.execute(
            players.update().filter_by(id=player), {"name": name, "key": key_of(name)}
        )
        topics.touch(connection, *topics.WITH_NAMES)


def set_recovery(database: Database, player: str, code: str) -> None:
    """In place of the one before."""
    _update(database, player, recovery=codes.hashed(code))


def set_link(database: Database, player: str, code: str, until: float) -> None:
    """A code that works once, in place of any before it."""
    _update(database, player, link=codes.hashed(code), link_until=until)


def cancel_link(connection: sa.Connection, player: str) -> None:
    """A code that is waiting no longer works."""
    connection.execute(players.update().filter_by(id=player).values(link=None))


def opened_by(connection: sa.Connection, code: str, now: float) -> Account | None:
    """The account that a code signs in to."""
    digest = codes.hashed(code)
    is_link = (players.c.link == digest) & (players.c.link_until > now)
    row = connection.execute(ACCOUNTS.where(is_link | (players.c.recovery == digest))).first()
    return Account(*row) if row else None


def spend_link(connection: sa.Connection, code: str, request: str) -> None:
    """If the code is a link's. That needs a transaction that is alone."""
    digest = codes.hashed(code)
    connection.execute(players.update().filter_by(link=digest).values(link=digest + request))


def unspend_link(connection: sa.Connection, player: str, request: str) -> None:
    """Undo `spend_link`."""
    spent = players.update().filter_by(id=player).where(players.c.link.endswith(request))
    connection.execute(spent.values(link=sa.func.replace(players.c.link, request, "")))


def drop_name(connection: sa.Connection, player: str) -> None:
    """Undo `create`."""
    connection.execute(players.delete().filter_by(id=player))
    topics.touch(connection, *topics.WITH_NAMES)


def _update(database: Database, player: str, **values: object) -> None:
    with database.writing() as connection:
        connection.execute(players.update().filter_by(id=player), values)


def _require_free(connection: sa.Connection, name: str, player: str) -> None:
    holder = connection.execute(sa.select(players.c.id).filter_by(key=key_of(name))).scalar()
    if holder not in (None, player):
        raise cc.NameTakenError("Somebody has that name already.")
