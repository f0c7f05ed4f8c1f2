"""Which player each cookie stands for. One with no row is a player of its own."""

import time
from collections.abc import Collection, Sequence
from typing import Any

import sqlalchemy as sa

from creator_store.database import Database
from creator_store.schema import (
    devices,
    formations,
    listings,
    page_entries,
    players,
    profiles,
    site,
)
from creator_store.usage import count

MOST_A_PLAYER = 20
ENDED = ""

_PLAYER = sa.select(devices.c.player, devices.c.previous).where(
    devices.c.fingerprint == sa.bindparam("device")
)
_CHANGED_SINCE = sa.select(devices.c.fingerprint, devices.c.player).where(
    devices.c.since > sa.bindparam("since")
)
_OWNERS = (
    players.c.id,
    listings.c.player,
    profiles.c.player,
    formations.c.player,
    page_entries.c.visitor,
)


def site_id(database: Database) -> str:
    """What is in the names of this database's cookies."""
    return str(database.first(site.select()).id)


def player_of(database: Database, device: str) -> str | None:
    """Whom a cookie stands for, unless it has ended. Its first use shuts out the one before."""
    player, previous = database.first(_PLAYER, device=device) or (device, None)
    if previous is not None:
        first_use = devices.update().filter_by(fingerprint=device).values(previous=None)
        database.write(lambda connection: connection.execute(first_use))
    return player or None


def changed_since(database: Database, since: float) -> dict[str, str]:
    """Whom the cookies stand for that have been made, ended or handed on lately."""
    return {row.fingerprint: row.player for row in database.fetch(_CHANGED_SINCE, since=since)}


def rows_of(connection: sa.Connection, cookies: Collection[str]) -> dict[str, Any]:
    """By fingerprint, those that have one."""
    rows = connection.execute(devices.select().where(devices.c.fingerprint.in_(cookies)))
    return {row.fingerprint: row for row in rows}


def made_by(connection: sa.Connection, request: str) -> Sequence[Any]:
    """The rows of the cookies that a request made."""
    return connection.execute(devices.select().filter_by(request=request)).all()


def signed_in(connection: sa.Connection, player: str) -> int:
    """How many cookies stand for a player."""
    return count(connection, devices, devices.c.player == player)


def has_another(connection: sa.Connection, player: str, device: str) -> bool:
    """Whether another does that is known to have reached its browser."""
    others = devices.c.fingerprint != device, devices.c.previous.is_(None)
    return count(connection, devices, devices.c.player == player, *others) > 0


def sign_out(connection: sa.Connection, player: str) -> None:
    """End all of a player's cookies."""
    _end(connection, devices.c.player == player)


def put(connection: sa.Connection, device: str, player: str, own: str = "") -> None:
    """Set all that a cookie stands for, whether or not it has a row."""
    forget(connection, device)
    row = {"fingerprint": device, "player": player, "own": own, "since": time.time()}
    connection.execute(devices.insert(), row)


def forget(connection: sa.Connection, device: str) -> None:
    """Leave a cookie a player of its own."""
    connection.execute(devices.delete().filter_by(fingerprint=device))


def add(connection: sa.Connection, device: str, player: str, most: int, **columns: str) -> None:
    """Have a new cookie stand for a player. Past `most` rows, those that say nothing go."""
    row = {"fingerprint": device, "player": player, "since": time.time(), **columns}
    connection.execute(devices.insert(), row)
    # A player's id is their first cookie's fingerprint, which without a row would still be them.
    if not count(connection, devices, devices.c.fingerprint == player):
        put(connection, player, ENDED)
    by_age = sa.select(devices.c.fingerprint).correlate(None)
    latest_first = by_age.filter_by(player=player).order_by(devices.c.since.desc())
    surplus = latest_first.where(devices.c.fingerprint != device).offset(MOST_A_PLAYER - 1)
    _end(connection, devices.c.fingerprint.in_(surplus))
    if (excess := count(connection, devices) - most) > 0:
        is_nobody = devices.c.player.in_([ENDED, devices.c.fingerprint]) & (devices.c.own == "")
        owns_nothing = (devices.c.fingerprint.not_in(sa.select(owner)) for owner in _OWNERS)
        idle = by_age.where(is_nobody, *owns_nothing).order_by(devices.c.since).limit(excess)
        connection.execute(devices.delete().where(devices.c.fingerprint.in_(idle)))


def _end(connection: sa.Connection, which: sa.ColumnElement[bool]) -> None:
    connection.execute(devices.update().where(which).values(player=ENDED, since=time.time()))
