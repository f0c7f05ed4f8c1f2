"""`creator backup` and `creator restore`."""

import json
import os
import shutil
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

import creator_core as cc
from creator_store import schema
from creator_store.backup import folder
from creator_store.store import SqlStore
from released_databases import restore as write_old_database

RELEASED = Path(__file__).parents[1] / "data/released"
slow = pytest.mark.slow


def rows():
    with closing(SqlStore()) as store, store.database.reading() as connection:
        tables = schema.metadata.tables.items()
        return {name: sorted(connection.execute(t.select()), key=repr) for name, t in tables}


def files(data_dir):
    found = (each for each in data_dir.rglob("*") if each.is_file())
    return {
        str(each.relative_to(data_dir)): each.read_bytes()
        for each in found
        if "sqlite3" not in each.name and each.parent.name != "replaced"
    }


def play(registry, report=pytest.fail):
    """Take in the folder's files, and give the number of matches."""
    store = cc.PlayerStore.local(registry, cc.AgentRunner(), report)
    with closing(store.host.store):
        return len(store.matches().matches)


def done(result):
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


@pytest.fixture
def club(data_dir, registry, command, tmp_path):
    """The backup of a used data folder."""
    shutil.copytree(RELEASED / "7fd28fc/data", data_dir)
    assert play(registry) == 5
    file = tmp_path / "club.zip"
    assert "matches: 6," in done(command("backup", file))
    return file


def rewritten(file, manifest=lambda _: None, entries=None):
    with zipfile.ZipFile(file) as old:
        held = {name: old.read(name) for name in old.namelist()} | (entries or {})
    manifest(data := json.loads(held["backup.json"]))
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new:
        for name, content in (held | {"backup.json": json.dumps(data)}).items():
            new.writestr(name, content)


def test_there_and_back_between_databases(
    club, database_url, command, registry, data_dir, tmp_path, monkeypatch
):
    before, held = rows(), files(data_dir)
    del held["engines.json"]
    for name, url in ("there", database_url), ("back", ""):
        monkeypatch.setenv("CREATOR_DATA_DIR", str(tmp_path / name))
        monkeypatch.setenv("CREATOR_DATABASE_URL", url)
        assert "kept" not in done(command("restore", club))
        assert (rows(), files(tmp_path / name)) == (before, held)
        assert done(command("backup", club)).startswith("Replaced")
    assert play(registry) == 5
    assert os.name == "nt" or club.stat().st_mode & 0o077 == 0


@slow
def test_a_restore_keeps_what_it_replaces_and_waits_for_nobody(
    club, database_url, command, data_dir, monkeypatch
):
    backed_up = rows(), files(data_dir)
    monkeypatch.setenv("CREATOR_DATABASE_URL", database_url)
    (data_dir / "matches/later.json").write_text("{}")
    (data_dir / "formations/dot.json").unlink()
    before = rows(), files(data_dir)
    with closing(SqlStore()):
        assert "is in use" in command("restore", club).stderr
    said = done(command("restore", inside := shutil.copy(club, data_dir)))
    (kept,) = (data_dir / "replaced").iterdir()
    Path(inside).unlink()
    assert (str(kept) in said, (rows(), files(data_dir))) == (True, backed_up)
    done(command("restore", kept))
    assert (rows(), files(data_dir)) == before


@slow
@pytest.mark.parametrize("start", [0, 4096, 30_000])
def test_a_damaged_database_is_kept_as_it_was(club, command, data_dir, start):
    before, database = rows(), data_dir / "web.sqlite3"
    database.write_bytes(damaged := database.read_bytes()[:start] + b"damage" * 9000)
    assert "was damaged" in done(command("restore", club))
    (kept,) = (data_dir / "replaced").iterdir()
    with zipfile.ZipFile(kept) as archive:
        assert archive.read("damaged/web.sqlite3") == damaged
    assert "cannot be restored" in command("restore", kept).stderr
    assert rows() == before


