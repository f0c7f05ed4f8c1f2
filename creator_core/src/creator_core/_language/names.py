"""Which language somebody means by `fr`, `pt-br`, `french` or `francais`."""

from __future__ import annotations

import contextlib
import re
import unicodedata
from collections.abc import Iterator
from typing import TYPE_CHECKING

from creator_core._errors import CreatorError
from creator_core._language.catalogues import require_babel

if TYPE_CHECKING:
    from babel import Locale

UNKNOWN_CODE = "qaa"
"""The first of those that ISO 639 leaves for private use."""


def language_named(name: str) -> tuple[str, str] | None:
    """Its code and its own name for itself, if Babel knows it."""
    require_babel()
    locale = next(_candidates(_plain(name)), None)
    if locale is None:
        return None
    if locale.language == "en":
        raise CreatorError("English is what the others are translated from. Name another language.")
    own = locale.display_name or name
    return str(locale).replace("_", "-"), own[0].upper() + own[1:]


def _candidates(name: str) -> Iterator[Locale]:
    from babel import Locale, UnknownLocaleError
    from babel.localedata import locale_identifiers

    english = {_plain(each): code for code, each in Locale("en").languages.items()}
    for code in filter(None, (english.get(name), name, *map(english.get, name.split("-")))):
        with contextlib.suppress(UnknownLocaleError, ValueError):
            locale = Locale.parse(code.replace("-", "_"))
            # Babel would take `my-bot` for Burmese.
            if code != name or set(name.split("-")) <= set(_plain(str(locale)).split("-")):
                yield locale
    # Last, since it reads the data of each.
    common = (Locale(code) for code in sorted(locale_identifiers()) if len(code) == len("fr"))
    yield from (each for each in common if _plain(each.display_name or "") == name)


def _plain(name: str) -> str:
    letters = unicodedata.normalize("NFD", name.casefold())
    return re.sub("[ _]", "-", "".join(it for it in letters if not unicodedata.combining(it)))
