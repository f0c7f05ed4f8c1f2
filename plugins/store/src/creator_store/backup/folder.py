"""Which of the data folder's files a backup holds, and how one is written."""

import os
import re
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import IO
from urllib.parse import unquote_to_bytes

from creator_core.store import data_dir
from creator_store.backup.archive import BackupError, Manifest, is_backup, quoted
from creator_store.database import Database
from creator_store.place import usual_file

KEPT = "replaced"
"""The folder for what a restore replaces."""
_LEFT_ALONE = {"plugins", "engines.json", "running", KEPT}
DRAFT = ".creator-draft-"
# A drive, a stream, a separator, a short name, or an ending that Windows drops.
_ALIAS_ON_WINDOWS = re.compile(r"[:\\]|~\d|[. ]$")


def with_its_logs(file: Path) -> list[Path]:
    """The files of an SQLite database."""
    return [Path(f"{file}{ending}") for ending in ("", "-wal", "-shm", "-journal")]


@contextmanager
def drafted(target: Path) -> Iterator[IO[bytes]]:
    """A file that only its user can read, and that has its name only once it is whole."""
    descriptor, draft = tempfile.mkstemp(prefix=DRAFT, dir=target.parent)
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        Path(draft).replace(target)
    finally:
        Path(draft).unlink(missing_ok=True)
    with suppress(OSError):  # Windows and some disks cannot sync a folder.
        descriptor = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


class Folder:
    """The data folder, less plugins, engines, databases, backups and links."""

    def __init__(self, database: Database) -> None:
        self.path = data_dir().resolve()
        self.links: list[Path] = []
        """Those that `files` has passed."""
        # Never opened here: closing a file would end SQLite's locks on it in this whole process.
        databases = {usual_file().resolve(), database.file or usual_file().resolve()}
        self._databases = {str(f).casefold() for each in databases for f in with_its_logs(each)}

    def is_left_alone(self, path: Path) -> bool:
        """Whatever its letter case, which some disks ignore."""
        parts = path.relative_to(self.path).parts if path.is_relative_to(self.path) else ("",)
        is_database = any(str(each).casefold() in self._databases for each in (path, *path.parents))
        return is_database or parts[0].casefold() in _LEFT_ALONE or path.name.startswith(DRAFT)

    def files(self, below: Path | None = None) -> Iterator[tuple[str, Path]]:
        """Each with its name in a manifest."""
        with suppress(FileNotFoundError):
            for path in sorted((below or self.path).iterdir()):
                if self.is_left_alone(path):
                    continue
                if path.is_symlink():
                    self.links.append(path)
                elif path.is_dir():
                    yield from self.files(path)
                else:
                    with suppress(FileNotFoundError):  # It has just gone.
                        if path.is_file() and not is_backup(path):
                            yield quoted(os.fsencode(path.relative_to(self.path).as_posix())), path

    def places(self, manifest: Manifest) -> dict[str, Path]:
        """Where each of a backup's files goes, if all can go there."""
        places = {name: self._place(name) for name in manifest.files}
        if {folder for each in places.values() for folder in each.parents} & {*places.values()}:
            raise BackupError(
                "The backup has a file and a folder of one name. Nothing was changed."
            )
        return places

    def replace(self, old: list[Path], archive: zipfile.ZipFile, manifest: Manifest) -> None:
        """Put a backup's files in place of the `old` ones."""
        places = self.places(manifest)
        for path in {*old} - {*places.values()}:
            path.unlink(missing_ok=True)
            with suppress(OSError):  # Up to the first that is not empty.
                for folder in path.relative_to(self.path).parents[:-1]:
                    (self.path / folder).rmdir()
        for name, path in places.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            if path.is_dir():
                path.rmdir()
            with archive.open(f"files/{name}") as entry, drafted(path) as file:
                shutil.copyfileobj(entry, file)
            os.utime(path, (manifest.files[name],) * 2)

    def _place(self, name: str) -> Path:
        text = os.fsdecode(unquote_to_bytes(name))
        parts = text.split("/")
        path = self.path.joinpath(*parts)
        if (
            {"", ".", ".."} & {*parts}
            or "\0" in text
            or any(len(os.fsencode(part)) > 255 for part in parts)
            or len(name) > 3000
            or (os.name == "nt" and any(map(_ALIAS_ON_WINDOWS.search, parts)))
            or self.is_left_alone(path)
        ):
            raise BackupError(f"No backup may hold {text!r:.200}, so nothing was changed.")
        way = [path, *(self.path / each for each in PurePosixPath(text).parents[:-1])]
        for each in way:
            if each.is_symlink() or (each.is_file() and is_backup(each)):
                raise BackupError(f"{each} is in the way, so nothing was changed. Move it away.")
        return path
