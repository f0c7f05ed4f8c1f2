"""`creator backup` and `creator restore`."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from creator_store import schema
from creator_store.backup.archive import BackupError, Manifest, is_backup
from creator_store.backup.folder import DRAFT, Folder, drafted, with_its_logs
from creator_store.backup.restoring import restore
from creator_store.backup.saving import save
from creator_store.opening import connect


def back_up(path: Path) -> None:
    """The database is neither upgraded nor changed."""
    database, target = connect(), Path(os.path.realpath(path.expanduser()))
    folder = Folder(database)
    with _naming_the_cause(f"Cannot write the backup {path}"):
        if database.file and target in with_its_logs(database.file):
            raise BackupError(f"{path} is the database's own file. Choose another name.")
        is_there = target.exists()
        if is_there and not (target.is_file() and (is_backup(target) or not target.stat().st_size)):
            raise BackupError(f"{path} exists, and is not a backup. Choose another name.")
        nothing = BackupError(f"There is nothing to back up in {folder.path} or {database}.")
        if database.file and not database.file.exists() and not any(folder.files()):
            raise nothing
        with drafted(target) as file:
            manifest = save(database, folder, file)
            if not manifest.tables and not manifest.files:
                raise nothing
    for link in dict.fromkeys(folder.links):
        print(f"The link {str(link)!r} is not followed. Copy what it leads to yourself.")
    print(f"{'Replaced' if is_there else 'Saved'} the backup {path} ({_contents(manifest)}).")


def put_back(path: Path) -> None:
    """It asks nothing, since it keeps what it replaces."""
    with _naming_the_cause(f"Cannot restore {path}"):
        manifest = restore(connect(), path.expanduser(), lambda note: print(note, flush=True))
    made = time.strftime("%Y-%m-%d %H:%M", time.localtime(manifest.made))
    print(f"Restored the backup of {made} ({_contents(manifest)}).")


def _contents(manifest: Manifest) -> str:
    rows = {name: table.rows for name, table in manifest.tables.items()}
    matches, players = (rows.get(table.name, 0) for table in (schema.matches, schema.players))
    return f"matches: {matches:,}, named players: {players:,}, files: {len(manifest.files):,}"


@contextmanager
def _naming_the_cause(failure: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        is_telling = error.filename and DRAFT not in str(error.filename)
        where = f" ({error.filename})" if is_telling else ""
        raise BackupError(f"{failure}: {error.strerror or error}{where}.") from error
