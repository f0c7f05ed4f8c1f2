"""A language that shows what is not translated, and what has no room to grow.

Each letter is swapped for one outside ASCII, and each message is 40% longer. To look at it, run
`python tests/support/pseudo.py FOLDER`, and play with that folder on `PYTHONPATH`.
"""

import math
import re
import string
import sys
from pathlib import Path

import creator_core as cc
from creator_core._language.catalogues import forms_of
from creator_core._language.updating import po_file, template_of
from creator_core._message import PLACEHOLDER
from creator_core._plugins.messages import built_in_messages

CODE = "qps"
_SWAPS = str.maketrans(string.ascii_letters, "áбçđéƒğĥíĵķĺмñóþφřšţúνŵχýžÁБÇĐÉФĞĤÍĴĶĹМÑÓÞΘŘŠŢÚΛŴΧÝŽ")
_PLUGIN = f"""from pathlib import Path

import creator_core as cc


@cc.hookimpl
def creator_languages():
    return [cc.LanguageSpec("pseudo", "{CODE}", Path(__file__).with_suffix(".po"), name="Þšéúđó")]
"""
# Besides these, a single letter is the same in every language: a key's, or a square's.
_UNTRANSLATED = (
    r"CREATOR|Creation|\bCr\b|Dibyanshu Kumar",
    r"\bFive\b",  # The tests' own formation.
    r"Ctrl\+\w+",  # Keys.
    r"creator web --lan|\bne\b",  # What is typed.
    r'\.(cells|csv|gif|json|png|rle|svg|tsv|txt|zip)\b|"grid"',  # File formats.
    r"creator-\d+",  # A record's file.
    r"\d [A-Z][a-z]{2} \d{4}",  # Babel has no months in this language.
    r"\S*127\.0\.0\.1\S*",
)


def has_english(text):
    return bool(re.search("[A-Za-z]{2}", re.sub("|".join(_UNTRANSLATED), " ", text)))


def stretched(text):
    def swapped(found):
        word = found["word"]
        if not word:
            return found[0]
        return word.translate(_SWAPS) + "é" * math.floor(len(word) * 0.4 + 0.8)

    return re.sub(rf"{PLACEHOLDER.pattern}|(?P<word>[A-Za-z]+)", swapped, text)


def write_catalogue(path, registry):
    catalogue = template_of(built_in_messages(registry))
    for entry in catalogue:
        if entry.id:
            forms = tuple(map(stretched, forms_of(entry.id)))
            entry.string = forms if entry.pluralizable else forms[0]
    path.write_bytes(po_file(catalogue))


def write_plugin(folder, registry):
    """A plugin that is found once `folder` is on the path."""
    (record := folder / "pseudo_language-1.dist-info").mkdir(parents=True, exist_ok=True)
    (record / "METADATA").write_text("Name: pseudo-language\nVersion: 1\n")
    (record / "entry_points.txt").write_text("[creator]\npseudo = pseudo_language\n")
    (folder / "pseudo_language.py").write_text(_PLUGIN, encoding="utf-8")
    write_catalogue(folder / "pseudo_language.po", registry)


if __name__ == "__main__":
    write_plugin(Path(sys.argv[1]), cc.discover())
