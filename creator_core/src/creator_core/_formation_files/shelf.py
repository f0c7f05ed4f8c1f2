"""The user's own formations: the files in the data folder's `formations/`."""

import contextlib
import itertools
import os
import re
from collections import defaultdict
from pathlib import Path

from creator_core._board.formation import Formation
from creator_core._errors import FormationError
from creator_core._formation_files.loading import Found, as_pack
from creator_core._formation_files.picture import PHOTO_FORMATS
from creator_core._formation_files.reading import DEVICE_NAME, format_of, id_from, id_of
from creator_core._formation_files.sources import files_in, why_passed_over
from creator_core._formation_files.writing import write_formation
from creator_core._storage import data_dir, write_atomically
from creator_core._text import is_printable

_LONGEST_ID_BYTES = 200
# A comma would split the id in `creator arena --formations`; the rest is what file systems refuse.
_UNFIT_ID = re.compile(r'[<>:"/\\|?*,]|^[.\s]|^~\$|\s$')


def user_folder() -> Path:
    """Where the user's formations are. It may not exist."""
    return data_dir() / "formations"


def read_shelf(folder: Path, *, warn: bool) -> list[Formation]:
    """The user's formations. With `warn`, each bad file gives a `FormationWarning`."""
    if not folder.is_dir():
        return []
    found = Found(folder)
    if warn:
        found.warn()
    return [formation for held in _by_entry(found, folder).values() for formation in held]


class ShelfWatch:
    """Notices when a file is added, replaced or taken away, without reading any."""

    def __init__(self) -> None:
        self._folder = user_folder()
        self._stamp: set[tuple[str, int]] | None = None

    def news(self) -> list[Formation] | None:
        """All the formations, unless nothing has changed since the last call."""
        stamp = set()
        with contextlib.suppress(OSError):
            for folder, _, _ in os.walk(self._folder):
                with os.scandir(folder) as entries:
                    stamp |= {(entry.name, entry.inode()) for entry in entries}
                # A file system may give a new file the number of one that has just gone.
                stamp.add((folder, Path(folder).stat().st_mtime_ns))
        is_same, self._stamp = stamp == self._stamp, stamp
        return None if is_same else read_shelf(self._folder, warn=False)


def _by_entry(found: Found, folder: Path) -> dict[Path, list[Formation]]:
    """What was found in the user's folder, by its entry there. A folder or a ZIP is a pack."""
    held = defaultdict[Path, list[Formation]](list)
    for formation in found.formations:
        held[folder / found.files[formation.id].relative_to(folder).parts[0]].append(formation)
    return {
        entry: as_pack(each, entry) if format_of(entry) == "zip" or entry.is_dir() else each
        for entry, each in held.items()
    }


class Shelf:
    """The folder's files by id, whether or not they can be read."""

    def __init__(self) -> None:
        self.folder = user_folder()
        self.bin = data_dir() / "removed-formations"
        # Folded, since `Kite.json` and `kite.json` are one file on Windows and macOS.
        self._files: defaultdict[str, list[Path]] = defaultdict(list)
        for file in files_in(self.folder):
            is_passed_over = why_passed_over(file) or os.path.isdir(file)  # noqa: PTH112
            if not is_passed_over and format_of(file) not in ("zip", *PHOTO_FORMATS):
                self._files[id_of(file).casefold()].append(file)

    def files(self, id: str) -> list[Path]:
        """The files that claim `id`, in any letter case."""
        return list(self._files[id.casefold()])

    def ids(self) -> list[str]:
        """Every id that a file claims."""
        return [id_of(file) for files in self._files.values() for file in files]

    def store(self, formation: Formation) -> None:
        """Write a formation, keeping a copy in the bin of any file that it replaces."""
        id = formation.id
        is_unfit = _UNFIT_ID.search(id) or DEVICE_NAME.fullmatch(id)
        if is_unfit or not is_printable(id) or len(id.encode()) > _LONGEST_ID_BYTES:
            raise FormationError(f"{id!r} cannot be an id; use letters, digits, - and _, with --id")
        target = self.folder / f"{id}.json"
        moved = {file: self.discard(file) for file in self.files(id)}
        try:
            write_atomically(target, write_formation(formation, "json"))
        except OSError:
            for file, kept in moved.items():
                kept.rename(file)
            raise
        self._files[id.casefold()] = [target]

    def discard(self, file: Path) -> Path:
        """Move a file to the bin, since it may be the only copy, and return its new path."""
        kept = file.rename(self._place_in_bin(file.name))
        with contextlib.suppress(ValueError):  # A folder or a ZIP claims no id.
            self._files[id_of(file).casefold()].remove(file)
        return kept

    def discard_pack(self, name: str) -> list[Path]:
        """Move all of a pack's files to the bin, and return their new paths."""
        entries = _by_entry(Found(self.folder), self.folder) if self.folder.is_dir() else {}
        return [self.discard(entry) for entry, held in entries.items() if held[0].pack == name]

    def keep_in_bin(self, formation: Formation) -> Path:
        """Write to the bin one that has no file, and return its path."""
        kept = self._place_in_bin(f"{id_from(formation.id)}.json")
        write_atomically(kept, write_formation(formation, "json"))
        return kept

    def _place_in_bin(self, name: str) -> Path:
        numbered = (self.bin / str(number) / name for number in itertools.count(2))
        place = next(p for p in itertools.chain([self.bin / name], numbered) if not p.exists())
        place.parent.mkdir(parents=True, exist_ok=True)
        return place
