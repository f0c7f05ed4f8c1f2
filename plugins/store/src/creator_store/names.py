"""What may be a player's name, and when two names are the same."""

import unicodedata

import regex

import creator_core as cc

LONGEST = 32
NAMELESS = "Anonymous"

_RESERVED = (NAMELESS, "You", "Computer")
# These share shapes, so one letter of another would pass for somebody else's name.
_ALIKE_SCRIPTS = {"LATIN", "CYRILLIC", "GREEK"}
_BLANKS = ("FILLER", "VARIATION SELECTOR", "ZERO WIDTH", "GRAPHEME JOINER", "PATTERN BLANK")
# By the regex package, whose Unicode is not as old as Python's. Scripts and emoji need joiners,
# selectors and a flag's tags, and the code points of emoji yet to come are set aside already.
_NEEDED = regex.compile(
    r"\N{WAVING BLACK FLAG}[\U000E0061-\U000E007A]+\N{CANCEL TAG}"
    r"|[\p{Join_Control}\p{Variation_Selector}\p{Extended_Pictographic}]"
)
_UNSEEN = regex.compile(r"[\p{Other}\p{Default_Ignorable_Code_Point}]")
_FORMAT = regex.compile(r"[\p{Control}\p{Format}\p{Surrogate}\s]")
# Unicode's own test for identifiers (UTS 39): more than four marks on a letter, or one twice.
_PILED = regex.compile(r"^\p{Mark}|[\p{Mn}\p{Me}]{5}|([\p{Mn}\p{Me}])\1")


def checked_name(typed: str) -> str:
    """A name as it is kept, or a `CreatorError`."""
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if not key_of(name) or len(name) > LONGEST:
        raise cc.CreatorError(f"A name has 1 to {LONGEST} characters.")
    if unseen := _UNSEEN.search(plain := _NEEDED.sub("", name)):
        raise cc.CreatorError(
            f"A name cannot hold a character that does not show, such as U+{ord(unseen[0]):04X}."
        )
    if _PILED.search(unicodedata.normalize("NFD", plain)):
        raise cc.CreatorError("A name cannot pile accents on a letter, or begin with one.")
    if key_of(name) in map(key_of, _RESERVED):
        raise cc.NameTakenError(f"The game itself calls players {name}. Choose another name.")
    if any(len(_scripts_of(word) & _ALIKE_SCRIPTS) > 1 for word in name.split()):
        raise cc.CreatorError("A word of a name cannot mix Latin, Cyrillic and Greek letters.")
    return name


def key_of(name: str) -> str:
    """The same for names that differ only in case, spacing or characters that do not show.

    Players are stored under it, so it must not change for a name that was ever allowed.
    """
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return "".join(each for each in _FORMAT.sub("", folded) if not _is_blank(each))


def _scripts_of(word: str) -> set[str]:
    return {unicodedata.name(each, "").partition(" ")[0] for each in key_of(word)}


def _is_blank(character: str) -> bool:
    return any(word in unicodedata.name(character, "") for word in _BLANKS)
