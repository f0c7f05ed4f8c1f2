"""Life's run-length encoding, in which `bo$2bo$3o!` is a glider."""

import re

from creator_core._errors import FormationError
from creator_core._formation_files.marks import Drawing, require_near_board
from creator_core._message import tr

_COMMENT = re.compile(r"^[ \t]*#.*", re.MULTILINE)
_NAME = re.compile(r"^[ \t]*#N (.*)", re.MULTILINE)
_HEADER = re.compile(r"\s*x *= *(\d{1,9}) *, *y *= *(\d{1,9}).*", re.IGNORECASE)
_RUN = re.compile(r"(\d{0,9})(.)")


def is_rle(text: str) -> bool:
    """Whether a text holds RLE, as one that is pasted from a Life program does."""
    header, runs = _parts(text)
    if header:
        return "$" in runs or "o!" in runs
    return "$" in runs and bool(re.fullmatch(r"[\dbo$]+!", runs))


def read_rle(text: str) -> Drawing:
    """The drawing in `text`, whose lines end in line feeds."""
    header, runs = _parts(text)
    runs, end, _ = runs.partition("!")
    if not end:
        raise FormationError(tr('Life RLE ends in "!", so this is cut short, or is no RLE'))
    rows = [""]
    for digits, tag in _RUN.findall(runs):
        count = int(digits or 1)
        if tag == "$":
            require_near_board(len(rows[-1]), len(rows) + count)
            rows += [""] * count
        elif tag in "bo":
            require_near_board(len(rows[-1]) + count, len(rows))
            rows[-1] += tag * count
        else:
            raise FormationError(
                tr("in Life RLE, {mark} is neither a cell (o) nor a gap (b)", mark=repr(tag))
            )
    while len(rows) > 1 and not rows[-1]:
        rows.pop()
    # Gaps at the right and at the bottom are not written out.
    width, height = map(int, header.groups()) if header else (0, 0)
    width, height = max(width, *map(len, rows)), max(height, len(rows))
    require_near_board(width, height)
    rows += [""] * (height - len(rows))
    name = _NAME.search(text)
    grid = [[int(tag == "o") for tag in row.ljust(width)] for row in rows]
    return Drawing(grid, name[1] if name else "")


def _parts(text: str) -> tuple[re.Match[str] | None, str]:
    text = _COMMENT.sub("", text)
    header = _HEADER.match(text)
    return header, "".join(text[header.end() if header else 0 :].split())
