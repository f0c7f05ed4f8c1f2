"""The file: a ZIP of `MARK`, `tables/`, `files/` and `MANIFEST`.

A table's entry holds each row as its length in four bytes, and then as a MessagePack array. The
manifest names the columns, so a release with other tables can still read it.
"""

import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Annotated, Any
from urllib.parse import quote

import msgspec

import creator_core as cc
from creator_core import tr
from creator_store import schema

MARK, MANIFEST, VERSION = "creator-backup", "backup.json", 1
_NAME_IN_A_ZIP = 30
_MOST_BYTES_AT_ONCE = 64_000_000
_MOST_EXPANSION = 100
_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError)

_Name = Annotated[str, msgspec.Meta(pattern=r"^[^\x00-\x1f]{1,63}\Z")]


class BackupError(cc.CreatorError):
    """A backup cannot be made, or cannot be restored."""


class Table(msgspec.Struct):
    """As it was in the database."""

    columns: Annotated[list[_Name], msgspec.Meta(min_length=1, max_length=1000)]
    key: list[_Name]
    rows: int = 0


class _Versions(msgspec.Struct):
    version: Annotated[int, msgspec.Meta(ge=1)]
    schema: Annotated[int, msgspec.Meta(ge=0)] = 0


class Manifest(_Versions, kw_only=True):
    """What a backup holds. Its `schema` is 0 if there was no database yet."""

    made: Annotated[float, msgspec.Meta(ge=0, le=1e10)]
    tables: dict[_Name, Table] = {}
    files: dict[str, Annotated[float, msgspec.Meta(ge=0, le=1e10)]] = {}
    """When each was changed, by its path in the folder, quoted as in a URL."""
    damaged: bool = False
    """Whether the database could not be read."""


def quoted(path: bytes) -> str:
    """A file's name may be no text."""
    return quote(path, safe="/ ")


def is_backup(path: Path) -> bool:
    """Whether a file begins as one."""
    with path.open("rb") as file:
        start = file.read(_NAME_IN_A_ZIP + len(MARK))
    return start.startswith(b"PK") and start[_NAME_IN_A_ZIP:] == MARK.encode()


def expands_too_far(entries: Iterable[zipfile.ZipInfo], size: int) -> bool:
    """Whether a file of some size holds more than is ever unpacked."""
    return sum(each.file_size for each in entries) > _MOST_BYTES_AT_ONCE + _MOST_EXPANSION * size


def packed(rows: Iterable[Sequence[Any]]) -> bytes:
    """For a table's entry."""
    encoded = [msgspec.msgpack.encode(tuple(row)) for row in rows]
    if any(len(row) > _MOST_BYTES_AT_ONCE for row in encoded):
        raise BackupError(tr("The database has a row of over 64 MB, which no backup can hold."))
    return b"".join(len(row).to_bytes(4) + row for row in encoded)


def unpacked(entry: IO[bytes], table: Table) -> Iterator[list[Any]]:
    """A table's rows, a megabyte or so at a time."""
    rows, size, count = [], 0, 0
    while head := entry.read(4):
        if (length := int.from_bytes(head)) > _MOST_BYTES_AT_ONCE:
            raise ValueError("a row is over 64 MB")
        rows.append(msgspec.msgpack.decode(entry.read(length), type=tuple))
        size, count = size + length + 100, count + 1
        if size > 1_000_000:
            yield rows
            rows, size = [], 0
    if count != table.rows:
        raise ValueError("a table lacks rows")
    if rows:
        yield rows


@contextmanager
def refusing_damage(path: Path, *faults: type[Exception]) -> Iterator[None]:
    """Say what any fault in reading the file means."""
    faults = (*_FAULTS, *faults, KeyError, OSError, msgspec.DecodeError)
    try:
        yield
    except BackupError:
        raise
    except faults as error:
        cause = str(getattr(error, "orig", error)).partition("\n")[0]
        raise BackupError(
            f"{path} is damaged or cut short, so nothing was changed ({cause!r:.200})."
        ) from error


@contextmanager
def opened(path: Path) -> Iterator[tuple[zipfile.ZipFile, Manifest]]:
    """A backup that this release can restore, with every checksum right."""
    if not path.is_file():
        raise BackupError(f"{path} is a folder." if path.is_dir() else f"There is no file {path}.")
    foreign = BackupError(f"{path} is not a backup that Creator made, so nothing was changed.")
    if not (is_marked := is_backup(path)) and not zipfile.is_zipfile(path):
        raise foreign
    with refusing_damage(path):
        archive = zipfile.ZipFile(path)
    with archive:
        if not is_marked and MARK not in archive.namelist():
            raise foreign
        with refusing_damage(path):
            manifest = _checked(path, archive)
        yield archive, manifest


def _checked(path: Path, archive: zipfile.ZipFile) -> Manifest:
    entries = archive.infolist()
    # zipfile puts no bound on what the other methods unpack in one step.
    if {each.compress_type for each in entries} - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
        raise ValueError("its compression is unusual")
    is_huge = archive.getinfo(MANIFEST).file_size > _MOST_BYTES_AT_ONCE
    if is_huge or expands_too_far(entries, path.stat().st_size):
        raise ValueError("it would unpack to far more than a backup does")
    with archive.open(MANIFEST) as entry:
        text = entry.read(_MOST_BYTES_AT_ONCE)
    versions = msgspec.json.decode(text, type=_Versions)
    if versions.version > VERSION or versions.schema > schema.VERSION:
        raise BackupError(
            f"A newer Creator made {path}, so nothing was changed. Upgrade Creator to restore it."
        )
    manifest = msgspec.json.decode(text, type=Manifest)
    if manifest.damaged:
        raise BackupError(f"{path} was kept from a damaged database, and cannot be restored.")
    if bad := archive.testzip():
        raise ValueError(f"the checksum of {bad} is wrong")
    listed = {f"tables/{name}" for name in manifest.tables}
    listed |= {f"files/{name}" for name in manifest.files}
    held = {each.filename for each in entries if not each.is_dir()} - {MARK, MANIFEST}
    if odd := listed ^ held:
        raise ValueError(f"{min(odd)} is missing, or does not belong")
    if bool(manifest.schema) != (schema.matches.name in manifest.tables):
        raise ValueError("its tables are missing")
    return manifest
