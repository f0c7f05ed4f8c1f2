"""Finding the files of a pack in a folder or a ZIP. Nothing is ever unpacked to disk."""

import contextlib
import os
import zipfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path, PurePath
from typing import BinaryIO

from creator_core._errors import FormationError
from creator_core._formation_files.marks import about
from creator_core._formation_files.reading import (
    EXTENSIONS,
    MEGABYTE,
    TEXT_FORMATS,
    format_of,
    is_picture,
    most_bytes,
)
from creator_core._formation_files.zip_names import entry_path
from creator_core._message import tr

MAX_ZIP_FILES = 5_000
MAX_ZIP_BYTES = 50 * MEGABYTE
MAX_ZIP_TEXT_BYTES = 10 * MEGABYTE
WRONG_ENDING = tr("a formation's file ends in {extensions}", extensions=EXTENSIONS)

_SYSTEM_NAMES = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini", "icon\r"}
_DOCUMENTS = {"readme", "read me", "license", "licence", "copying", "changelog"}
_COMPANIONS = {"md", "rst", "html", "pdf", "svg", "py", "toml", "bak"}
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OverflowError)


def _is_hidden(folder: str) -> bool:
    return (folder.startswith(".") and folder != "..") or folder.lower() in _SYSTEM_NAMES


def _is_clutter(file: PurePath) -> bool:
    """What a system or an editor leaves behind, and nobody would miss."""
    name = file.name
    if name.startswith(("._", "~$")) or name.endswith("~") or name.lower() in _SYSTEM_NAMES:
        return True
    return name.startswith(".") and format_of(file) not in TEXT_FORMATS and not is_picture(file)


def _is_document(file: PurePath) -> bool:
    return file.stem.lower() in _DOCUMENTS and format_of(file) in ("", "txt", *_COMPANIONS)


def why_passed_over(file: PurePath) -> str | None:
    """Why a file in a pack is not read, if its name says that it is no formation."""
    if file.name.startswith("."):
        return tr("a name that begins with a dot hides a file")
    return WRONG_ENDING if format_of(file) in _COMPANIONS else None


def files_in(folder: Path, on_error: Callable[[OSError], None] | None = None) -> Iterator[Path]:
    """The files and links in and below `folder` that may be meant as formations, in order."""
    for parent, folders, names in os.walk(folder, onerror=on_error):
        folders[:] = sorted(name for name in folders if not _is_hidden(name))
        links = [name for name in folders if os.path.islink(Path(parent, name))]  # noqa: PTH114
        files = (Path(parent, name) for name in sorted(names + links))
        yield from (file for file in files if not (_is_clutter(file) or _is_document(file)))


def read_file(file: Path) -> bytes:
    """Enough of a file to tell whether it is too large."""
    try:
        with file.open("rb") as stream:
            return stream.read(most_bytes(file) + 1)
    except OSError as error:
        raise FormationError(unreadable(error)) from error


def unreadable(error: OSError) -> str:
    """The reason, with the system's own words."""
    return tr("it cannot be read: {reason}", reason=error.strerror)


@contextlib.contextmanager
def open_zip(name: str, file: Path | BinaryIO) -> Iterator[zipfile.ZipFile]:
    """The archive, if it is within the limits. Messages call it `name`."""
    try:
        archive = zipfile.ZipFile(file)
    except (OSError, *_ZIP_FAULTS) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise FormationError(
            about(name, tr("it cannot be read as a ZIP: {reason}", reason=cause))
        ) from error
    with archive:
        # A Mac adds a hidden twin for each file, which the pack's author cannot see.
        if len(_visible_entries(archive)) > MAX_ZIP_FILES:
            raise FormationError(
                about(name, tr("the ZIP has over {limit:,} files", limit=MAX_ZIP_FILES))
            )
        if sum(entry.file_size for entry in archive.infolist()) > MAX_ZIP_BYTES:
            raise FormationError(about(name, tr("the ZIP is over 50 MB unpacked")))
        texts = (
            entry
            for path, entry in entries_in(archive)
            if not (is_picture(path) or why_passed_over(path))
        )
        if sum(entry.file_size for entry in texts) > MAX_ZIP_TEXT_BYTES:
            raise FormationError(about(name, tr("the ZIP has over 10 MB of text")))
        yield archive


def entries_in(archive: zipfile.ZipFile) -> list[tuple[PurePath, zipfile.ZipInfo]]:
    """The entries that may be meant as formations, each with its path. Pictures are last."""
    entries = (pair for pair in _visible_entries(archive) if not _is_document(pair[0]))
    return sorted(entries, key=lambda pair: (is_picture(pair[0]), pair[0]))


def _visible_entries(archive: zipfile.ZipFile) -> list[tuple[PurePath, zipfile.ZipInfo]]:
    return [
        (path, entry)
        for entry in archive.infolist()
        if (path := entry_path(entry))
        and not (_is_clutter(path) or any(map(_is_hidden, path.parent.parts)))
    ]


def read_entry(archive: zipfile.ZipFile, path: PurePath, entry: zipfile.ZipInfo) -> bytes:
    """Like `read_file`. An entry that holds more than it declares fails its checksum."""
    if entry.flag_bits & 1:
        raise FormationError(tr("it needs a password; unpack the ZIP and add the folder"))
    # zipfile puts no bound on what the other methods unpack in one step.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise FormationError(tr("its compression is unusual; unpack the ZIP and add the folder"))
    most = most_bytes(path)
    try:
        with archive.open(entry) as stream:
            content = stream.read(most + 1)
    except (OSError, *_ZIP_FAULTS) as error:
        raise FormationError(tr("this entry is damaged: {reason}", reason=error)) from error
    if len(content) < min(entry.file_size, most):
        raise FormationError(tr("this entry is damaged: it is shorter than the ZIP says"))
    return content
