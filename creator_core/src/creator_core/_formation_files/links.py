"""A share link from the editor. It holds the whole drawing, so nothing is fetched."""

import re
from urllib.parse import parse_qs

from creator_core._board.formation import Formation
from creator_core._errors import FormationError
from creator_core._formation_files.marks import Drawing
from creator_core._formation_files.reading import formation_of, id_from
from creator_core._message import tr


def is_link(text: str) -> bool:
    """Whether this is a web address, and no path."""
    return bool(re.match(r"\s*https?://", text, re.IGNORECASE))


def read_link(link: str) -> Formation:
    """The formation in a link, with an id made of its name."""
    texts = parse_qs(link.strip().partition("#")[0].partition("?")[2]).get("f")
    if not texts:
        raise FormationError(
            tr(
                "this is not a share link from the editor. Nothing is fetched: download the file, "
                "and add that"
            )
        )
    drawn = Formation.parse(texts[0])
    return formation_of(id_from(drawn.name), Drawing([*map(list, drawn.grid)], drawn.name))
