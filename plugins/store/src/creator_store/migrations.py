"""Opens a database: makes its tables if it is new, and upgrades them if they are old."""

import secrets

import sqlalchemy as sa

from creator_store import owner
from creator_store.database import FAILURES, Database
from creator_store.errors import DatabaseError
from creator_store.schema import VERSION, heartbeat, metadata, site, versions


def prepare(database: Database) -> None:
    """In one transaction, and in none if the database is current; or raise `DatabaseError`."""
    try:
        with database.backend.reading() as connection:
            if _version(connection, database) == VERSION:
                return
        with database.backend.writing(alone=True, patient=True) as connection:
            # Again, since another process may have been first.
            if (found := _version(connection, database)) != VERSION:
                _bring_up(connection, found)
    except FAILURES as error:
        raise DatabaseError(
            f"Cannot open the database {database}: {database.cause(error)}."
        ) from None


def _version(connection: sa.Connection, database: Database) -> int:
    """0 for a new database."""
    if not sa.inspect(connection).has_table(versions.name):
        return 0
    found = connection.scalar(sa.select(versions.c.version))
    if not isinstance(found, int) or found < 1:
        raise DatabaseError(f"Cannot open the database {database}: its version is damaged.")
    if found > VERSION:
        raise DatabaseError(
            f"The database {database} has schema {found}, and this Creator knows only "
            f"up to {VERSION}. Upgrade Creator, or use another database."
        )
    return found


def _bring_up(connection: sa.Connection, found: int) -> None:
    metadata.create_all(connection)
    if found:
        from creator_store.upgrade import upgrade  # It imports Alembic, which is slow.

        upgrade(connection, found)
    for table, row in (heartbeat, {"downtime": 0}), (site, {"id": secrets.token_hex(4)}):
        if not connection.execute(table.select()).first():
            connection.execute(table.insert(), row)
    if not connection.scalar(owner.QUERY):
        owner.change(connection, owner.FIRST)
    connection.execute(versions.delete())
    connection.execute(versions.insert().values(version=VERSION))
