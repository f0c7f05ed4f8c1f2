"""Text art, and Life's `.cells`, which is text art with `!` comments."""

import re

from creator_core._formation_files.marks import (
    Drawing,
    characters,
    line_place,
    resolve_spaces,
    to_grid,
)
from creator_core._formation_files.titles import is_title, labelled_name, without_blank_ends


def read_text_art(text: str) -> Drawing:
    """The drawing in `text`, whose lines end in line feeds."""
    name, started = "", False
    lines = {}
    for number, line in enumerate(text.split("\n"), 1):
        if not started and (label := labelled_name(line)) is not None:
            name = name or label
        elif not line.lstrip().startswith("!"):
            lines[line_place(number)] = line
            started = started or bool(line.strip())
    rows = without_blank_ends([characters(place, line) for place, line in lines.items()])
    if rows and not name:
        # The title's own dots and dashes must not decide what a space means below it.
        below = resolve_spaces(rows[1:])
        top = lines[rows[0].place].replace("\t", " ")
        if is_title(top.strip(), characters(rows[0].place, top), below):
            name, rows = re.sub(r"^\s*#+\s+", "", top), without_blank_ends(rows[1:])
    return Drawing(to_grid(resolve_spaces(rows)), name)
