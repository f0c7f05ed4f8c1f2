"""What may be a player's name, and when two names are the same."""

import unicodedata

import creator_core as cc

LONGEST = 32
NAMELESS = "Anonymous"

_RESERVED = (NAMELESS, "You", "Computer")
# These share shapes, so one letter of another would pass for somebody else's name.
_ALIKE_SCRIPTS = {"LATIN", "CYRILLIC", "GREEK"}
# Some scripts and emoji need these.
_JOINERS = "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"
_BLANKS = ("FILLER", "VARIATION SELECTOR", "ZERO WIDTH", "GRAPHEME JOINER", "PATTERN BLANK")


def checked_name(typed: str) -> str:
    """A name as it is kept, or a `CreatorError`."""
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if not all(each.isprintable() or each in _JOINERS for each in name):
        raise cc.CreatorError("A name cannot hold control characters.")
    if not key_of(name) or len(name) > LONGEST:
        raise cc.CreatorError(f"A name has 1 to {LONGEST} characters.")
    if key_of(name) in map(key_of, _RESERVED):
        raise cc.NameTakenError(f"The game itself calls players {name}. Choose another name.")
    if any(len(_scripts_of(word) & _ALIKE_SCRIPTS) > 1 for word in name.split()):
        raise cc.CreatorError("A word of a name cannot mix Latin, Cyrillic and Greek letters.")
    return name


def key_of(name: str) -> str:
    """The same for names that differ only in case, spacing or characters that do not show."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return "".join(each for each in folded if _shows(each))


def _scripts_of(word: str) -> set[str]:
    return {unicodedata.name(each, "").partition(" ")[0] for each in key_of(word)}


def _shows(character: str) -> bool:
    is_blank = any(word in unicodedata.name(character, "") for word in _BLANKS)
    return character.isprintable() and not character.isspace() and not is_blank
