"""Putting a backup in place of the data folder and the database."""

import itertools
import secrets
import shutil
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import sqlalchemy as sa

from creator_store import schema
from creator_store.backup import archive, saving
from creator_store.backup.archive import BackupError, Manifest
from creator_store.backup.folder import DRAFT, KEPT, Folder, drafted, with_its_logs
from creator_store.database import Database
from creator_store.opening import bring_up
from creator_store.sqlite import Sqlite

_SECONDS_TO_DISCONNECT = 2
_OTHERS = sa.text(
    "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
    " AND usename = session_user AND pid <> pg_backend_pid() AND backend_type = 'client backend'"
)
_IN_USE = (
    "The database is in use, so nothing was changed. Stop the server, the desktop game and "
    "anything else that has it open, and try again."
)


def restore(database: Database, path: Path, say: Callable[[str], None]) -> Manifest:
    """Nothing changes until the whole file has been read, and what it replaces is kept."""
    with ExitStack() as stack:
        backup, manifest = stack.enter_context(archive.opened(path))
        folder = Folder(database)
        folder.places(manifest)
        staged = stack.enter_context(_staged(path, backup, manifest))
        connection = stack.enter_context(database.apart())
        is_sound = _seize_file(connection) if database.file else _seize_server(connection)
        old, kept = dict(folder.files()), _free_name(folder.path / KEPT)
        is_sound = is_sound and _keep(connection, old, kept)
        notes, mended = [f"What this replaces is kept in {kept}"], None
        if not is_sound:
            logs = with_its_logs(database.file) if database.file else []
            if database.file:
                connection.close()
            with drafted(_with_folder(kept)) as file:
                saving.write(file, None, old, [each for each in logs if each.exists()])
            if database.file:
                notes.append("The database was damaged, so its files are in there as they were.")
                scratch = tempfile.TemporaryDirectory(prefix=DRAFT, dir=logs[0].parent)
                mended = Path(stack.enter_context(scratch), "mended")
                connection = stack.enter_context(_new_file(mended))
            else:
                notes.append(f"The damaged tables are in the schema {_set_aside(connection)}.")
        try:
            with archive.refusing_damage(path, sa.exc.IntegrityError, sa.exc.DataError):
                _fill(connection, staged)
        except Exception:
            kept.unlink(missing_ok=True)
            raise
        for note in notes if kept.exists() else ():
            say(note)
        try:
            folder.replace(list(old.values()), backup, manifest)
        except OSError as error:
            raise BackupError(f"The restore is half done ({error}). Run it again.") from error
        connection.commit()
        if mended and database.file:
            connection.close()
            for log in with_its_logs(database.file)[1:]:
                log.unlink(missing_ok=True)
            mended.replace(database.file)
        return manifest


@contextmanager
def _new_file(path: Path) -> Iterator[sa.Connection]:
    with closing(Sqlite(sa.URL.create("sqlite", database=str(path)))) as new, new.apart() as made:
        made.exec_driver_sql("BEGIN")
        yield made


@contextmanager
def _staged(path: Path, backup: zipfile.ZipFile, manifest: Manifest) -> Iterator[sa.Connection]:
    """A scratch database with the tables as they were, and then upgraded as any other is."""
    with tempfile.TemporaryDirectory(prefix="creator-restore-") as scratch:
        if (size := sum(e.file_size for e in backup.infolist())) > shutil.disk_usage(scratch).free:
            raise BackupError(
                f"Reading {path} takes {size // 10**6:,} MB in {Path(scratch).parent}, which has "
                "less room. Nothing was changed. Set TMPDIR to a folder with more."
            )
        engine = sa.create_engine(
            sa.URL.create("sqlite", database=f"{scratch}/staged"), poolclass=sa.NullPool
        )
        with engine.connect() as connection:
            with archive.refusing_damage(path, sa.exc.SQLAlchemyError, TypeError):
                for name, table in manifest.tables.items():
                    insert = str(_stage_table(connection, name, table).insert().compile(engine))
                    with backup.open(f"tables/{name}") as entry:
                        for rows in archive.unpacked(entry, table):
                            connection.exec_driver_sql(insert, rows)
                bring_up(connection, manifest.schema)
            yield connection


