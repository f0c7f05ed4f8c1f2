"""Finding formations by what a player types."""

import re
from collections.abc import Iterable

from creator_core._board.formation import Formation

# What people type for a formation that is named in words.
_SIGNS = {
    "?": "question",
    "!": "exclamation",
    "+": "plus",
    "#": "hash",
    "@": "at",
    "*": "star",
    "\N{MULTIPLICATION SIGN}": "times",
    "\N{BLACK HEART SUIT}": "heart",
    "\N{HEAVY BLACK HEART}": "heart",
}
_WORD = re.compile(r"[^\W_]+|[^\w\s\-\N{VARIATION SELECTOR-16}]")


def search_formations(formations: Iterable[Formation], query: str) -> list[Formation]:
    """Those whose title, id or category has every word of `query`, the closest first."""
    wanted = _words(query)
    if not wanted:
        return list(formations)
    found = [(_distance(formation, wanted), formation) for formation in formations]
    ranked = sorted(((far, each) for far, each in found if far), key=lambda pair: pair[0])
    return [formation for _, formation in ranked]


def _words(text: str) -> list[str]:
    return [_SIGNS.get(word, word) for word in _WORD.findall(text.casefold())]


def _distance(formation: Formation, wanted: list[str]) -> int:
    """From 1 for its very name; 0 if it does not fit at all."""
    title = _words(formation.title)
    words = [*title, *_words(f"{formation.id} {formation.category}")]
    if wanted in (title, _words(formation.name)):
        return 1
    if all(word in words for word in wanted):
        return 2
    # Beside another word, a lone letter is a name: "letter a", "t-shape".
    lone = {word for word in wanted if len(word) == 1 and len(wanted) > 1}
    if not lone <= set(words):
        return 0
    if all(any(each.startswith(word) for each in words) for word in wanted):
        return 3
    return 4 if all(any(word in each for each in words) for word in wanted) else 0
