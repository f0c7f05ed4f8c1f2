"""What signs a device in: a named player's recovery code or link, or one of the owner's links.

A link works once. A player has one at most; the owner, who may have no name, can have several.
"""

from collections.abc import Collection

import sqlalchemy as sa

from creator_store import accounts, codes, devices, owner
from creator_store.database import Database
from creator_store.schema import owner_links, players

_MOST_OWNERS_LINKS = 20


def new_recovery_code(database: Database, player: str) -> str:
    """In place of the one before."""
    return new_recovery_codes(database, [player])[player]


def new_recovery_codes(
    database: Database, whose: Collection[str], *, sign_out: bool = False
) -> dict[str, str]:
    """By player. With `sign_out`, nothing else lets anybody be them any longer."""
    accounts.require_people(database, whose)
    made = {player: codes.new_code() for player in whose}
    with database.writing(alone=True) as connection:
        for player, code in made.items():
            row = {"recovery": codes.hashed(code)}
            connection.execute(players.update().filter_by(id=player), row)
            if sign_out:
                cancel_links(connection, player)
                devices.sign_out(connection, player)
    return made


def new_link(database: Database, player: str, now: float) -> str:
    """In place of any before it."""
    return _put_links(database, {player: codes.new_code()}, now + codes.LINK_SECONDS)[player]


def new_short_codes(database: Database, whose: Collection[str], now: float) -> dict[str, str]:
    """By player. Each is a link that is quick to type."""
    accounts.require_people(database, whose)
    made = {player: codes.new_short_code() for player in whose}
    return _put_links(database, made, now + codes.SHORT_SECONDS)


def new_owners_link(database: Database, now: float) -> str:
    """Past twenty that wait, the oldest stops working."""
    code, until = codes.new_code(), owner_links.c.until
    latest = sa.select(owner_links.c.digest).where(until > now).order_by(until.desc())
    kept = latest.limit(_MOST_OWNERS_LINKS - 1).correlate(None)
    with database.writing(alone=True) as connection:
        connection.execute(owner_links.delete().where(owner_links.c.digest.not_in(kept)))
        row = {"digest": codes.hashed(code), "until": now + codes.LINK_SECONDS}
        connection.execute(owner_links.insert(), row)
    return code


def opened_by(connection: sa.Connection, code: str, now: float) -> str | None:
    """The player whom a code of any kind signs in as."""
    digest = codes.hashed(code)
    is_link = (players.c.link == digest) & (players.c.link_until > now)
    named = sa.select(players.c.id).where(is_link | (players.c.recovery == digest))
    owners = sa.select(owner.ID).where(_is_unspent(code), owner_links.c.until > now)
    return connection.execute(named.union_all(owners)).scalar()


def has_lapsed(connection: sa.Connection, code: str) -> bool:
    """Of a code that opens nothing: whether it is a link that has been used, or is too old."""
    digest = codes.hashed(code)
    named = sa.select(players.c.id).where(players.c.link.startswith(digest))
    owners = sa.select(owner_links.c.digest).filter_by(digest=digest)
    return bool(connection.scalar(named.union_all(owners)))


def spend(connection: sa.Connection, code: str, request: str) -> None:
    """If the code is a link's. That needs a transaction that is alone."""
    digest = codes.hashed(code)
    connection.execute(players.update().filter_by(link=digest).values(link=digest + request))
    connection.execute(owner_links.update().where(_is_unspent(code)).values(spent_by=request))


def unspend(connection: sa.Connection, player: str, request: str) -> None:
    """Undo `spend`."""
    spent = players.update().filter_by(id=player).where(players.c.link.endswith(request))
    connection.execute(spent.values(link=sa.func.replace(players.c.link, request, "")))
    connection.execute(owner_links.update().filter_by(spent_by=request).values(spent_by=None))


def cancel_links(connection: sa.Connection, player: str) -> None:
    """None that waits signs in as a player any longer."""
    connection.execute(players.update().filter_by(id=player).values(link=None))
    if owner.is_owner(connection, player):
        cancel_owners_links(connection)


def cancel_owners_links(connection: sa.Connection) -> None:
    """None that has been made works any longer."""
    connection.execute(owner_links.delete())


def discard_owners_link(database: Database, code: str) -> None:
    """End one that is not needed."""
    with database.writing() as connection:
        connection.execute(owner_links.delete().where(_is_unspent(code)))


def _is_unspent(code: str) -> sa.ColumnElement[bool]:
    return (owner_links.c.digest == codes.hashed(code)) & owner_links.c.spent_by.is_(None)


def _put_links(database: Database, links: dict[str, str], until: float) -> dict[str, str]:
    with database.writing(alone=True) as connection:
        for player, code in links.items():
            row = {"link": codes.hashed(code), "link_until": until}
            connection.execute(players.update().filter_by(id=player), row)
    return links
