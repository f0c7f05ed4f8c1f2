"""Brings older tables up to `schema`: adds what they lack, moves data, and drops what is retired.

So a new table, column or index needs only a higher `schema.VERSION`. A step is for data.
"""

import json

import sqlalchemy as sa
from alembic.migration import MigrationContext
from alembic.operations import Operations

from creator_store.schema import listings, matches, metadata, page_entries

# By name, so that whatever the database's owner has added stays.
_RETIRED_INDEXES = {f"ix_creator_matches_{end}" for end in ("visitor", "blue_owner", "red_owner")}
_RETIRED_COLUMNS = {(matches.name, "blue_owner"), (matches.name, "red_owner")}
_SQLITE_DROPS_COLUMNS = (3, 35)
_BYTES_A_TURN = 350


def _seat_any_game(connection: sa.Connection) -> None:
    """BLUE's and RED's players were columns."""
    old = sa.select(matches.c.id, *(sa.column(c, sa.Text) for c in ("blue_owner", "red_owner")))
    seated = {
        id: {team: who for team, who in (("BLUE", blue), ("RED", red)) if who}
        for id, blue, red in connection.execute(old)
    }
    size = sa.func.length(matches.c.state) + _BYTES_A_TURN * matches.c.plies
    seat = matches.update().where(matches.c.id == sa.bindparam("match")).values(size=size)
    if rows := [{"match": id, "owners": json.dumps(seats)} for id, seats in seated.items()]:
        connection.execute(seat, rows)
    if listed := {(who, id) for id, seats in seated.items() for who in seats.values()}:
        connection.execute(listings.insert(), [{"player": p, "match_id": id} for p, id in listed])


def _queue_creations_games(connection: sa.Connection) -> None:
    """They were its page's entries. Only Creation can read them, and it may not be installed."""
    id, games = page_entries.c.id, "creation/game-"
    queued = "creation.old" + sa.func.substr(id, len("creation/"), type_=sa.Text)
    its = page_entries.update().where(sa.func.substr(id, 1, len(games)) == games)
    connection.execute(its.values(page="creation.old", id=queued))


STEPS = {3: _seat_any_game, 7: _queue_creations_games}
"""Each is run on a database that is older than its version."""


def upgrade(connection: sa.Connection, version: int) -> None:
    """Upgrade a database of some version, in which the missing tables have just been made."""
    alembic, inspector = Operations(MigrationContext.configure(connection)), sa.inspect(connection)
    tables = metadata.tables
    columns = {(name, each["name"]) for name in tables for each in inspector.get_columns(name)}
    indexes = {each["name"] for name in tables for each in inspector.get_indexes(name)}
    for name, table in tables.items():
        for column in table.columns:
            if (name, column.name) not in columns:
                alembic.add_column(name, column)
        for index in table.indexes:
            index.create(connection, checkfirst=True)
    for since, step in STEPS.items():
        if version < since:
            step(connection)
    for name in _RETIRED_INDEXES.intersection(indexes):
        alembic.drop_index(name)
    dialect = connection.dialect
    if dialect.name != "sqlite" or (dialect.server_version_info or ()) >= _SQLITE_DROPS_COLUMNS:
        for names in _RETIRED_COLUMNS & columns:
            alembic.drop_column(*names)
