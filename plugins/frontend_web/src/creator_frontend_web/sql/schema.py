"""The tables, and the steps that bring an older database up to them."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

import sqlalchemy as sa

from creator_frontend_web.sql.database import Database, DatabaseError

Migration: TypeAlias = Callable[[sa.Connection], object]

metadata = sa.MetaData()

versions = sa.Table("creator_schema", metadata, sa.Column("version", sa.Integer, nullable=False))

matches = sa.Table(
    "creator_matches",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("revision", sa.Integer, nullable=False),
    sa.Column("plies", sa.Integer, nullable=False),
    sa.Column("finished", sa.Boolean, nullable=False),
    sa.Column("updated", sa.Double, nullable=False, index=True),
    sa.Column("visitor", sa.Text, nullable=False, index=True),
    sa.Column("blue_owner", sa.Text, index=True),
    sa.Column("red_owner", sa.Text, index=True),
    # JSON: the snapshot, the notes and a copy of the latest turns.
    sa.Column("state", sa.Text, nullable=False),
)

turns = sa.Table(
    "creator_turns",
    metadata,
    sa.Column("match_id", sa.ForeignKey(matches.c.id, ondelete="CASCADE"), primary_key=True),
    sa.Column("ply", sa.Integer, primary_key=True),
    # The match's revision that wrote it: it tells a turn from one played after an undo.
    sa.Column("revision", sa.Integer, nullable=False),
    sa.Column("turn", sa.Text, nullable=False),
    sqlite_with_rowid=False,
)

memories = sa.Table(
    "creator_memories",
    metadata,
    sa.Column("visitor", sa.Text, primary_key=True),
    sa.Column("agent_id", sa.Text, primary_key=True),
    sa.Column("revision", sa.Integer, nullable=False),
    sa.Column("updated", sa.Double, nullable=False, index=True),
    sa.Column("memory", sa.Text, nullable=False),
)

page_entries = sa.Table(
    "creator_page_entries",
    metadata,
    # The page's id, a slash and the key.
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("page", sa.Text, nullable=False, index=True),
    sa.Column("revision", sa.Integer, nullable=False),
    sa.Column("updated", sa.Double, nullable=False, index=True),
    sa.Column("value", sa.Text, nullable=False),
)

MIGRATIONS: Sequence[Migration] = (page_entries.create,)
"""Step N turns schema N into N + 1. A change to the tables above needs a step at the end.

Before changing a table that a step creates, give that step a copy of the table as it was.
"""


def prepare(database: Database, migrations: Sequence[Migration] = MIGRATIONS) -> None:
    """Create or migrate the tables in one transaction; or raise `DatabaseError`."""
    latest = len(migrations) + 1
    with database.opening() as connection:
        if not sa.inspect(connection).has_table(versions.name):
            metadata.create_all(connection)
            connection.execute(versions.insert().values(version=latest))
        found = connection.execute(sa.select(versions.c.version)).scalar_one()
        if found > latest:
            raise DatabaseError(
                f"The database {database} has schema {found}, and this Creator knows only "
                f"up to {latest}. Upgrade Creator, or use another database."
            )
        for version, migrate in enumerate(migrations[found - 1 :], start=found + 1):
            migrate(connection)
            connection.execute(versions.update().values(version=version))
