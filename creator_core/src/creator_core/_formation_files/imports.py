"""What a player brings: a path, a link, or a file's content."""

from collections.abc import Collection
from pathlib import Path, PurePosixPath
from typing import Self

import attrs

from creator_core._board.formation import Formation
from creator_core._errors import FormationError
from creator_core._formation_files.links import read_link
from creator_core._formation_files.loading import Found, as_pack
from creator_core._formation_files.marks import about
from creator_core._formation_files.reading import EXTENSIONS
from creator_core._message import tr


@attrs.frozen
class FormationImport:
    """The formations that could be read, and a sentence for each file that could not."""

    formations: dict[str, Formation] = attrs.Factory(dict)
    """By the file or link that each came from. Those of a folder or a ZIP are one pack."""
    problems: list[str] = attrs.Factory(list)
    passed_over: list[str] = attrs.Factory(list)
    """A sentence for each of a pack's files that is left out and is no fault, such as a cover."""
    notes: list[str] = attrs.Factory(list)
    """A sentence for each file that was read, but not quite as it was saved."""
    records: dict[str, bytes] = attrs.Factory(dict)
    """The match records, by the file that each came from, for `bring_matches`."""
    is_personal: bool = False
    """Whether it is a player's download of their data. Its formations keep the packs they had."""
    has_whole_packs: bool = False
    """Whether it is a folder or a ZIP. A lone file may name a pack too, as one of its members."""

    @classmethod
    def of_path(
        cls, path: str | Path, record_formats: Collection[str] = (), *, name: str = ""
    ) -> Self:
        """A file, a folder or a ZIP on this computer. `record_formats` are the installed games'.

        Messages call it `name`, or else by its path.
        """
        return cls._of(Path(path), None, record_formats, name)

    @classmethod
    def of_content(cls, name: str, content: bytes, record_formats: Collection[str] = ()) -> Self:
        """A file or a ZIP that was sent. Its name gives its format, and is never opened."""
        return cls._of(Path(PurePosixPath(name.replace("\\", "/")).name), content, record_formats)

    @classmethod
    def of_link(cls, link: str) -> Self:
        """A share link from the editor. Nothing is fetched."""
        try:
            return cls({link: read_link(link).cleaned()})
        except FormationError as error:
            return cls(problems=[about(link[:200], error)])

    @classmethod
    def _of(
        cls, path: Path, content: bytes | None, record_formats: Collection[str], name: str = ""
    ) -> Self:
        try:
            found = Found(path, content, new_ids=True, record_formats=record_formats, name=name)
        except FormationError as error:
            return cls(problems=[str(error)])
        if not (found.formations or found.problems or found.records):
            lack = tr("it has no formation files ({extensions})", extensions=EXTENSIONS)
            if found.is_personal:
                lack = tr("it has no match or formation")
            found.problems.append(about(name or path, lack))
        is_pack = not (found.is_single_file or found.is_personal)
        read = as_pack(found.formations, path) if is_pack else found.formations
        by_origin = {found.origins[each.id]: each.cleaned() for each in read}
        remarks = found.problems, found.passed_over, found.notes
        return cls(by_origin, *remarks, found.records, found.is_personal, not found.is_single_file)
