"""Reading formations from a file, a folder or a ZIP."""

import io
import os
import unicodedata
import warnings
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial
from pathlib import Path, PurePath

import attrs

from creator_core._board.formation import Formation
from creator_core._errors import FormationError, FormationWarning
from creator_core._formation_files import players_data, sources
from creator_core._formation_files.marks import about
from creator_core._formation_files.picture import PHOTO_FORMATS
from creator_core._formation_files.pixels import NotAGridError
from creator_core._formation_files.reading import (
    TEXT_FORMATS,
    format_of,
    id_from,
    id_of,
    is_picture,
    most_bytes,
    read_formation,
)
from creator_core._formation_files.zip_names import exact_name
from creator_core._message import tr
from creator_core._text import is_printable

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
    name = "".join(filter(is_printable, unicodedata.normalize("NFC", name))).strip()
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

    def __init__(
        self,
        path: Path,
        content: bytes | None = None,
        *,
        new_ids: bool = False,
        record_formats: Collection[str] = (),
        name: str = "",
    ) -> None:
        """With `content`, the path is only its name. Messages call it `name`, if given.

        With `new_ids`, a file whose id is taken in another folder is named after its own as well.
        """
        self.formations: list[Formation] = []
        self.problems: list[str] = []
        self.passed_over: list[str] = []
        """A sentence about each file that is left out and is no fault."""
        self.notes: list[str] = []
        self.origins: dict[str, str] = {}
        """The file that each id came from, as a message names it."""
        self.files: dict[str, Path] = {}
        """The file on the disk that holds each id."""
        self.records: dict[str, bytes] = {}
        """With `new_ids`, the match records, by origin."""
        self.is_single_file = self.is_personal = False
        self._pixels, self._new_ids = 0, new_ids
        self._record_formats, self._path, self._name = record_formats, path, Path(name or path)
        self._folders: dict[str, PurePath] = {}
        # Path.is_dir raises for an unreadable parent.
        if content is None and os.path.isdir(path):  # noqa: PTH112
            self._read_members(self._members_of_folder(path))
        elif format_of(path) == "zip":
            self._read_members(self._members_of_zip(path, content))
        else:
            self.is_single_file = True
            try:
                self._keep(self._whole_file(path, content))
            except FormationError as error:
                raise FormationError(about(self._name, error)) from error

    def warn(self) -> None:
        """Give each problem as a `FormationWarning`."""
        for problem in self.problems:
            warnings.warn(problem, FormationWarning, stacklevel=3)

    def _origin(self, file: str | Path) -> str:
        return str(self._name / Path(file).relative_to(self._path))

    def _whole_file(self, file: Path, content: bytes | None = None) -> _Member:
        read = partial(sources.read_file, file) if content is None else lambda: content
        return _Member(self._origin(file), file, read, file)

    def _members_of_folder(self, folder: Path) -> Iterable[_Member]:
        def unreadable(error: OSError) -> None:
            self.problems.append(about(self._origin(error.filename), sources.unreadable(error)))

        for file in sorted(sources.files_in(folder, unreadable), key=is_picture):
            origin = self._origin(file)
            if os.path.isdir(file):  # noqa: PTH112
                self._pass_over(origin, tr("a link to a folder is not followed"))
            elif reason := sources.why_passed_over(file):
                self._pass_over(origin, reason)
            elif not os.path.isfile(file):  # noqa: PTH113
                self.problems.append(
                    about(origin, tr("this is a broken link, or not an ordinary file"))
                )
            elif format_of(file) != "zip":
                yield self._whole_file(file)
            else:
                try:
                    yield from self._members_of_zip(file)
                except FormationError as error:
                    self.problems.append(str(error))

    def _members_of_zip(self, file: Path, content: bytes | None = None) -> Iterable[_Member]:
        name = self._origin(file)
        with sources.open_zip(name, file if content is None else io.BytesIO(content)) as archive:
            entries = sources.entries_in(archive)
            if any(exact_name(entry) is None for _, entry in entries):
                note = tr(
                    "it does not say which alphabet its names are in. If they read wrongly, "
                    "unpack it and add the files"
                )
                self.notes.append(about(name, note))
            for path, entry in entries:
                origin = f"{name}/{path if is_printable(str(path)) else ascii(str(path))}"
                if reason := sources.why_passed_over(path):
                    self._pass_over(origin, reason)
                else:
                    read = partial(sources.read_entry, archive, path, entry)
                    yield _Member(origin, path, read, file)

    def _read_members(self, members: Iterable[_Member]) -> None:
        """Pictures come last, since one that is named like a text file only illustrates it."""
        texts: dict[tuple[PurePath | None, str], str] = {}
        for member in members:
            # In another folder it may be another pupil's, and can be given an id of its own.
            place = member.name.parent if self._new_ids else None, id_of(member.name).casefold()
            try:
                if format_of(member.name) in (*TEXT_FORMATS, ""):
                    texts[place] = member.name.name
                elif not is_picture(member.name):
                    raise FormationError(sources.WRONG_ENDING)
                elif place in texts:
                    raise NotAGridError(
                        tr("it is taken for a picture of {file}", file=texts[place])
                    )
                self._keep(member)
            except NotAGridError as error:
                self._pass_over(member.origin, str(error))
            except FormationError as error:
                self.problems.append(about(member.origin, error))

    def _pass_over(self, origin: str, reason: str) -> None:
        self.passed_over.append(about(origin, tr("passed over: {reason}", reason=reason)))

    def _keep(self, member: _Member) -> None:
        if format_of(member.name) in PHOTO_FORMATS:
            raise NotAGridError(tr("a JPEG blurs its squares; draw the picture as a PNG"))
        notes: list[str] = []
        content = member.read()
        if players_data.is_record(content, self._record_formats):
            self.records[member.origin] = content
            return
        try:
            formation = read_formation(member.name, content, self._count_pixels, notes.extend)
        except FormationError:
            if format := players_data.other_format(member.name, content):
                self._keep_other(member, format, content)
                return
            if players_data.begins_as_a_record(content) and len(content) <= most_bytes(member.name):
                raise FormationError(tr("this match record is damaged or cut short")) from None
            raise
        folder = member.name.parent
        if self._new_ids and self._folders.setdefault(formation.id, folder) != folder:
            formation = attrs.evolve(formation, id=id_from(f"{folder.name} {formation.id}"))
        if first := self.origins.get(formation.id):
            raise FormationError(
                tr(
                    "the id {id} is taken by {other_file}; rename one of them",
                    id=repr(formation.id),
                    other_file=first,
                )
            )
        self.origins[formation.id], self.files[formation.id] = member.origin, member.file
        self.formations.append(formation)
        self.notes += [about(member.origin, note) for note in notes]

    def _keep_other(self, member: _Member, format: str, content: bytes) -> None:
        self.is_personal |= format == players_data.SUMMARY
        if reason := players_data.PASSED_OVER.get(format):
            raise NotAGridError(reason)
        if not self._new_ids:
            raise FormationError(tr("this is a saved match, not a formation"))
        self.records[member.origin] = content

    def _count_pixels(self, count: int) -> None:
        self._pixels += count
        if self._pixels > _MAX_PIXELS_TOGETHER:
            raise FormationError(
                tr("the pictures are over 200 megapixels together; save them smaller")
            )
