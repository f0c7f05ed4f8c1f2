"""The user's own formations: the files in the data folder's `formations/`."""

import contextlib
import itertools
import re
from collections import defaultdict
from pathlib import Path

from creator_core._board.formation import Formation
from creator_core._errors import FormationError
from creator_core._formation_files.loading import Found, as_pack
from creator_core._formation_files.reading import format_of, id_of
from creator_core._formation_files.sources import files_in
from creator_core._formation_files.writing import write_formation
from creator_core._storage import data_dir, write_atomically

_LONGEST_ID_BYTES = 200
# A comma would split the id in `creator arena --formations`; the rest is what file systems refuse.
_UNFIT_ID = re.compile(r'[<>:"/\\|?*,]|^[.\s]|^~\$|\s$|^(con|prn|aux|nul|(com|lpt)\d)$', re.I)


def user_folder() -> Path:
    """Where the user's formations are. It may not exist."""
    return data_dir() / "formations"


def by_entry(found: Found) -> dict[Path, list[Formation]]:
    """What was found in the user's folder, by its entry there. A folder or a ZIP is a pack."""
    folder, held = user_folder(), defaultdict[Path, list[Formation]](list)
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
            if format_of(file) != "zip":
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
        if _UNFIT_ID.search(id) or not id.isprintable() or len(id.encode()) > _LONGEST_ID_BYTES:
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
        self.bin.mkdir(parents=True, exist_ok=True)
        numbered = (self.bin / str(number) / file.name for number in itertools.count(2))
        kept = next(p for p in itertools.chain([self.bin / file.name], numbered) if not p.exists())
        kept.parent.mkdir(exist_ok=True)
        file.rename(kept)
        with contextlib.suppress(ValueError):  # A folder or a ZIP claims no id.
            self._files[id_of(file).casefold()].remove(file)
        return kept

    def discard_pack(self, name: str) -> list[Path]:
        """Move all of a pack's files to the bin, and return their new paths."""
        entries = by_entry(Found(self.folder)) if self.folder.is_dir() else {}
        return [self.discard(entry) for entry, held in entries.items() if held[0].pack == name]
