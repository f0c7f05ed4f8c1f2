"""From one file's bytes to a formation."""

import codecs
import re
import unicodedata
from pathlib import PurePath

from creator_core._board.formation import Formation
from creator_core._errors import FormationError
from creator_core._formation_files.json_grid import read_json
from creator_core._formation_files.marks import Drawing
from creator_core._formation_files.spreadsheet import is_table, read_spreadsheet
from creator_core._formation_files.text_art import read_text_art

MAX_FILE_BYTES = 1_000_000
FORMATS = ("json", "txt", "csv", "tsv", "cells")

_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
_JSON_START = re.compile(r'\s*(\{\s*"|\[\s*["\[])')


def format_of(file: PurePath) -> str:
    """A file's extension, in lower case and without the dot."""
    return file.suffix[1:].lower()


def id_of(file: PurePath) -> str:
    """A file's name without its extension. Macs store accents apart; ids have them composed."""
    return unicodedata.normalize("NFC", file.stem).strip()


def read_formation(file: PurePath, content: bytes) -> Formation:
    """The formation in `content`. The caller adds the file's name to any `FormationError`."""
    if len(content) > MAX_FILE_BYTES:
        raise FormationError("the file is over 1 MB")
    id = id_of(file)
    if not id or _CONTROL.search(id):
        raise FormationError("the file's name cannot be an id; rename it")
    drawing = _drawing(format_of(file), _decode(content))
    name, category = _one_line(drawing.name), _one_line(drawing.category)
    return Formation.from_grid(id, name or id, drawing.grid, category)


def _decode(content: bytes) -> str:
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-32" if content.startswith(codecs.BOM_UTF32_LE) else "utf-16"]
    elif b"\0" in content:
        big_endian = content[::2].count(0) > content[1::2].count(0)
        encodings = ["utf-16-be" if big_endian else "utf-16-le"]
    else:
        encodings = ["utf-8", "cp1252"]
    for encoding in encodings:
        try:
            text = content.decode(encoding).lstrip("\ufeff").removesuffix("\x1a")
        except UnicodeDecodeError:
            continue
        if not _CONTROL.search(text):
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise FormationError("this is not a text file; save it as plain text, CSV or JSON, in UTF-8")


def _drawing(format: str, text: str) -> Drawing:
    if not text.strip():
        raise FormationError("the file is empty, so it has no cells")
    if text.startswith("{\\rtf"):
        raise FormationError("this is rich text; save it as plain text")
    if format == "json" or _JSON_START.match(text):
        return read_json(text)
    if format in ("csv", "tsv") or is_table(text):
        return read_spreadsheet(text)
    return read_text_art(text)


def _one_line(text: str) -> str:
    # Names are printed, and a terminal would obey a control character.
    if _CONTROL.search(text):
        raise FormationError(f"{text!r:.40} holds a control character")
    return re.sub(r"[\t\r\n]+", " ", text).strip()
