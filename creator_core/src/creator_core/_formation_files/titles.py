"""Telling a title from the top row of a grid."""

import re
from collections.abc import Sequence

from creator_core._errors import FormationError
from creator_core._formation_files.marks import GAP_MARKS, MARKS, MARKS_HELP, Row

_LABEL = re.compile(r"\s*[!#]?\s*(?:name|title)\s*:(.*)", re.IGNORECASE)
_BLOCK_SHAPES = re.compile("[\u2500-\u25ff\u2b1b\u2b1c]")


def labelled_name(line: str) -> str | None:
    """The name in a line such as `Name: Kite` or `!Name: Glider`; None for any other line."""
    match = _LABEL.match(line)
    return match[1].strip() if match else None


def without_blank_ends(rows: Sequence[Row]) -> Sequence[Row]:
    """The rows from the first that shows a mark to the last."""
    filled = [index for index, row in enumerate(rows) if any(row.marks)]
    return rows[filled[0] : filled[-1] + 1] if filled else []


def is_title(text: str, first: Row, below: Sequence[Row]) -> bool:
    """Whether `first`, which reads `text`, is a title. Raises if it could as well be a row."""
    body = [row for row in below if any(row.marks)]
    if not body:
        return False
    used = {mark for row in body for mark in row.marks} & MARKS
    if used & {"0", "1"}:
        used |= {"0", "1"}
    shown = "".join(text.split())
    if MARKS.issuperset(first.written):
        verdict = _marks_as_title(shown, first, body, used, set_apart=not any(below[0].marks))
        cause = "could be a title or the top row. If it is a row, write it like the others"
    else:
        verdict = None if _is_mistyped_row(shown, used) else True
        stray = next(mark for mark in first.written if mark not in MARKS)
        cause = f"looks like a row, but {stray!r:.40} is neither {MARKS_HELP}"
    if verdict is None:
        raise FormationError(
            f'{first.place}: {text!r:.40} {cause}. If it is a title, put "Name:" before it'
        )
    return verdict


def _is_mistyped_row(shown: str, used: set[str]) -> bool:
    wordless = not any(c.isalnum() or not (c.isascii() or _BLOCK_SHAPES.match(c)) for c in shown)
    return wordless or 2 * sum(c in used for c in shown) >= len(shown)


def _marks_as_title(
    shown: str, first: Row, body: Sequence[Row], used: set[str], *, set_apart: bool
) -> bool | None:
    """For a line like `X`, `10` or `OXO`: True for a title, False for a row, None if unclear."""
    letters = {c for c in shown.upper() if c.isalnum()}
    if not letters:
        return False
    foreign = letters - {mark.upper() for mark in used}
    widths = {len(row.written) for row in body}
    stands_out = len(widths) == 1 and len(first.written) not in widths
    if foreign:
        clear = foreign == set(shown.upper()) and (set_apart or stands_out)
        return True if clear else None
    # A short row is normal where trailing gaps are left out, but not where they are written.
    written_out = any(row.written[-1] in GAP_MARKS for row in (first, *body))
    if stands_out and written_out and all(all(row.marks) for row in body):
        return None
    narrow = max(len(row.marks) for row in body) > len(first.marks)
    return None if set_apart and narrow and shown.isalnum() and all(first.marks) else False
