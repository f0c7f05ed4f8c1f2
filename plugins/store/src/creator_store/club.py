"""The roster, the last visits, and whether the server is closed to everybody else."""

import contextlib
import json
import secrets
from collections.abc import Collection, Mapping
from typing import NamedTuple

import sqlalchemy as sa

from creator_core.store import Profile
from creator_store import accounts, codes, owner, topics
from creator_store.database import Database
from creator_store.names import key_of, place_of
from creator_store.schema import devices, listings, matches, players, profiles, site

_CLOSED = sa.select(site.c.closed)
_PEOPLE = sa.union(sa.select(players.c.id).where(players.c.on_roster), owner.QUERY).subquery()
_THEIR_BOTS = sa.select(players.c.id).where(players.c.maker.in_(sa.select(_PEOPLE.c.id)))
_MEMBERS = sa.union(sa.select(_PEOPLE.c.id), _THEIR_BOTS).subquery()
# A cookie with no row is a player of its own.
_DEVICES = sa.union_all(
    sa.select(devices.c.fingerprint).where(devices.c.player.in_(sa.select(_MEMBERS.c.id))),
    sa.select(_MEMBERS.c.id).where(~sa.exists().where(devices.c.fingerprint == _MEMBERS.c.id)),
)
_ITS_PLAYER = sa.func.coalesce(
    sa.select(devices.c.player)
    .where(devices.c.fingerprint == sa.bindparam("device"))
    .scalar_subquery(),
    sa.bindparam("device"),
)
_IS_OWNERS = owner.QUERY.where(site.c.owner == _ITS_PLAYER)


def lets_in(player: sa.ColumnElement[str]) -> sa.ColumnElement[bool]:
    """Whether the server is open to a player."""
    return ~_CLOSED.where(site.c.closed).exists() | player.in_(sa.select(_MEMBERS.c.id))


_LETS_IN_DEVICE = sa.select(lets_in(_ITS_PLAYER))
_LETS_IN_PLAYER = sa.select(lets_in(sa.bindparam("player")))


class Member(NamedTuple):
    """A named player, as the owner sees them."""

    id: str
    name: str
    on_roster: bool
    locked: bool
    seen: float | None
    maker: str | None
    matches: int
    solved: Collection[str]


class OffRosterError(Exception):
    """A name is that of a player who is not on the roster, and may be somebody else."""


def enrol(database: Database, cards: Mapping[str, str], now: float) -> list[str]:
    """Make a player of each name that is not on the roster, with its code: all, or none.

    Their names are locked. Gives those that these codes open, made now or by the same call before.
    """
    opened, rows = [], []
    with database.writing(alone=True) as connection:
        taken = sa.select(players.c.key, players.c.on_roster, players.c.recovery)
        holders = {row.key: row for row in connection.execute(taken)}
        for name, code in cards.items():
            if (holder := holders.get(key_of(name))) is None:
                row = accounts.new_row(secrets.token_hex(32), name, code, now)
                rows.append({**row, "on_roster": True, "name_locked": True, "source": ""})
            elif not holder.on_roster:
                raise OffRosterError(name)
            elif holder.recovery != codes.hashed(code):
                continue
            opened.append(name)
        if rows:
            accounts.insert(connection, rows)
    return opened


def set_on_roster(database: Database, player: str, *, on_roster: bool) -> None:
    """Put a named player on it, which locks their name, or take them off."""
    row = {"on_roster": True, "name_locked": True} if on_roster else {"on_roster": False}
    with database.writing() as connection:
        change = players.update().filter_by(id=player, on_roster=not on_roster)
        connection.execute(change.values(row))
        _touch_challenges(connection)


def members(database: Database) -> list[Member]:
    """All who have a name, in the order of their names."""
    theirs = listings.c.player == players.c.id, ~listings.c.removed
    played = sa.select(sa.func.count()).where(*theirs).scalar_subquery()
    own = players.c["id", "name", "on_roster", "name_locked", "seen", "maker"]
    query = sa.select(*own, played, profiles.c.profile)
    query = query.outerjoin_from(players, profiles, profiles.c.player == players.c.id)
    with database.reading() as connection:
        rows = sorted(connection.execute(query), key=lambda row: place_of(row.name))
    return [Member._make([*row[:-1], _solved(row.profile)]) for row in rows]


def note_visits(database: Database, visitors: Collection[str], now: float) -> None:
    """Nothing is written for those who have no name."""
    if named := sorted(accounts.names_of(database, visitors)):
        with database.writing(alone=True) as connection:
            connection.execute(players.update().where(players.c.id.in_(named)).values(seen=now))


def set_closed(database: Database, *, closed: bool) -> None:
    """Close the server to all but the owner and the roster, or open it."""
    with database.writing() as connection:
        connection.execute(site.update().values(closed=closed))
        _touch_challenges(connection)


def admitted_devices(database: Database) -> frozenset[str] | None:
    """Those of the owner, the roster and their bots; or None, while the server is open to all."""
    if not database.first(_CLOSED).closed:
        return None
    return frozenset(device for (device,) in database.fetch(_DEVICES))


def shuts_out_device(database: Database, device: str) -> bool:
    """Whether the server is closed to a cookie."""
    return not database.first(_LETS_IN_DEVICE, device=device)[0]


def shuts_out(connection: sa.Connection, player: str) -> bool:
    """Whether the server is closed to a player."""
    return not connection.scalar(_LETS_IN_PLAYER, {"player": player})


def is_owners(database: Database, device: str) -> bool:
    """Whether a cookie stands for the owner. Asking does not count as its first use."""
    return bool(database.first(_IS_OWNERS, device=device))


def _touch_challenges(connection: sa.Connection) -> None:
    """Only those are shown whose makers can come in."""
    topics.touch(connection, topics.LOBBY)
    topics.touch_inboxes(connection, matches.c.invitee.is_not(None))


def _solved(profile: str | None) -> Collection[str]:
    with contextlib.suppress(ValueError, TypeError, RecursionError):  # One that is damaged.
        return Profile.from_json(json.loads(profile)).solved if profile else ()
    return ()
