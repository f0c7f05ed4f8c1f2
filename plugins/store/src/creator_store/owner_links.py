"""The codes that sign a browser in as the owner. Each works once, and several can wait."""

import sqlalchemy as sa

from creator_store import codes, owner
from creator_store.database import Database
from creator_store.schema import owner_links

_MOST = 20


def make(database: Database, now: float) -> str:
    """A new code. Past twenty that wait, the oldest stops working."""
    code, until = codes.new_code(), owner_links.c.until
    latest = sa.select(owner_links.c.digest).where(until > now).order_by(until.desc())
    kept = latest.limit(_MOST - 1).correlate(None)
    with database.writing(alone=True) as connection:
        connection.execute(owner_links.delete().where(owner_links.c.digest.not_in(kept)))
        row = {"digest": codes.hashed(code), "until": now + codes.LINK_SECONDS}
        connection.execute(owner_links.insert(), row)
    return code


def opened_by(connection: sa.Connection, code: str, now: float) -> str | None:
    """The owner, if a code signs in as them."""
    waiting = sa.select(owner.ID).select_from(owner_links).where(owner_links.c.until > now)
    player: str | None = connection.scalar(waiting.where(_is_unspent(code)))
    return player


def spend(connection: sa.Connection, code: str, request: str) -> None:
    """If the code is one of these. That needs a transaction that is alone."""
    connection.execute(owner_links.update().where(_is_unspent(code)).values(spent_by=request))


def unspend(connection: sa.Connection, request: str) -> None:
    """Undo `spend`."""
    connection.execute(owner_links.update().filter_by(spent_by=request).values(spent_by=None))


def discard(database: Database, code: str) -> None:
    """End one that is not needed."""
    with database.writing() as connection:
        connection.execute(owner_links.delete().where(_is_unspent(code)))


def cancel_all(connection: sa.Connection) -> None:
    """None that has been made works any longer."""
    connection.execute(owner_links.delete())


def _is_unspent(code: str) -> sa.ColumnElement[bool]:
    return (owner_links.c.digest == codes.hashed(code)) & owner_links.c.spent_by.is_(None)