def _stage_table(connection: sa.Connection, name: str, held: archive.Table) -> sa.Table:
    today = schema.metadata.tables.get(name)
    defaults = {each.name: each.server_default for each in (() if today is None else today.c)}
    table = sa.Table(name, sa.MetaData())
    for column in held.columns:
        default = getattr(defaults.get(column), "arg", None)
        # SQLite converts no value in a BLOB column.
        table.append_column(
            sa.Column(column, sa.BLOB, primary_key=column in held.key, server_default=default)
        )
    table.create(connection)
    return table


def _seize_file(connection: sa.Connection) -> bool:
    """Lock it, and say whether it is sound. Every open connection holds a share of this lock."""
    try:
        connection.exec_driver_sql(f"PRAGMA busy_timeout = {_SECONDS_TO_DISCONNECT * 1000}")
        connection.exec_driver_sql("PRAGMA locking_mode = EXCLUSIVE")
        connection.exec_driver_sql("BEGIN EXCLUSIVE")
        return bool(connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar() == "ok")
    except sa.exc.DBAPIError as error:
        cause = getattr(error.orig, "sqlite_errorname", "")
        if cause.startswith("SQLITE_BUSY"):
            raise BackupError(_IN_USE) from None
        if cause.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")):
            return False
        raise


def _seize_server(connection: sa.Connection) -> bool:
    """Whoever starts later waits for the commit."""
    deadline = time.monotonic() + _SECONDS_TO_DISCONNECT
    while connection.scalar(_OTHERS):
        if time.monotonic() > deadline:
            raise BackupError(_IN_USE)
        connection.rollback()  # A transaction is shown the same list throughout.
        time.sleep(0.05)
    for table in _names_of_tables(connection):
        connection.exec_driver_sql(f"LOCK TABLE {table}")
    return True


def _names_of_tables(connection: sa.Connection) -> list[str]:
    quote = connection.dialect.identifier_preparer.quote
    return [quote(name) for name in saving.tables_in(connection).tables]


def _keep(connection: sa.Connection, files: dict[str, Path], kept: Path) -> bool:
    """Back up what is there, if anything is. False if the database is too damaged."""
    try:
        with connection.begin_nested():
            if files or saving.tables_in(connection).tables:
                with drafted(_with_folder(kept)) as file:
                    saving.write(file, connection, files)
    except (BackupError, sa.exc.DBAPIError):
        return False
    return True


def _with_folder(file: Path) -> Path:
    file.parent.mkdir(parents=True, exist_ok=True)
    return file


def _free_name(folder: Path) -> Path:
    stem = time.strftime("before-%Y-%m-%d-%H%M%S")
    names = (folder / f"{stem}{f'-{n}' if n > 1 else ''}.zip" for n in itertools.count(1))
    return next(name for name in names if not name.exists())


def _set_aside(connection: sa.Connection) -> str:
    aside = f"creator_damaged_{secrets.token_hex(4)}"
    connection.exec_driver_sql(f"CREATE SCHEMA {aside}")
    for table in _names_of_tables(connection):
        connection.exec_driver_sql(f"ALTER TABLE {table} SET SCHEMA {aside}")
    return aside


def _fill(connection: sa.Connection, staged: sa.Connection) -> None:
    if names := _names_of_tables(connection):
        # Together or with no check of keys, since a damaged schema's order is not known.
        for some in names if connection.dialect.name == "sqlite" else [", ".join(names)]:
            connection.exec_driver_sql(f"DROP TABLE {some}")
    schema.metadata.create_all(connection, checkfirst=False)
    for table in schema.metadata.sorted_tables:
        # Only a Boolean differs between the databases. Other types would refuse a damaged value.
        types = {each.name: each.type for each in table.c if isinstance(each.type, sa.Boolean)}
        plain = sa.table(table.name, *(sa.column(c.name, types.get(c.name)) for c in table.c))
        for rows in staged.execute(sa.select(plain)).mappings().partitions(saving.ROWS_AT_ONCE):
            connection.execute(plain.insert(), [dict(row) for row in rows])
