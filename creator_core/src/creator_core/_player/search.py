"""Finding formations by what a player types."""

import re
import unicodedata
from collections.abc import Iterable

from creator_core._board.formation import Formation
from creator_core._language.language import ENGLISH, Language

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
_ACCENT = re.compile("[\u0300-\u036f]")
# India's scripts write vowels as marks, which are no letters to `re`.
_WORD = re.compile(r"(?:[^\W_]|[\u0900-\u0963\u0970-\u0dff])+|[^\w\s\-\N{VARIATION SELECTOR-16}]")


def search_formations(
    formations: Iterable[Formation], query: str, language: Language = ENGLISH
) -> list[Formation]:
    """Those that `query` names by title, id, category or pack, the closest first.

    It may be in `language` or in English.
    """
    wanted = _words(query)
    if not wanted:
        return list(formations)
    languages = {language, ENGLISH}
    found = [
        (min(filter(None, (_distance(each, wanted, it) for it in languages)), default=0), each)
        for each in formations
    ]
    ranked = sorted(((far, each) for far, each in found if far), key=lambda pair: pair[0])
    return [formation for _, formation in ranked]


def _words(text: str) -> list[str]:
    plain = _ACCENT.sub("", unicodedata.normalize("NFKD", text.casefold()))
    return [_SIGNS.get(word, word) for word in _WORD.findall(unicodedata.normalize("NFC", plain))]


def _distance(formation: Formation, wanted: list[str], language: Language) -> int:
    """From 1 for its very name; 0 if it does not fit at all."""
    title, group = _words(language.word(formation.title)), language.word(formation.group)
    words = [*title, *_words(f"{formation.id} {formation.category} {group}")]
    if wanted in (title, _words(formation.name)):
        return 1
    if all(word in words for word in wanted):
        return 2
    # Beside another word, a lone letter is a name: "letter a", "t-shape".
    lone = {word for word in wanted if len(word) == 1 and len(wanted) > 1}
    if lone <= set(words):
        if all(any(each.startswith(word) for each in words) for word in wanted):
            return 3
        if all(any(word in each for each in title) for word in wanted):
            return 4
    # Its whole title among other words: "question mark", "the letter a".
    return 5 if title and set(title) <= set(wanted) else 0
