"""Telling a title from the top row of a grid."""

import re
from collections.abc import Sequence

from creator_core._errors import FormationError
from creator_core._formation_files.marks import GAP_MARKS, MARKS, Row, about, not_a_mark
from creator_core._message import tr

_LABEL = re.compile(r"\s*[!#]?\s*(?:name|title)\s*:(.*)", re.IGNORECASE)
# A letter of any script, a digit or an emoji; but no punctuation, box or block.
_WORDLIKE = re.compile(r"[^\W_]|[^\x00-\x7f\u2500-\u25ff]")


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
    if stray := next((mark for mark in first.written if mark not in MARKS), None):
        if _WORDLIKE.search(shown) and 2 * sum(c in used for c in shown) < len(shown):
            return True
        cause = tr(
            '{text} looks like a row, but {reason}. If it is a title, put "Name:" before it',
            text=f"{text!r:.40}",
            reason=not_a_mark(stray),
        )
    elif not shown.isalnum():
        return False
    else:
        foreign = set(shown.upper()) - set("".join(used).upper())
        is_spaced = not any(below[0].marks)
        is_other_width = {len(row.written) for row in body} != {len(first.written)}
        if foreign == set(shown.upper()) and (is_spaced or is_other_width):
            return True
        is_short = all(first.marks) and len(first.marks) < max(len(row.marks) for row in body)
        if not (foreign or (is_spaced and is_short) or (is_other_width and _is_full(body))):
            return False
        cause = tr(
            "{text} could be a title or the top row. If it is a row, write it like the others. If "
            'it is a title, put "Name:" before it',
            text=f"{text!r:.40}",
        )
    raise FormationError(about(first.place, cause))


def _is_full(rows: Sequence[Row]) -> bool:
    """Whether gaps are written out to the right edge, so that a short row is out of place."""
    is_even = len({len(row.marks) for row in rows}) == 1 and all(all(row.marks) for row in rows)
    return is_even and any(row.marks[-1] in GAP_MARKS for row in rows)
