"""Reads the names in a class list, as people type one and as spreadsheets save one."""

import csv
import io
import re
from typing import NamedTuple

from creator_core import tr, trc
from creator_frontend_web.serving.errors import InvalidError

_WHO = (
    r"((pupil|student|player|child|learner|member|participant|attendee)(s|ren)?"
    r"|(alumn[oa]|estudiante|jugadora?|participante)(e?s|/a)?|छात्रा?|विद्यार्थी|खिलाड़ी)"
)
_HEADINGS = {
    "first": r"(first|given|christian|preferred|fore)(names?)?|vorname|prénom|(पहला|प्रथम)नाम",
    "last": (
        r"(last|family|sur|second)names?|last|nachname|nomdefamille|उपनाम|सरनेम"
        r"|(primer|1er)?apellido(s|paterno|1)?"
    ),
    "second surname": r"(segundo|2do|2º)apellido|apellido(materno|2)",
    "whole": (rf"(full|display)?names?|{_WHO}|nom|nombres?(completo|yapellidos?)?|(पूरा)?नाम"),
}
_HEADING = {
    part: re.compile(rf"({_WHO}(का)?|legal)?({words})((of(the)?|del?(la)?){_WHO})?")
    for part, words in _HEADINGS.items()
}
_TITLE = re.compile(
    r"((class|year|grade|form|group|room|period|totals?)\b.*|.*\b(class|club|roster)( list)?"
    r"|.*:|#(\s.*)?|sep=.?)",
    re.IGNORECASE,
)
_NUMBERING = re.compile(r"(#?\d+\s*[.):-]|\(\d+\)|[-*•·\u2013])\s*")
_BARE_NUMBER = re.compile(r"\d+ ")
# A number, a date, an address, or a class such as 7B.
_NO_NAME = re.compile(r"[\W\d_]*|\S+@\S+\.\w+")
_CLASS = re.compile(r"((class|year|grade|form) ?)?[a-z]{0,2}\d+[ -]?[a-z]{0,2}", re.IGNORECASE)
_SUFFIX = re.compile(r"(jr|sr|ii|iii|iv)\.?", re.IGNORECASE)
_HEADING_WITHIN = 10


class _Row(NamedTuple):
    line: int
    cells: list[str]

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def excerpt(self) -> str:
        return ", ".join(self.filled)[:60]


