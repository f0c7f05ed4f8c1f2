"""What may be a player's name, and when two names are the same."""

import re
import unicodedata

import creator_core as cc
from creator_core import tr
from creator_core.store import clean_name

LONGEST = 48

# These share shapes, so one letter of another would pass for somebody else's name.
_ALIKE_SCRIPTS = {"LATIN", "CYRILLIC", "GREEK"}
_BLANKS = ("FILLER", "VARIATION SELECTOR", "ZERO WIDTH", "GRAPHEME JOINER", "PATTERN BLANK")
_NO_GLYPH = {"Cc", "Cf", "Cs"}
# Where Unicode puts new emoji, which browsers know before this Python does.
_EMOJI = range(0x1F000, 0x1FB00)


def checked_name(typed: str) -> str:
    """A name as it is kept, or a `CreatorError`."""
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if not key_of(name) or len(name) > LONGEST:
        raise cc.CreatorError(tr("A name has 1 to {most} characters.", most=LONGEST))
    if unseen := [each for each in name if _hides(each, name)]:
        raise cc.CreatorError(
            tr(
                "A name cannot hold a character that does not show, such as {code}.",
                code=f"U+{ord(unseen[0]):04X}",
            )
        )
    if unknown := [each for each in name if _is_unknown(each)]:
        raise cc.CreatorError(
            tr(
                "A name cannot hold a private or unknown character, such as {code}.",
                code=f"U+{ord(unknown[0]):04X}",
            )
        )
    if clean_name(name) != name:
        raise cc.CreatorError(tr("A name cannot pile accents on a letter, or begin with one."))
    if any(len(_scripts_of(word) & _ALIKE_SCRIPTS) > 1 for word in name.split()):
        raise cc.CreatorError(tr("A word of a name cannot mix Latin, Cyrillic and Greek letters."))
    return name


def key_of(name: str) -> str:
    """The same for names that differ only in case, spacing or characters that do not show.

    Players are stored under it, so it must not change for a name that was ever allowed.
    """
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return "".join(each for each in folded if not _is_blank(each))


def place_of(name: str) -> tuple[str, str]:
    """What names are sorted by, so that Ángel comes before Zoe."""
    key = key_of(name)
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", key)), key


def _scripts_of(word: str) -> set[str]:
    return {unicodedata.name(each, "").partition(" ")[0] for each in key_of(word)}


def _hides(character: str, name: str) -> bool:
    """Whether it is dropped even after a letter. A flag's tags are kept, in their flag."""
    is_dropped = character != " " and clean_name(f"0{character}") == "0"
    return is_dropped and clean_name(name).count(character) < name.count(character)


def _is_unknown(character: str) -> bool:
    """All of these show as the same empty box, or as whatever a font likes."""
    return unicodedata.category(character) in ("Co", "Cn") and ord(character) not in _EMOJI


def _is_blank(character: str) -> bool:
    if character.isspace() or unicodedata.category(character) in _NO_GLYPH:
        return True
    return any(word in unicodedata.name(character, "") for word in _BLANKS)
