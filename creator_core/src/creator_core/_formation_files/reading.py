"""From one file's bytes to a formation."""

import itertools
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from pathlib import PurePath

from creator_core._board.formation import Formation
from creator_core._errors import FormationError
from creator_core._formation_files.json_grid import HEADER, read_json
from creator_core._formation_files.life_rle import is_rle, read_rle
from creator_core._formation_files.marks import Drawing, trimmed
from creator_core._formation_files.picture import PHOTO_FORMATS, PICTURE_FORMATS, read_picture
from creator_core._formation_files.pixels import NotAGridError
from creator_core._formation_files.spreadsheet import is_table, read_spreadsheet
from creator_core._formation_files.text_art import read_text_art
from creator_core._message import tr
from creator_core._text import decode_text

FORMATS = ("json", "txt", "csv", "tsv", "cells")
"""Those that are written as well as read."""
TEXT_FORMATS = (*FORMATS, "rle")
EXTENSIONS = ", ".join(f".{each}" for each in (*TEXT_FORMATS, *PICTURE_FORMATS))
MEGABYTE = 1_000_000
DEVICE_NAME = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)
"""No file can have such a name on Windows."""
_LONGEST_MADE_ID = 40

_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
_JSON_START = re.compile(r'\s*(\{\s*"|\[\s*["\[])')
_NOT_TEXT = tr("this is not a text file; save it as plain text, CSV or JSON, in UTF-8, or as a PNG")
_END_OF_FILE_IN_DOS = b"\x1a"
# Python's csv module ends a line with two returns and a feed on Windows.
_LINE_END = re.compile(r"\r\r?\n|\r")
# A chat or a forum keeps a drawing's columns between these.
_FENCED = re.compile(r"\s*```\w*[ \t]*\n(.*\n)```\s*", re.DOTALL)
_POINT = re.compile(r"\s*(-?[1-9]?\d)[ \t,;]+(-?[1-9]?\d)\s*")


def format_of(file: PurePath) -> str:
    """A file's extension, in lower case and without the dot."""
    return file.suffix[1:].lower()


def id_of(file: PurePath) -> str:
    """A file's name without its extension. Macs store accents apart; ids have them composed."""
    return unicodedata.normalize("NFC", file.stem).strip()


def id_from(name: str) -> str:
    """An id that is fit for a file's name on any system."""
    id = "_".join(re.findall(r"[^\W_]+", name)).lower()[:_LONGEST_MADE_ID] or "formation"
    return f"{id}_" if DEVICE_NAME.fullmatch(id) else id


def numbered_ids(id: str) -> Iterator[str]:
    """The id, and then those that stand in for it while it is taken."""
    return itertools.chain([id], (f"{id}_{number}" for number in itertools.count(2)))


def is_picture(file: PurePath) -> bool:
    """Whether the file's name says that it is a picture."""
    return format_of(file) in (*PICTURE_FORMATS, *PHOTO_FORMATS)


def most_bytes(file: PurePath) -> int:
    """How large the file may be. A BMP is not compressed."""
    return (16 if is_picture(file) else 1) * MEGABYTE


def read_formation(
    file: PurePath,
    content: bytes,
    count_pixels: Callable[[int], None] = lambda _: None,
    take_notes: Callable[[Sequence[str]], None] = lambda _: None,
) -> Formation:
    """The formation in `content`. The caller adds the file's name to any `FormationError`.

    `count_pixels` is told a picture's size before it is decoded, and may refuse it.
    `take_notes` is told what had to be changed.
    """
    if len(content) > most_bytes(file):
        raise FormationError(tr("the file is over {limit} MB", limit=most_bytes(file) // MEGABYTE))
    id = id_of(file)
    if not id or _CONTROL.search(id):
        raise FormationError(tr("the file's name cannot be an id; rename it"))
    if is_picture(file):
        drawing = read_picture(content, count_pixels)
        try:
            formation = formation_of(id, drawing)
        except FormationError as error:
            raise NotAGridError(str(error)) from error
        take_notes(drawing.notes)
        return formation
    if content.startswith(HEADER.encode()) and content.isascii():
        drawing = read_json(content.decode())  # Creator's own files are read at every start.
    else:
        drawing = _drawing(format_of(file), _text(content))
    return formation_of(id, drawing)


def formation_of(id: str, drawing: Drawing) -> Formation:
    """A drawing, checked against the board."""
    name, category, pack = map(one_line, (drawing.name, drawing.category, drawing.pack))
    return Formation(id, name or id, drawing.grid, category, pack=pack)


def one_line(text: str) -> str:
    """A name that is safe to print: a terminal would obey a control character."""
    if _CONTROL.search(text):
        raise FormationError(tr("{text} holds a control character", text=f"{text!r:.40}"))
    return re.sub(r"[\t\r\n]+", " ", text).strip()


def _text(content: bytes) -> str:
    try:
        text = decode_text(content.removesuffix(_END_OF_FILE_IN_DOS))
    except ValueError as error:
        raise FormationError(_NOT_TEXT) from error
    if _CONTROL.search(text):
        raise FormationError(_NOT_TEXT)
    text = _LINE_END.sub("\n", text.lstrip("\ufeff"))
    return fenced[1] if (fenced := _FENCED.fullmatch(text)) else text


def _drawing(format: str, text: str) -> Drawing:
    if not text.strip():
        raise FormationError(tr("the file is empty, so it has no cells"))
    if text.startswith("{\\rtf"):
        raise FormationError(tr("this is rich text; save it as plain text"))
    if format == "json" or _JSON_START.match(text):
        return read_json(text)
    text = trimmed(text)
    if format == "rle" or is_rle(text):
        return read_rle(text)
    if _lists_coordinates(text):
        raise FormationError(tr("this is a list of coordinates; draw the shape in # and . instead"))
    if format in ("csv", "tsv") or is_table(text):
        return read_spreadsheet(text)
    return read_text_art(text)


def _lists_coordinates(text: str) -> bool:
    """Life's 1.05 and 1.06 say so. Otherwise, pairs of only 0 and 1 are a grid two wide."""
    if re.match(r"\s*#Life 1\.0[56]", text, re.IGNORECASE):
        return True
    lines = [line for line in text.split("\n") if re.search(r"^\s*[-\d]", line)]
    points = [point for line in lines if (point := _POINT.fullmatch(line))]
    numbers = (number for point in points for number in point.groups())
    return len(points) == len(lines) and any(len(number) > 1 for number in numbers)
