"""What a player picks, drops or pastes."""

import re
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import cast
from urllib.parse import unquote

import pygame

import creator_core as cc
from creator_core import tr
from creator_core.frontend import MAX_RECORD_BYTES, record_formats
from creator_frontend_pygame.desktop import Desktop
from creator_frontend_pygame.file_chooser import FileChooser
from creator_frontend_pygame.formations.exporting import FORMATS
from creator_frontend_pygame.formations.preview import ImportPreview
from creator_frontend_pygame.ui import clipboard
from creator_frontend_pygame.ui.screen import Button

_SUFFIXES = [f".{each}" for each in (*FORMATS, "rle", "zip", "png", "gif", "bmp")]
# A link in a message may be followed by the sentence's punctuation; its own end is a digit.
_LINK = re.compile(r"""https?://[^\s<>"]*[^\s<>".,;:!?)']""", re.IGNORECASE)
_FILE_ADDRESS = re.compile(r"^file://(.+?)\r?$", re.MULTILINE)


def receive(desktop: Desktop, paths: Sequence[Path], text: str = "", *, opens: bool = True) -> None:
    """Preview the formations and matches in files and text; or, with `opens`, play one record."""
    # Some file managers hand over a dropped or copied file as its address.
    if addresses := _FILE_ADDRESS.findall(text):
        paths, text = [*paths, *(Path(unquote(each).replace("\0", "")) for each in addresses)], ""
    formats = record_formats(desktop.registry)
    found = [_in_path(path, formats) for path in paths] + _in_text(text, formats, desktop.language)
    formations = [each for part in found for each in part.formations.values()]
    problems = [problem for part in found for problem in part.problems]
    records = _records(found)
    if opens and not formations and len(paths) == 1 and _is_record(paths[0]):
        desktop.open_record(paths[0])
    elif formations or records or len(problems) > 1:
        notes = [note for part in found for note in part.notes]
        desktop.open_dialog(ImportPreview(desktop, found, problems, notes, records))
    elif problems:
        raise cc.FormationError(problems[0])


def receive_drop(desktop: Desktop, events: Sequence[pygame.event.Event]) -> None:
    """Files that are dropped together come as an event each, and make one preview."""
    paths = [Path(event.file) for event in events if event.type == pygame.DROPFILE]
    lines = [event.text for event in events if event.type == pygame.DROPTEXT]
    if paths or lines:
        receive(desktop, paths, "\n".join(lines))
    elif any(event.type == pygame.DROPCOMPLETE for event in events):
        # SDL withholds a link that is dragged as an address.
        raise cc.CreatorError(
            tr(
                "That cannot be dropped here. If it is a share link, copy it and paste it in "
                "Import."
            )
        )


def paste(desktop: Desktop) -> None:
    """Preview what is on the clipboard."""
    text = clipboard.pasted_text()
    if not text.strip():
        raise cc.CreatorError(tr("There is nothing to paste. Copy a share link first."))
    receive(desktop, [], text)


def _records(found: Sequence[cc.FormationImport]) -> dict[str, bytes]:
    """Files of one name, from different folders, are told apart by their place in the drop."""
    records: dict[str, bytes] = {}
    for number, part in enumerate(found, 1):
        for origin, record in part.records.items():
            records[f"{number}/{origin}" if origin in records else origin] = record
    return records


def _in_path(path: Path, formats: Collection[str]) -> cc.FormationImport:
    """Each file is named without the folders above it, to leave room for the reason."""
    found = cc.FormationImport.of_path(path, formats, name=path.name)
    (found.notes if found.is_personal else found.problems).extend(found.passed_over)
    return found


def _in_text(
    text: str, formats: Collection[str], language: cc.Language
) -> list[cc.FormationImport]:
    """Its links; or else the text is itself a drawing."""
    if links := _LINK.findall(text):
        return [cc.FormationImport.of_link(link) for link in links]
    if not text.strip():
        return []
    name = language.word(tr("Pasted drawing"))  # It is the player's own text from here on.
    found = cc.FormationImport.of_content(name, text.encode(errors="replace"), formats)
    if found.formations or found.records:
        return [found]
    reason = cast(cc.Message, found.problems[0]).values["reason"]
    return [
        cc.FormationImport(
            problems=[tr("That text is no share link, and no drawing: {reason}", reason=reason)]
        )
    ]


def _is_record(path: Path) -> bool:
    """Whether it is meant as one, so that a damaged record is refused as a record."""
    try:
        with path.open("rb") as file:
            content = file.read(MAX_RECORD_BYTES)
        # Without the zero bytes, UTF-16 spells this as UTF-8 does. A ZIP may be uncompressed.
        return b'"creator-match"' in content.replace(b"\0", b"") and not content.startswith(b"PK")
    except OSError:
        return False


class ImportChooser(FileChooser):
    """Picks a file, a ZIP or a whole folder, or takes a link."""

    prompt = tr("Type a name or a path, or paste a link")

    def __init__(self, desktop: Desktop) -> None:
        super().__init__(desktop, tr("Import formations or matches"), self._receive, _SUFFIXES)

    def other_ways(self) -> list[Button]:
        """The clipboard, and the folder that is open."""
        return [
            Button(tr("Paste a share link"), lambda: self.attempt(lambda: paste(self.desktop))),
            Button(
                tr("This whole folder"), lambda: self.attempt(lambda: self._receive(self.folder))
            ),
        ]

    def confirm(self) -> None:
        """A link in the field is no path."""
        if _LINK.search(self.field.text):
            self.attempt(lambda: receive(self.desktop, [], self.field.text))
        else:
            super().confirm()

    def _receive(self, path: Path) -> None:
        receive(self.desktop, [path], opens=False)
