"""Making a backup."""

import os
import shutil
import time
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import IO

import msgspec
import sqlalchemy as sa

from creator_core import tr
from creator_store import schema
from creator_store.backup import archive
from creator_store.backup.archive import BackupError, Manifest, Table
from creator_store.backup.folder import Folder
from creator_store.database import Database

ROWS_AT_ONCE = 200


def save(database: Database, folder: Folder, file: IO[bytes]) -> Manifest:
    """Write one moment of a database, for which no other reader or writer waits."""
    with database.apart() as connection:
        if database.is_sqlite:
            connection.exec_driver_sql("BEGIN")
        else:
            connection.execution_options(isolation_level="REPEATABLE READ")
        return write(file, connection, dict(folder.files()))


def tables_in(connection: sa.Connection) -> sa.MetaData:
    """Those of the schema as the database has them, and those of any other version."""
    names = set(sa.inspect(connection).get_table_names())
    ours = names & schema.metadata.tables.keys()
    if _version(connection) != schema.VERSION:
        ours |= {name for name in names if name.startswith("creator_")}
    found = sa.MetaData()
    found.reflect(connection, only=sorted(ours), resolve_fks=False)
    return found


def write(
    file: IO[bytes],
    connection: sa.Connection | None,
    files: dict[str, Path],
    damaged: Iterable[Path] = (),
    method: int = zipfile.ZIP_DEFLATED,
) -> Manifest:
    """With no connection, the database is damaged, and its files are copied as they are."""
    manifest = Manifest(archive.VERSION, made=time.time(), damaged=connection is None)
    with zipfile.ZipFile(file, "w", method, compresslevel=3) as backup:
        backup.writestr(archive.MARK, "")
        if connection:
            _write_tables(backup, manifest, connection)
        for path in damaged:
            _copy(backup, f"damaged/{path.name}", path)
        for name, path in files.items():
            with suppress(FileNotFoundError):  # It has just gone.
                manifest.files[name] = _copy(backup, f"files/{name}", path)
        backup.writestr(archive.MANIFEST, msgspec.json.encode(manifest))
    if archive.expands_too_far(backup.infolist(), file.tell()):  # A restore would refuse it.
        file.seek(0)
        file.truncate()
        return write(file, connection, files, damaged, zipfile.ZIP_STORED)
    return manifest


def _version(connection: sa.Connection) -> int:
    """0 if it has none."""
    inspector, versions = sa.inspect(connection), schema.versions
    columns = inspector.get_columns(versions.name) if inspector.has_table(versions.name) else []
    is_there = any(each["name"] == versions.c.version.name for each in columns)
    found = connection.scalar(sa.select(versions.c.version)) if is_there else 0
    return max(found, 0) if isinstance(found, int) else 0


def _write_tables(backup: zipfile.ZipFile, manifest: Manifest, connection: sa.Connection) -> None:
    manifest.schema, tables = _version(connection), tables_in(connection).tables
    if tables and not (manifest.schema and schema.matches.name in tables):
        raise BackupError(tr("The database is damaged: its version or its matches are missing."))
    for name, table in tables.items():
        columns, key = ([str(each.name) for each in some] for some in (table.c, table.primary_key))
        manifest.tables[str(name)] = held = Table(columns, key)
        # Without their types, so that a damaged value is copied as it is.
        query = sa.select(sa.table(name, *map(sa.column, held.columns)))
        with (
            backup.open(f"tables/{name}", "w", force_zip64=True) as entry,
            connection.execute(query.execution_options(yield_per=ROWS_AT_ONCE)) as found,
        ):
            for rows in found.partitions():
                entry.write(archive.packed(rows))
                held.rows += len(rows)


def _copy(backup: zipfile.ZipFile, name: str, path: Path) -> float:
    with path.open("rb") as source, backup.open(name, "w", force_zip64=True) as entry:
        shutil.copyfileobj(source, entry)
        return min(max(os.fstat(source.fileno()).st_mtime, 0), 1e10)
