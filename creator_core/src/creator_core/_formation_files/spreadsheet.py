"""CSV and TSV."""

import csv
import io
import re
from collections.abc import Sequence

from creator_core._errors import FormationError
from creator_core._formation_files.marks import (
    MARKS,
    Drawing,
    Row,
    about,
    has_visible_gap,
    line_place,
    to_grid,
    word_as_mark,
)
from creator_core._formation_files.titles import is_title, labelled_name, without_blank_ends

_EXCEL_HINT = re.compile(r'\s*"?sep=([^\n"])"?[,;\t ]*(?=\n)', re.IGNORECASE)
# The comma is last: beside one of the others, it is a decimal point.
_DELIMITERS = ";\t,"


def is_table(text: str) -> bool:
    """Whether a text file holds a spreadsheet's cells, as Excel's "Unicode Text" does."""
    if _EXCEL_HINT.match(text):
        return True
    lines = [line.rstrip() for line in text.split("\n") if not line.lstrip().startswith("!")]
    rows = [line for line in lines if line and set(line) <= MARKS | set(f'{_DELIMITERS} "')]
    cells = [re.split(f"[{_DELIMITERS}]", row) for row in rows]
    single = all(len(cell.strip(' "')) <= 1 for row in cells for cell in row)
    return single and any(len(row) > 1 for row in cells)


def read_spreadsheet(text: str) -> Drawing:
    """The drawing in `text`, whose lines end in line feeds."""
    if hint := _EXCEL_HINT.match(text):
        delimiter, text = hint[1], "\n" * hint[0].count("\n") + text[hint.end() :]
    else:
        delimiter = _delimiter(text)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        cells = {line_place(reader.line_num): [cell.strip() for cell in row] for row in reader}
    except csv.Error as error:
        raise FormationError(about(line_place(reader.line_num), error)) from error
    rows = without_blank_ends([Row(at, [*map(word_as_mark, row)]) for at, row in cells.items()])
    name = _title(cells[rows[0].place], rows, delimiter) if rows else None
    if name is not None:
        rows = without_blank_ends(rows[1:])
    return Drawing(to_grid(_without_margins(rows) if has_visible_gap(rows) else rows), name or "")


def _delimiter(text: str) -> str:
    """That of the last line with any, since a title may hold any punctuation."""
    for line in reversed(re.sub(r'"[^"]*"', "", text).split("\n")):
        for delimiter in _DELIMITERS:
            if delimiter in line:
                return delimiter
    return ","


def _title(cells: list[str], rows: Sequence[Row], delimiter: str) -> str | None:
    words = [cell for cell in cells if cell]
    if len(words) == 2 and words[0].lower().rstrip(":") in ("name", "title"):
        return words[1]
    text = f"{delimiter} ".join(words)
    if (label := labelled_name(text)) is not None:
        return label
    # Several cells are a row or column headings, unless they are a title typed with a comma.
    full_width = len(cells) == max((len(row.marks) for row in rows[1:]), default=0)
    if len(words) > 1 and (full_width or any(len(word) == 1 for word in rows[0].written)):
        return None
    return text if is_title(text, rows[0], rows[1:]) else None


def _without_margins(rows: Sequence[Row]) -> list[Row]:
    """Where gaps are written out, empty columns beside the grid are just more of the sheet."""
    filled = [column for row in rows for column, mark in enumerate(row.marks) if mark]
    left, right = min(filled), max(filled)
    return [Row(row.place, row.marks[left : right + 1]) for row in rows]