class LineError(InvalidError):
    """What is wrong with a `line`."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(tr("Line {line}: {cause} Nobody was added.", line=line, cause=cause))
        self.line = line


def names_in(text: str) -> dict[int, str]:
    """By the number of its line, each name, with the first name first."""
    # A word processor curls an apostrophe, and the same list would then make a second O'Hara.
    text = text.replace("\ufeff", "").replace("\u2019", "'")
    unquoted = re.sub(r'"[^"]*"', "", text)
    delimiter = next((each for each in "\t;|" if each in unquoted), ",")
    rows = _rows(text, delimiter)
    heading = next((row for row in rows[:_HEADING_WITHIN] if _parts(row)), None)
    if heading:
        rows = _under(heading, rows)
        if len(heading.cells) == 1 and delimiter == ",":  # A column of "Surname, First".
            rows = [_Row(row.line, [", ".join(row.filled)]) for row in rows]
    rows = [row for row in rows if not _is_title(row)]
    if not rows:
        raise InvalidError(tr("The list has no names. Put one name on each line."))
    columns = _named_columns(heading, rows) if heading else [_only_column(rows)]
    is_numbered = all(_BARE_NUMBER.match(row.at(columns[0])) for row in rows)
    return {row.line: _name(row, columns, is_numbered=is_numbered) for row in rows}


def _rows(text: str, delimiter: str) -> list[_Row]:
    lines = io.StringIO(text, newline=None)
    reader, rows, line = csv.reader(lines, delimiter=delimiter, skipinitialspace=True), [], 1
    try:
        for cells in reader:
            # A cell may have several lines, but so has all that follows a stray quotation mark.
            if reader.line_num > line and (len(cells) == 1 or text.count('"') % 2):
                raise csv.Error
            tidy = [" ".join(cell.split()) for cell in cells]
            # Not a blank line, a rule, or a number that was left empty.
            if any(each.isalnum() for cell in tidy for each in _unnumbered(cell)):
                rows.append(_Row(line, tidy))
            line = reader.line_num + 1
    except csv.Error:
        raise LineError(
            line, tr("A quotation mark is not closed, or the line is too long.")
        ) from None
    return rows


def _parts(row: _Row) -> dict[int, str]:
    """By column, which part of a name a heading announces."""
    words = (re.sub(r"\(.*\)|[\s_:*.'-]", "", cell.casefold()) for cell in row.cells)
    found = {}
    for column, word in enumerate(words):
        if "," in word and _parts(_Row(row.line, word.split(","))):
            found[column] = "whole"
        elif part := next((it for it, form in _HEADING.items() if form.fullmatch(word)), None):
            found[column] = part
    return found


def _is_title(row: _Row) -> bool:
    first, *rest = row.filled
    return all(map(_NO_NAME.fullmatch, rest)) and bool(_TITLE.fullmatch(first))


def _under(heading: _Row, rows: list[_Row]) -> list[_Row]:
    for row in rows[: rows.index(heading)]:
        if len(row.filled) >= len(heading.filled) and not _is_title(row):
            raise LineError(
                row.line,
                tr(
                    "It stands above the heading on line {line}. Delete one of them.",
                    line=heading.line,
                ),
            )
    return [row for row in rows if row.line > heading.line and row.cells != heading.cells]


def _named_columns(heading: _Row, rows: list[_Row]) -> list[int]:
    if wide := next((row for row in rows if any(row.cells[len(heading.cells) :])), None):
        raise LineError(
            wide.line, tr("It has more columns than the heading on line {line}.", line=heading.line)
        )
    parts = {column: it for column, it in _parts(heading).items() if _has_names(column, rows)}
    first, last, second, whole = ([at for at in parts if parts[at] == part] for part in _HEADINGS)
    if first and last:
        columns = [first, last]
    elif whole and (first or last):  # Beside "Surname", a "Name" is the rest of it.
        columns = [first or whole, last or whole]
    else:
        columns = [whole or first or last]
    columns += [second] if second else []
    if any(len(each) != 1 for each in columns):
        raise LineError(
            heading.line, tr("It is not clear which column has the names. Give only that.")
        )
    return [column for [column] in columns]


def _only_column(rows: list[_Row]) -> int:
    columns = [at for at in range(max(len(row.cells) for row in rows)) if _has_names(at, rows)]
    are_classes = [at for at in columns if all(_CLASS.fullmatch(it.at(at) or "0") for it in rows)]
    columns = [at for at in columns if at not in are_classes] or columns
    if len(columns) > 1:
        row = next((it for it in rows if it.at(columns[1])), rows[0])
        raise LineError(
            row.line,
            tr(
                '"{text}" could be one name or several. Give one name a line, or add a heading '
                'that says what the columns are, such as "{heading}".',
                text=row.excerpt,
                heading=trc("a heading that is recognised", "Surname, First name"),
            ),
        )
    return columns[0] if columns else 0


def _has_names(column: int, rows: list[_Row]) -> bool:
    return not all(_NO_NAME.fullmatch(row.at(column)) for row in rows)


def _name(row: _Row, columns: list[int], *, is_numbered: bool) -> str:
    parts = [_unnumbered(row.at(column)) for column in columns]
    if is_numbered:
        parts[0] = parts[0].partition(" ")[2]
    if len(parts) == 2 and f" {parts[1]} " in f" {parts[0]} " and parts[0] != parts[1]:
        parts.pop()  # The whole name, and then the surname again.
    elif len(parts) == 2 and parts[1].startswith(f"{parts[0]} "):
        parts.pop(0)
    name = " ".join(filter(None, parts))
    if _NO_NAME.fullmatch(name):
        raise LineError(row.line, tr('"{text}" holds no name.', text=row.excerpt))
    surname, *rest = (each.strip() for each in name.split(","))
    if len(rest) > 1:
        raise LineError(
            row.line, tr('"{text}" could be several names. Give one name a line.', text=name[:60])
        )
    return f"{rest[0]} {surname}" if rest and not _SUFFIX.fullmatch(rest[0]) else name


def _unnumbered(cell: str) -> str:
    return cell[number.end() :] if (number := _NUMBERING.match(cell)) else cell
