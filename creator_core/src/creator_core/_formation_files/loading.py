"""Reading formations from a file, a folder or a ZIP."""

import os
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path, PurePath

from creator_core._board.formation import Formation
from creator_core._errors import FormationError, FormationWarning
from creator_core._formation_files import sources
from creator_core._formation_files.reading import FORMATS, format_of, read_formation


def load_formations(path: str | os.PathLike[str]) -> list[Formation]:
    """The formations in a file, a folder or a ZIP. Each takes its id from its file's name.

    A bad file raises `FormationError`; in a folder or a ZIP it gives a `FormationWarning` instead.
    """
    pack = Pack(Path(path))
    for problem in pack.problems:
        warnings.warn(problem, FormationWarning, stacklevel=2)
    return pack.formations


class Pack:
    """All that could be read from a path, and a sentence about each file that could not."""

    def __init__(self, path: Path) -> None:
        self.formations: list[Formation] = []
        self.problems: list[str] = []
        self.origins: dict[str, str] = {}
        """The file that each id came from."""
        self.is_single_file = False
        if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises for an unreadable parent)
            self._read_folder(path)
        elif format_of(path) == "zip":
            self._read_zip(path)
        else:
            self.is_single_file = True
            try:
                self._keep(str(path), read_formation(path, sources.read_file(path)))
            except FormationError as error:
                raise FormationError(f"{path}: {error}") from error

    def _read_folder(self, folder: Path) -> None:
        def unreadable(error: OSError) -> None:
            self.problems.append(f"{error.filename}: it cannot be read: {error.strerror}")

        for file in sources.files_in(folder, unreadable):
            if not os.path.isfile(file):  # noqa: PTH113
                self.problems.append(f"{file}: this is a broken link, or not an ordinary file")
            elif format_of(file) != "zip":
                self._read_member(str(file), file, partial(sources.read_file, file))
            else:
                try:
                    self._read_zip(file)
                except FormationError as error:
                    self.problems.append(str(error))

    def _read_zip(self, file: Path) -> None:
        with sources.open_zip(file) as archive:
            for path, entry in sources.entries_in(archive):
                shown = str(path) if str(path).isprintable() else ascii(str(path))
                read = partial(sources.read_entry, archive, entry)
                self._read_member(f"{file}/{shown}", path, read)

    def _read_member(self, origin: str, file: PurePath, read: Callable[[], bytes]) -> None:
        try:
            if format_of(file) not in (*FORMATS, ""):
                raise FormationError(f"a formation's file ends in .{', .'.join(FORMATS)}")
            self._keep(origin, read_formation(file, read()))
        except FormationError as error:
            self.problems.append(f"{origin}: {error}")

    def _keep(self, origin: str, formation: Formation) -> None:
        if first := self.origins.get(formation.id):
            raise FormationError(f"the id {formation.id!r} is taken by {first}; rename one of them")
        self.origins[formation.id] = origin
        self.formations.append(formation)
