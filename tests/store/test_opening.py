import gc
import json
import subprocess
import sys
from contextlib import closing

import pytest
import sqlalchemy as sa

from creator_store import schema
from creator_store.errors import DatabaseError
from creator_store.opening import connect
from released_databases import RELEASED, restore
from stored_matches import count


@pytest.mark.slow
@pytest.mark.parametrize("is_old", [False, True])
def test_several_processes_make_or_upgrade_one_database_at_once(database_url, open_store, is_old):
    if is_old:
        restore(database_url)
    script = (
        "import sys; from creator_store.store import SqlStore\n"
        "from creator_core.store import StoredMemory\n"
        "import sqlalchemy.dialects.postgresql; print(flush=True); input()\n"
        "memory = StoredMemory('zoe', 'x', 1)\n"
        "print(SqlStore(sys.argv[1]).swap_memory(memory))"
    )
    command, pipe = [sys.executable, "-c", script, database_url], subprocess.PIPE
    processes = [subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) for _ in range(4)]
    for process in processes:
        process.stdout.readline()
    for process in processes:
        print(file=process.stdin, flush=True)
    answers = [process.communicate(timeout=60)[0].strip() for process in processes]
    assert sorted(answers) == ["False", "False", "False", "True"]
    assert count(open_store(), schema.versions) == 1


RELEASES = pytest.mark.parametrize(
    "samples", [RELEASED / "e8ab2f2", RELEASED / "7fd28fc"], ids=["2", "5"]
)


def reflected(url, read):
    with closing(connect(url)) as database, database.reading() as connection:
        (found := sa.MetaData()).reflect(connection)
        return {name: read(connection, table) for name, table in found.tables.items()}


def shape(connection, table):
    inspector = sa.inspect(connection)

    def told(described):
        return sorted(json.dumps(each, default=str, sort_keys=True) for each in described)

    parts = inspector.get_columns, inspector.get_indexes, inspector.get_foreign_keys
    return [told(part(table.name)) for part in parts], table.primary_key.columns.keys()


def rows(connection, table):
    return [dict(row) for row in connection.execute(table.select()).mappings()]


@RELEASES
def test_an_upgraded_database_has_the_shape_of_a_new_one(database_url, open_store, samples):
    restore(database_url, samples=samples)
    store = open_store()
    upgraded = reflected(database_url, shape)
    with store.database.writing() as connection:
        schema.metadata.drop_all(connection)
    assert not reflected(database_url, shape)
    open_store()
    assert upgraded == reflected(database_url, shape)
    assert "deadline IS NOT NULL" in str(upgraded["creator_matches"]) or store.database.is_sqlite


@RELEASES
def test_an_upgrade_keeps_every_row_and_what_the_owner_added(database_url, open_store, samples):
    restore(
        database_url,
        "ALTER TABLE creator_matches ADD COLUMN mine TEXT DEFAULT 'a'",
        samples=samples,
    )
    before, store = reflected(database_url, rows), open_store()
    after = reflected(database_url, rows)
    # The release's own check reads this, and refuses what is higher than its version.
    assert after["creator_schema"] == [{"version": schema.VERSION}] != before.pop("creator_schema")
    for row in before["creator_matches"]:
        for team in "BLUE", "RED":
            if player := row.pop(f"{team.lower()}_owner", None):
                assert store.get(row["id"]).owners[team] == player
                assert row["id"] in store.matches_of(player, None, 99)
    for row in before["creator_page_entries"]:
        if row["id"].startswith("creation/game-"):
            row |= {"id": row["id"].replace("/", ".old/", 1), "page": "creation.old"}
    for name, kept in before.items():
        assert all(any(row.items() <= now.items() for now in after[name]) for row in kept), name


@pytest.mark.slow
def test_an_upgrade_that_is_killed_changes_nothing(database_url, open_store):
    restore(database_url)
    before = reflected(database_url, shape), reflected(database_url, rows)
    script = (
        "import os, sys; from creator_store import owner, store\n"
        "owner.change = lambda *_: os._exit(9)\n"  # After every table has been changed.
        "store.SqlStore(sys.argv[1])"
    )
    assert subprocess.run([sys.executable, "-c", script, database_url]).returncode == 9
    assert (reflected(database_url, shape), reflected(database_url, rows)) == before
    assert open_store().owner()


@pytest.mark.parametrize(
    ("change", "cause"),
    [("version + 1", f"has schema {schema.VERSION + 1}.*Upgrade"), ("-1", "version is damaged")],
)
def test_an_unknown_version_is_refused(open_store, change, cause):
    with open_store().database.writing() as connection:
        connection.exec_driver_sql(f"UPDATE creator_schema SET version = {change}")
    with pytest.raises(DatabaseError, match=cause):
        open_store()


def test_a_current_database_opens_while_another_process_writes(open_store):
    first = open_store()
    with first.database.writing(alone=True):
        assert open_store().owner() == first.owner()


def test_opening_a_new_or_a_current_database_imports_nothing_slow():
    script = (
        "import sys; from creator_store.store import SqlStore as S; S(); S(); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"alembic", "openskill", "sqlalchemy.dialects.postgresql"} & set(loaded)


def test_a_store_that_a_program_drops_lets_go_of_its_files(registry, data_dir):
    store = registry.stores["database"].open()
    assert list(data_dir.rglob("*-wal"))
    del store
    gc.collect()
    gc.collect()  # The first only hands the connections back to their pool.
    assert not list(data_dir.rglob("*-wal"))
