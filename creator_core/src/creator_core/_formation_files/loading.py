"""Reading formations from a file, a folder or a ZIP."""

import os
import unicodedata
import warnings
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path, PurePath

import attrs

from creator_core._board.formation import Formation
from creator_core._errors import FormationError, FormationWarning
from creator_core._formation_files import sources
from creator_core._formation_files.picture import PHOTO_FORMATS, NotAGridError
from creator_core._formation_files.reading import (
    EXTENSIONS,
    FORMATS,
    format_of,
    id_from,
    id_of,
    is_picture,
    read_formation,
)

_MAX_PIXELS_TOGETHER = 200_000_000


def load_formations(path: str | os.PathLike[str]) -> list[Formation]:
    """The formations in a file, a folder or a ZIP. Each takes its id from its file's name.

    A bad file raises `FormationError`; in a folder or a ZIP it gives a `FormationWarning` instead.
    """
    found = Found(Path(path))
    found.warn()
    return found.formations


def as_pack(formations: Sequence[Formation], path: Path) -> list[Formation]:
    """What a folder or a ZIP holds, as one pack: the one that all name, or else the path's."""
    if len({each.pack for each in formations}) == 1 and formations[0].pack:
        return list(formations)
    name = path.stem if format_of(path) == "zip" else path.resolve().name
    name = "".join(filter(str.isprintable, unicodedata.normalize("NFC", name))).strip()
    return [attrs.evolve(each, pack=name) for each in formations]


@attrs.frozen
class _Member:
    origin: str
    """How a message names it."""
    name: PurePath
    read: Callable[[], bytes]
    file: Path
    """What is on the disk: itself, or its ZIP."""


class Found:
    """All that could be read from a path, and a sentence about each file that could not."""

    def __init__(self, path: Path, content: bytes | None = None, *, new_ids: bool = False) -> None:
        """With `content`, the path is only its name.

        With `new_ids`, a file whose id is taken in another folder is named after its own as well.
        """
        self.formations: list[Formation] = []
        self.problems: list[str] = []
        self.passed_over: list[str] = []
        """A sentence about each picture that is not a grid."""
        self.origins: dict[str, str] = {}
        """The file that each id came from, as a message names it."""
        self.files: dict[str, Path] = {}
        """The file on the disk that holds each id."""
        self.is_single_file = False
        self._pixels, self._new_ids = 0, new_ids
        self._folders: dict[str, PurePath] = {}
        # Path.is_dir raises for an unreadable parent.
        if content is None and os.path.isdir(path):  # noqa: PTH112
            self._read_members(self._members_of_folder(path))
        elif format_of(path) == "zip":
            self._read_members(_members_of_zip(path, content))
        else:
            self.is_single_file = True
            try:
                self._keep(_whole_file(path, content))
            except FormationError as error:
                raise FormationError(f"{path}: {error}") from error

    def warn(self) -> None:
        """Give each problem as a `FormationWarning`."""
        for problem in self.problems:
            warnings.warn(problem, FormationWarning, stacklevel=3)

    def _members_of_folder(self, folder: Path) -> Iterable[_Member]:
        def unreadable(error: OSError) -> None:
            self.problems.append(f"{error.filename}: it cannot be read: {error.strerror}")

        for file in sorted(sources.files_in(folder, unreadable), key=is_picture):
            if not os.path.isfile(file):  # noqa: PTH113
                self.problems.append(f"{file}: this is a broken link, or not an ordinary file")
            elif format_of(file) != "zip":
                yield _whole_file(file)
            else:
                try:
                    yield from _members_of_zip(file)
                except FormationError as error:
                    self.problems.append(str(error))

    def _read_members(self, members: Iterable[_Member]) -> None:
        """Pictures come last, since one that is named like a text file only illustrates it."""
        texts = set()
        for member in members:
            name = id_of(member.name).casefold()
            try:
                if not is_picture(member.name):
                    texts.add(name)
                    if format_of(member.name) not in (*FORMATS, ""):
                        raise FormationError(f"a formation's file ends in {EXTENSIONS}")
                elif name in texts:
                    continue
                self._keep(member)
            except NotAGridError as error:
                self.passed_over.append(f"{member.origin}: passed over: {error}")
            except FormationError as error:
                self.problems.append(f"{member.origin}: {error}")

    def _keep(self, member: _Member) -> None:
        if format_of(member.name) in PHOTO_FORMATS:
            raise NotAGridError("a JPEG blurs its squares; draw the picture as a PNG")
        formation = read_formation(member.name, member.read(), self._count_pixels)
        folder = member.name.parent
        if self._new_ids and self._folders.setdefault(formation.id, folder) != folder:
            formation = attrs.evolve(formation, id=id_from(f"{folder.name} {formation.id}"))
        if first := self.origins.get(formation.id):
            raise FormationError(f"the id {formation.id!r} is taken by {first}; rename one of them")
        self.origins[formation.id], self.files[formation.id] = member.origin, member.file
        self.formations.append(formation)

    def _count_pixels(self, count: int) -> None:
        self._pixels += count
        if self._pixels > _MAX_PIXELS_TOGETHER:
            raise FormationError("the pictures are over 200 megapixels together; save them smaller")


def _whole_file(file: Path, content: bytes | None = None) -> _Member:
    read = partial(sources.read_file, file) if content is None else lambda: content
    return _Member(str(file), file, read, file)


def _members_of_zip(file: Path, content: bytes | None = None) -> Iterable[_Member]:
    with sources.open_zip(file, content) as archive:
        for path, entry in sources.entries_in(archive):
            shown = str(path) if str(path).isprintable() else ascii(str(path))
            read = partial(sources.read_entry, archive, entry)
            yield _Member(f"{file}/{shown}", path, read, file)