@slow
def test_tables_without_a_version_are_kept_too(club, database_url, command, monkeypatch):
    before = rows()
    monkeypatch.setenv("CREATOR_DATABASE_URL", database_url)
    with closing(SqlStore()) as store, store.database.writing() as connection:
        connection.execute(schema.versions.delete())
    assert "is damaged" in command("backup", club).stderr
    assert "damaged" in done(command("restore", club))
    assert rows() == before


def with_file(name):
    return lambda file: rewritten(
        file, lambda m: m["files"].update({name: 0}), {f"files/{name}": ""}
    )


def with_rows_twice(file):
    with zipfile.ZipFile(file) as archive:
        twice = {"tables/creator_matches": archive.read("tables/creator_matches") * 2}
    rewritten(file, lambda m: m["tables"]["creator_matches"].update(rows=12, key=[]), twice)


@slow
def test_a_bad_file_changes_nothing(club, command, data_dir):
    whole, before = club.read_bytes(), (rows(), files(data_dir))
    outside = "../x", "/x", "%2E%2E/x", "Plugins/a.py", "engines.json", "web.sqlite3-wal"
    for words, spoil in [
        ("cut short", lambda file: file.write_bytes(whole[:-30])),
        ("damaged", lambda file: file.write_bytes(whole[:900] + bytes(200) + whole[1100:])),
        ("not a backup", lambda file: file.write_text("Dear diary")),
        ("not a backup", lambda file: zipfile.ZipFile(file, "w").close()),
        ("newer", lambda file: rewritten(file, lambda m: m.update(version=2, tables=0))),
        ("newer", lambda file: rewritten(file, lambda m: m.update(schema=schema.VERSION + 1))),
        ("far more", lambda file: rewritten(file, entries={"files/x": bytes(90_000_000)})),
        ("lacks rows", lambda file: rewritten(file, entries={"tables/creator_turns": b""})),
        ("damaged", with_rows_twice),
        *(("No backup may hold", with_file(name)) for name in outside),
    ]:
        club.write_bytes(whole)
        spoil(club)
        result = command("restore", club)
        assert (result.returncode, words in result.stderr) == (2, True), words
        assert (rows(), files(data_dir), list(data_dir.glob("replaced/*"))) == (*before, [])


@slow
def test_an_interrupted_restore_is_mended_by_another(club, command, data_dir, monkeypatch):
    before = rows(), files(data_dir)
    with closing(SqlStore()) as store, store.database.writing() as connection:
        connection.execute(schema.matches.delete())
    emptied = rows()
    with monkeypatch.context() as patch:
        patch.setattr(folder.os, "utime", lambda *_: os.mkdir(data_dir))  # noqa: PTH102
        assert "Run it again" in command("restore", club).stderr
    assert rows() == emptied
    done(command("restore", club))
    assert (rows(), files(data_dir)) == before


@pytest.mark.slow
def test_a_backup_replaces_no_other_file_and_holds_no_backup(club, command, data_dir):
    for name in "player.json", "web.sqlite3", "web.sqlite3-wal", "matches":
        assert "Choose another name" in command("backup", data_dir / name).stderr
    assert len({done(command("backup", data_dir / name)).split("(")[-1] for name in "aba"}) == 1


@slow
@pytest.mark.parametrize("release", ["e8ab2f2", "7fd28fc"])
def test_an_older_schema_is_upgraded_as_its_database_would_be(
    release, database_url, command, data_dir, tmp_path, monkeypatch
):
    write_old_database(None, samples=RELEASED / release)
    done(command("backup", file := tmp_path / "old.zip"))
    with zipfile.ZipFile(file) as archive:
        assert json.loads(archive.read("backup.json"))["schema"] < schema.VERSION
    upgraded = rows()
    assert upgraded["creator_matches"]
    monkeypatch.setenv("CREATOR_DATABASE_URL", database_url)
    done(command("restore", file))
    restored = rows()
    del upgraded["creator_site"], restored["creator_site"]  # An upgrade gives it a random id.
    assert restored == upgraded
