"""Opens a database: makes its tables if it is new, and upgrades them if they are old."""

import os
import secrets

import sqlalchemy as sa

from creator_core import tr
from creator_store import owner
from creator_store.database import Database
from creator_store.errors import DatabaseError
from creator_store.place import URL_VARIABLE, usual_file
from creator_store.schema import VERSION, heartbeat, metadata, site, versions
from creator_store.sqlite import Sqlite


def connect(url: str | None = None) -> Database:
    """The database at `url`, else at `CREATOR_DATABASE_URL`, else a file in the data folder."""
    parsed = _parse(url or os.environ.get(URL_VARIABLE, "").strip())
    if parsed.drivername == "sqlite":
        return Sqlite(parsed)
    from creator_store.postgres import Postgres  # Slow to import, and the desktop must start soon.

    return Postgres(parsed)


def prepare(database: Database) -> None:
    """In one transaction, and in none if the database is current; or raise `DatabaseError`."""
    with database.reading() as connection:
        found = _version(connection, database)
    if found != VERSION:
        with database.writing(alone=True, patient=True) as connection:
            # Again, since another process may have been first.
            if (found := _version(connection, database)) != VERSION:
                bring_up(connection, found)
    database.is_prepared = True


def _parse(text: str) -> sa.URL:
    if not text:
        return sa.URL.create("sqlite", database=str(usual_file()))
    unusable = DatabaseError(
        f"{URL_VARIABLE} must be postgresql://USER:PASSWORD@HOST:PORT/NAME or sqlite:///FILE, "
        "with an @ in the password written as %40."
    )
    try:
        url = sa.make_url(text)
    except (sa.exc.ArgumentError, ValueError):
        raise unusable from None
    # An @ in the host is the rest of a password, which messages would then show.
    if url.get_backend_name() in {"postgres", "postgresql"} and "@" not in (url.host or ""):
        return url.set(drivername="postgresql+psycopg")
    if url.drivername == "sqlite" and url.database and url.database != ":memory:":
        return url
    raise unusable


def _version(connection: sa.Connection, database: Database) -> int:
    """0 for a new database."""
    if not sa.inspect(connection).has_table(versions.name):
        return 0
    found = connection.scalar(sa.select(versions.c.version))
    if not isinstance(found, int) or found < 1:
        raise DatabaseError(
            tr("Cannot open the database {database}: its version is damaged.", database=database)
        )
    if found > VERSION:
        raise DatabaseError(
            tr(
                "The database {database} has schema {found}, and this Creator knows only "
                "up to {known}. Upgrade Creator, or use another database.",
                database=database,
                found=found,
                known=VERSION,
            )
        )
    return found


def bring_up(connection: sa.Connection, found: int) -> None:
    """Make the tables current, from those of some version, or of 0 if there are none."""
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
