"""What all formats share: the marks, and turning rows of them into a grid."""

import re
from collections.abc import Iterable, Sequence

import attrs

from creator_core._errors import FormationError
from creator_core._message import tr

CELL_MARKS = frozenset("#XxOo*1█■◼◾⬛🟥🟧🟨🟩🟦🟪🟫")
GAP_MARKS = frozenset("._-0□◻◽⬜")
MARKS = CELL_MARKS | GAP_MARKS
# Far beyond the board, yet it keeps padding a file of ragged rows cheap.
MAX_SIDE = 256
_MAX_LINES = 1_000
_MAX_CHARACTERS = 140_000


@attrs.frozen
class Row:
    """One mark for each column; an empty one is a gap that was not written out."""

    place: str
    """Where a message should point, such as `line 3`."""
    marks: Sequence[str]

    @property
    def written(self) -> list[str]:
        """The marks that can be seen."""
        return [mark for mark in self.marks if mark]


@attrs.frozen
class Drawing:
    """What a file says, before it is checked against the board."""

    grid: list[list[int]]
    name: str = ""
    category: str = ""
    pack: str = ""
    notes: Sequence[str] = ()
    """What was changed in reading it, which the player is told."""


def about(file: object, reason: object) -> str:
    """A reason, after the name of the file, or of the place in one, that it is about."""
    return tr("{file}: {reason}", file=file, reason=reason)


def line_place(number: int) -> str:
    """A `Row.place`."""
    return tr("line {number}", number=number)


def not_a_mark(mark: str) -> str:
    """Why something cannot stand in a grid."""
    text = f"{mark!r:.40}"
    return tr("{mark} is neither a cell (# X O * 1 █ ⬛) nor a gap (. _ - 0 ⬜)", mark=text)


def trimmed(text: str) -> str:
    """Text art or CSV without its blank end. Far more than any grid is refused unread."""
    end = text.find("\n", len(text.rstrip(' \t\n,;"')))
    text = text if end < 0 else text[: end + 1]
    if text.count("\n") > _MAX_LINES or len(re.sub(r"(?m)^!.*", "", text)) > _MAX_CHARACTERS:
        raise FormationError(
            tr(
                "a file of over {most_lines:,} lines or {most_characters:,} characters runs off "
                "the board, which is 16 by 16",
                most_lines=_MAX_LINES,
                most_characters=_MAX_CHARACTERS,
            )
        )
    # Phones add this after some squares, to ask for their emoji form.
    return re.sub("(?<=[◼◾◻◽⬛⬜])\ufe0f", "", text)


def require_near_board(width: int, height: int) -> None:
    """Refuse a grid that is too large to be worth reading."""
    if max(width, height) > MAX_SIDE:
        raise FormationError(
            tr(
                "a grid {width} wide and {height} high runs off the board, which is 16 by 16",
                width=width,
                height=height,
            )
        )


def has_visible_gap(rows: Iterable[Row]) -> bool:
    """Whether any gap is written out."""
    return any(not GAP_MARKS.isdisjoint(row.marks) for row in rows)


def characters(place: str, text: str) -> Row:
    """A row of text art, one column for each character."""
    return Row(place, [c if c == "\t" else c.strip() for c in text.rstrip()])


def resolve_spaces(rows: Sequence[Row]) -> list[Row]:
    """In text art, spaces only separate if gaps are written out; otherwise each is a gap."""
    if has_visible_gap(rows):
        return [Row(row.place, [mark for mark in row.marks if mark.strip()]) for row in rows]
    for row in rows:
        if "\t" in row.marks:
            raise FormationError(
                about(row.place, tr("a tab could be any number of gaps; write each as ."))
            )
    return list(rows)


def to_grid(rows: Sequence[Row], least_width: int = 0) -> list[list[int]]:
    """Rows of 0 and 1, with short rows filled up on the right."""
    width = max([least_width, *(len(row.marks) for row in rows)])
    require_near_board(width, len(rows))
    for row in rows:
        for mark in row.marks:
            if mark and mark not in MARKS:
                reason = not_a_mark(mark)
                if row is rows[0] and len(rows) > 1:
                    reason = tr("{reason}; delete any headings", reason=reason)
                raise FormationError(about(row.place, reason))
    kinds = list(dict.fromkeys(mark.upper() for row in rows for mark in row.written))
    is_block = len({len(row.written) for row in rows}) == 1 and not has_visible_gap(rows)
    if is_block and len(kinds) > 1:
        reason = tr(
            "{mark} and {other_mark} both mean a cell, so this would be a solid block; write the "
            "gaps as {gap}",
            mark=kinds[0],
            other_mark=kinds[1],
            gap="." if kinds[0].isascii() else "⬜",
        )
        raise FormationError(about(rows[0].place, reason))
    return [
        [int(mark in CELL_MARKS) for mark in row.marks] + [0] * (width - len(row.marks))
        for row in rows
    ]


def word_as_mark(word: str) -> str:
    """The mark that a spreadsheet's cell or a JSON value stands for."""
    word = word.strip()
    if number := re.fullmatch(r"([01])([.,]0+)?([eE][+-]?0+)?", word):
        return number[1]
    return {"true": "1", "false": "0"}.get(word.lower(), word)
