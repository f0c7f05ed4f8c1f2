"""Writes a catalogue, and brings one up to date without losing anything of a translator's."""

from __future__ import annotations

import gettext
import io
from collections.abc import Iterable
from typing import TYPE_CHECKING

from creator_core._language.catalogues import forms_of, key_of, require_babel
from creator_core._language.extraction import Found
from creator_core._version import __version__

if TYPE_CHECKING:
    from babel.messages import Catalog, Message

BUILT_IN = "Creator"
"""The project in the header of a catalogue of all built-in text. Any other names its plugin."""

_WAS_FUZZY = "fuzzy"  # A comment, since Babel writes no flags on an entry that is set aside.
_HEADER = """\
# Write each translation after msgstr. One that is left empty shows in English.
# Keep each {value} as it is spelt. `creator translations FILE` checks this file."""


def template_of(messages: Iterable[Found], code: str = "") -> Catalog:
    """A catalogue with nothing translated."""
    require_babel()
    from babel.messages import Catalog

    template = Catalog(
        code.replace("-", "_") or None,
        header_comment=_HEADER,
        project=BUILT_IN,
        version=__version__,
        msgid_bugs_address=" ",
        last_translator=" ",
        language_team=" ",
        fuzzy=False,
    )
    if "1000000" in template.plural_expr and template.num_plurals == 3:
        # Nothing is counted in millions, for which Spanish and French have a form of their own.
        rule = "n != 1" if gettext.c2py(template.plural_expr)(0) else "n > 1"
        template.mime_headers = [("Plural-Forms", f"nplurals=2; plural=({rule});")]
    for context, source, plural, file in messages:
        id = (source, plural) if plural else source
        template.add(id, locations=[(file, None)], context=context or None)  # type: ignore[list-item]
    return template


def is_current(catalogue: Catalog, template: Catalog) -> bool:
    """Whether it has just those messages, and knows which of them a script says."""

    def outline(entries: Catalog) -> set[object]:
        return {
            (key_of(it), forms_of(it.id), any(file.endswith(".js") for file, _ in it.locations))
            for it in entries
            if it.id
        }

    return outline(catalogue) == outline(template)


def bring_up_to_date(catalogue: Catalog, template: Catalog) -> None:
    """A translation whose message has gone is set aside, and comes back if that does."""
    present = [entry for entry in catalogue if entry.id]
    earlier = {key_of(it): it for it in (*catalogue.obsolete.values(), *present) if _has_work(it)}
    for entry in present:
        catalogue.delete(entry.id, entry.context)
    for wanted in template:
        if wanted.id:
            catalogue[wanted.id] = entry = wanted.clone()
            if old := earlier.pop(key_of(entry), None):
                _carry(old, entry, catalogue.num_plurals)
    for entry in earlier.values():
        entry.user_comments += [_WAS_FUZZY] * entry.fuzzy
    catalogue.obsolete = dict(earlier.items())


def po_file(catalogue: Catalog) -> bytes:
    """With one line to a text and no line numbers, so that it changes only where a message does."""
    from babel.messages.pofile import write_po

    for entry in catalogue:
        entry.flags &= {"fuzzy"}  # Babel guesses at formats that these are not.
    catalogue.charset, content = "utf-8", io.BytesIO()
    # With no width at all, Babel would still wrap comments.
    write_po(content, catalogue, width=100_000, include_lineno=False)
    return content.getvalue()


def _has_work(entry: Message) -> bool:
    return any(forms_of(entry.string)) or bool(entry.user_comments)


def _carry(old: Message, new: Message, plurals: int) -> None:
    forms, room = forms_of(old.string), plurals if new.pluralizable else 1
    new.string = (*forms, *[""] * room)[:room] if new.pluralizable else forms[0]
    new.user_comments = [each for each in old.user_comments if each != _WAS_FUZZY]
    new.user_comments += filter(None, forms[room:])
    if old.fuzzy or _WAS_FUZZY in old.user_comments or forms_of(old.id) != forms_of(new.id):
        new.flags.add("fuzzy")
