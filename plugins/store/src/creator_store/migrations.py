"""The steps that bring an older database up to `schema`."""

import json
import secrets
from collections.abc import Callable, Sequence
from typing import TypeAlias

import sqlalchemy as sa

from creator_store import owner
from creator_store.database import Database, DatabaseError
from creator_store.schema import heartbeat, metadata, site, taken_in, topics, versions

Migration: TypeAlias = Callable[[sa.Connection], object]


def _run(connection: sa.Connection, script: str) -> None:
    for statement in script.split(";"):
        connection.exec_driver_sql(statement)


def _add_page_entries(connection: sa.Connection) -> None:
    _run(
        connection,
        """
        CREATE TABLE creator_page_entries (
            id TEXT NOT NULL PRIMARY KEY, page TEXT NOT NULL, revision INTEGER NOT NULL,
            updated DOUBLE PRECISION NOT NULL, value TEXT NOT NULL);
        CREATE INDEX ix_creator_page_entries_page ON creator_page_entries (page);
        CREATE INDEX ix_creator_page_entries_updated ON creator_page_entries (updated)
        """,
    )


def _host_any_game(connection: sa.Connection) -> None:
    binary = sa.LargeBinary().compile(connection.dialect)
    _run(
        connection,
        f"""
        ALTER TABLE creator_matches ADD COLUMN game TEXT NOT NULL DEFAULT 'creator';
        ALTER TABLE creator_matches ADD COLUMN owners TEXT NOT NULL DEFAULT '{{}}';
        ALTER TABLE creator_matches ADD COLUMN due DOUBLE PRECISION;
        ALTER TABLE creator_matches ADD COLUMN size INTEGER NOT NULL DEFAULT 0;
        ALTER TABLE creator_matches ADD COLUMN source TEXT NOT NULL DEFAULT '';
        ALTER TABLE creator_turns ADD COLUMN packed {binary};
        ALTER TABLE creator_page_entries ADD COLUMN visitor TEXT NOT NULL DEFAULT '';
        ALTER TABLE creator_page_entries ADD COLUMN source TEXT NOT NULL DEFAULT '';
        CREATE TABLE creator_devices (fingerprint TEXT NOT NULL PRIMARY KEY, player TEXT NOT NULL);
        CREATE TABLE creator_listings (
            player TEXT NOT NULL,
            match_id TEXT NOT NULL REFERENCES creator_matches (id) ON DELETE CASCADE,
            removed BOOLEAN NOT NULL DEFAULT FALSE,
            PRIMARY KEY (player, match_id));
        CREATE TABLE creator_profiles (
            player TEXT NOT NULL PRIMARY KEY, revision INTEGER NOT NULL,
            updated DOUBLE PRECISION NOT NULL, profile TEXT NOT NULL, source TEXT NOT NULL);
        CREATE INDEX ix_creator_profiles_updated ON creator_profiles (updated);
        CREATE INDEX ix_creator_profiles_source ON creator_profiles (source);
        CREATE TABLE creator_formations (
            player TEXT NOT NULL, id TEXT NOT NULL, formation TEXT NOT NULL,
            category TEXT NOT NULL, pack TEXT NOT NULL, source TEXT NOT NULL,
            PRIMARY KEY (player, id));
        CREATE INDEX ix_creator_formations_source ON creator_formations (source);
        INSERT INTO creator_listings (player, match_id)
            SELECT blue_owner, id FROM creator_matches WHERE blue_owner IS NOT NULL
            UNION SELECT red_owner, id FROM creator_matches WHERE red_owner IS NOT NULL;
        DROP INDEX ix_creator_matches_visitor;
        DROP INDEX ix_creator_matches_blue_owner;
        DROP INDEX ix_creator_matches_red_owner;
        CREATE INDEX ix_creator_matches_visitor_size ON creator_matches (visitor, size);
        CREATE INDEX ix_creator_matches_source_size ON creator_matches (source, size);
        CREATE INDEX ix_creator_matches_due ON creator_matches (due) WHERE due IS NOT NULL;
        CREATE INDEX ix_creator_listings_match_id ON creator_listings (match_id);
        CREATE INDEX ix_creator_devices_player ON creator_devices (player);
        CREATE INDEX ix_creator_page_entries_visitor ON creator_page_entries (visitor);
        CREATE INDEX ix_creator_page_entries_source ON creator_page_entries (source)
        """,
    )
    # The two old columns are emptied, not dropped, which SQLite before 3.35 cannot do.
    move = sa.text(
        "UPDATE creator_matches SET owners = :owners, blue_owner = NULL, red_owner = NULL,"
        " size = length(state) + 350 * plies WHERE id = :id"
    )
    rows = connection.exec_driver_sql("SELECT id, blue_owner, red_owner FROM creator_matches").all()
    for match_id, *players in rows:
        owners = {team: who for team, who in zip(("BLUE", "RED"), players, strict=True) if who}
        connection.execute(move, {"id": match_id, "owners": json.dumps(owners)})


def _keep_reviews(connection: sa.Connection) -> None:
    _run(
        connection,
        """
        CREATE TABLE creator_reviews (
            match_id TEXT NOT NULL PRIMARY KEY REFERENCES creator_matches (id) ON DELETE CASCADE,
            updated DOUBLE PRECISION NOT NULL, review TEXT NOT NULL);
        CREATE INDEX ix_creator_reviews_updated ON creator_reviews (updated)
        """,
    )


