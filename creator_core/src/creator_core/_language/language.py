"""Words a message for a reader."""

from __future__ import annotations

import datetime
import enum
import functools
import logging
import re
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from creator_core._errors import CreatorError
from creator_core._language.catalogues import (
    fault_of,
    forms_of,
    key_of,
    plural_rule,
    read_catalogue,
)
from creator_core._language.spec import LanguageSpec
from creator_core._message import Message, filled, in_english, pieces_of

if TYPE_CHECKING:
    from babel import Locale

_log = logging.getLogger("creator")


class Translation(NamedTuple):
    """A sound entry of a catalogue."""

    forms: tuple[str, ...]
    form_of: Callable[[int], int]
    """Which of them goes with a count."""
    files: tuple[str, ...]
    """Where the message is written."""


class Language:
    """One of `registry.language_menu()`. Its catalogues are read when it is first used."""

    def __init__(self, code: str, name: str, note: str = "", *specs: LanguageSpec) -> None:
        self.code, self.name, self.note, self._specs = code, name, note, specs

    def word(self, text: str) -> str:
        """A `Message` in this language, or else in English. Any other text is left as it is."""
        if not isinstance(text, Message):
            return text
        if not self._specs:
            return str.__str__(text)
        # Many messages are made once and sent with every turn, so each keeps its wordings.
        known: dict[Language, str] = vars(text).setdefault("_worded", {})
        if self not in known:
            known[self] = filled(self._form(text), text.values, self._value)
        return known[self]

    def pieces(self, message: Message) -> Iterator[tuple[str, str]]:
        """Its wording piece by piece, each after the name of its value, or after nothing."""
        for words, placeholder, name, _ in pieces_of(self._form(message)):
            yield "", words
            if placeholder:
                yield name, filled(placeholder, message.values, self._value)

    def _form(self, message: Message) -> str:
        found = self.translations.get((message.context, message.source))
        if not message.plural:
            return found.forms[0] if found else message.source
        count = message.values["count"]
        if found and 0 <= (place := found.form_of(count)) < len(found.forms):
            return found.forms[place]
        return message.source if count == 1 else message.plural

    def _value(self, value: Any, style: str) -> str:
        if isinstance(value, enum.StrEnum):
            value = Message(value.value, {})
        if isinstance(value, str):
            return in_english(self.word(value), style)
        if not (self._locale and (style or not isinstance(value, int))):
            return in_english(value, style)
        from babel import dates, numbers

        if isinstance(value, datetime.date):
            day = dates.format_date(value, "medium", self._locale)
            return f"{day}, {value:%H:%M}" if style == "moment" else day
        # English has rounded it, so that every reader is told the same figure.
        figure = in_english(value, style).replace(",", "")
        grouped = self._locale.decimal_formats[None].pattern.partition(".")[0]
        pattern = grouped if "," in style else "0"
        if decimals := figure.removesuffix("%").partition(".")[2]:
            pattern += "." + "0" * len(decimals)
        if not figure.endswith("%"):
            return numbers.format_decimal(figure, pattern, self._locale)
        pattern = re.sub("[#,]*0", pattern, self._locale.percent_formats[None].pattern)
        return numbers.format_percent(float(figure[:-1]) / 100, pattern, self._locale)

    @functools.cached_property
    def translations(self) -> dict[tuple[str, str], Translation]:
        """By context and English text."""
        found = {}
        for spec in self._specs:
            try:
                found.update(_translations(spec))
            except CreatorError as error:
                _log.warning("%s Its text stays in English.", error)
        return found

    @functools.cached_property
    def _locale(self) -> Locale | None:
        if not self.translations:
            return None
        from babel import Locale, UnknownLocaleError

        try:
            return Locale.parse(self.code, sep="-")
        except (UnknownLocaleError, ValueError):
            return None

    def __repr__(self) -> str:
        return f"<Language {self.code}>"


ENGLISH = Language("en", "English")


@functools.cache
def languages_of(specs: tuple[LanguageSpec, ...]) -> dict[str, Language]:
    """By code in lower case, English and each language that some catalogue names."""
    found = {ENGLISH.code: ENGLISH}
    for spec in specs:
        if spec.name and (code := spec.code.lower()) != ENGLISH.code:
            parts = (each for each in specs if each.code.lower() == code)
            found[code] = Language(spec.code, spec.name, spec.note, *parts)
    return found


def first_wished(languages: dict[str, Language], wishes: Iterable[str]) -> Language:
    """For codes such as `es-MX` or `hi_IN.UTF-8`, best first. Any Spanish is better than none."""
    for wish in wishes:
        code = wish.partition(".")[0].partition("@")[0].strip().replace("_", "-").lower()
        family = code.partition("-")[0]
        kin = (each for each in languages if each.partition("-")[0] == family)
        if found := languages.get(code) or languages.get(family) or languages.get(next(kin, "")):
            return found
    return ENGLISH


def _translations(spec: LanguageSpec) -> dict[tuple[str, str], Translation]:
    catalogue = read_catalogue(spec.catalogue)
    form_of = plural_rule(catalogue, spec.catalogue)
    return {
        key_of(entry): Translation(
            forms_of(entry.string), form_of, tuple(file for file, _ in entry.locations)
        )
        for entry in catalogue
        if entry.id and not fault_of(entry)
    }