def _seat_people(connection: sa.Connection) -> None:
    _run(
        connection,
        """
        ALTER TABLE creator_matches ADD COLUMN deadline DOUBLE PRECISION;
        ALTER TABLE creator_matches ADD COLUMN lobby TEXT;
        CREATE INDEX ix_creator_matches_deadline ON creator_matches (deadline)
            WHERE deadline IS NOT NULL;
        CREATE INDEX ix_creator_matches_lobby ON creator_matches (lobby, updated)
            WHERE lobby IS NOT NULL;
        ALTER TABLE creator_devices ADD COLUMN own TEXT NOT NULL DEFAULT '';
        ALTER TABLE creator_devices ADD COLUMN since DOUBLE PRECISION NOT NULL DEFAULT 0;
        CREATE TABLE creator_players (
            id TEXT NOT NULL PRIMARY KEY, name TEXT NOT NULL, key TEXT NOT NULL,
            created DOUBLE PRECISION NOT NULL, recovery TEXT NOT NULL, link TEXT,
            link_until DOUBLE PRECISION, rating DOUBLE PRECISION NOT NULL,
            doubt DOUBLE PRECISION NOT NULL, games INTEGER NOT NULL, source TEXT NOT NULL);
        CREATE UNIQUE INDEX ix_creator_players_key ON creator_players (key);
        CREATE INDEX ix_creator_players_recovery ON creator_players (recovery);
        CREATE INDEX ix_creator_players_link ON creator_players (link);
        CREATE INDEX ix_creator_players_source ON creator_players (source);
        CREATE INDEX ix_creator_players_rating ON creator_players (rating, id) WHERE games > 0;
        CREATE TABLE creator_results (
            player TEXT NOT NULL, number INTEGER NOT NULL, match_id TEXT NOT NULL,
            opponent TEXT NOT NULL, ended DOUBLE PRECISION NOT NULL,
            score DOUBLE PRECISION NOT NULL, rating INTEGER NOT NULL, change INTEGER NOT NULL,
            PRIMARY KEY (player, number));
        CREATE UNIQUE INDEX ix_creator_results_match ON creator_results (match_id, player);
        CREATE TABLE creator_heartbeat (beat DOUBLE PRECISION, downtime DOUBLE PRECISION NOT NULL);
        INSERT INTO creator_heartbeat (downtime) VALUES (0);
        CREATE TABLE creator_attendance (
            process TEXT NOT NULL PRIMARY KEY, until DOUBLE PRECISION NOT NULL,
            present TEXT NOT NULL)
        """,
    )


def _end_cookies(connection: sa.Connection) -> None:
    _run(
        connection,
        """
        CREATE TABLE creator_site (id TEXT NOT NULL);
        ALTER TABLE creator_devices ADD COLUMN request TEXT;
        ALTER TABLE creator_devices ADD COLUMN body TEXT;
        ALTER TABLE creator_devices ADD COLUMN salt TEXT;
        ALTER TABLE creator_devices ADD COLUMN former TEXT;
        ALTER TABLE creator_devices ADD COLUMN previous TEXT;
        CREATE INDEX ix_creator_devices_request ON creator_devices (request);
        CREATE INDEX ix_creator_devices_since ON creator_devices (since)
        """,
    )


def _queue_creations_entries(connection: sa.Connection) -> None:
    # Only Creation can read them, and it may not be installed yet. `adoption` empties the queue.
    connection.exec_driver_sql(
        "UPDATE creator_page_entries"
        " SET page = 'creation.old', id = 'creation.old' || substr(id, 9)"
        " WHERE substr(id, 1, 14) = 'creation/game-'"
    )


def _have_an_owner(connection: sa.Connection) -> None:
    _run(connection, "ALTER TABLE creator_site ADD COLUMN owner TEXT NOT NULL DEFAULT ''")
    metadata.create_all(connection, [taken_in, topics])


MIGRATIONS: Sequence[Migration] = (
    _add_page_entries,
    _host_any_game,
    _keep_reviews,
    _seat_people,
    _end_cookies,
    _queue_creations_entries,
    _have_an_owner,
)
"""Step N turns schema N into N + 1. Each is plain SQL, so that no later change alters it."""


def prepare(database: Database, migrations: Sequence[Migration] = MIGRATIONS) -> None:
    """Create or migrate the tables in one transaction; or raise `DatabaseError`."""
    latest = len(migrations) + 1
    with database.opening() as connection:
        if not sa.inspect(connection).has_table(versions.name):
            metadata.create_all(connection)
            connection.execute(versions.insert().values(version=latest))
            connection.execute(heartbeat.insert().values(downtime=0))
        found = connection.execute(sa.select(versions.c.version)).scalar_one()
        if found > latest:
            raise DatabaseError(
                f"The database {database} has schema {found}, and this Creator knows only "
                f"up to {latest}. Upgrade Creator, or use another database."
            )
        for version, migrate in enumerate(migrations[found - 1 :], start=found + 1):
            migrate(connection)
            connection.execute(versions.update().values(version=version))
        if not connection.execute(site.select()).first():
            connection.execute(site.insert().values(id=secrets.token_hex(4)))
        if not connection.scalar(owner.QUERY):
            owner.change(connection, owner.new_id())
