"""Reading a `.po` file, and telling a sound translation from a broken one."""

from __future__ import annotations

import gettext
import io
import re
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from creator_core._errors import CreatorError, describe_exception
from creator_core._message import PLACEHOLDER
from creator_core._text import decode_text

if TYPE_CHECKING:
    from babel.messages import Catalog, Message

UNTRANSLATED = "it is not translated"
_LINE = re.compile(r'(#.*|((msgctxt|msgid|msgid_plural|msgstr(\[\d+\])?) +)?".*")?')


def require_babel() -> None:
    """Raises `CreatorError`."""
    if not find_spec("babel"):
        raise CreatorError("Translations need Babel. Run `pip install babel`.")


def read_catalogue(path: Path, *, whole: bool = False) -> Catalog:
    """Raises `CreatorError`, which names the file and the cause.

    With `whole`, it also does so for a slip that would drop some of the file.
    """
    require_babel()
    from babel.messages.pofile import PoFileError, read_po

    try:
        lines = list(io.StringIO(decode_text(path.read_bytes()), None))
        catalogue = read_po(lines, abort_invalid=True)
    except PoFileError as error:
        raise _at_line(path, error.lineno + 1, str(error).rpartition(" on ")[0]) from error
    except Exception as error:  # Babel raises several kinds.
        raise CreatorError(f"{path} cannot be read: {describe_exception(error)}") from error
    if whole:
        _require_whole(path, [line.strip() for line in lines], catalogue)
    return catalogue


def _require_whole(path: Path, lines: list[str], catalogue: Catalog) -> None:
    starts = {entry.lineno for entry in catalogue}
    for number, line in enumerate(lines, 1):
        if not _LINE.fullmatch(line):
            raise _at_line(path, number, 'a text must start and end with a straight " mark')
    # The header is the one entry that Babel gives no line.
    for number in [at for at, line in enumerate(lines, 1) if line.startswith("msgid ")][1:]:
        if number not in starts:
            raise _at_line(path, number, "this message is in the file twice")


def _at_line(path: Path, number: int, reason: str) -> CreatorError:
    return CreatorError(f"{path} cannot be read: line {number}: {reason}.")


def plural_rule(catalogue: Catalog, path: Path) -> Callable[[int], int]:
    """Which form goes with a count; or `CreatorError`."""
    try:
        form_of = gettext.c2py(catalogue.plural_expr)
        if not all(0 <= form_of(count) < catalogue.num_plurals for count in range(200)):
            raise ValueError("it picks a form beyond nplurals")
    except (ValueError, ArithmeticError) as error:
        raise CreatorError(f"{path} has wrong Plural-Forms: {error}.") from error
    return form_of


def forms_of(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    """An entry's one text, or its plural forms."""
    return (text or "",) if text is None or isinstance(text, str) else tuple(text)


def key_of(entry: Message) -> tuple[str, str]:
    """Its context and its English, by which a message finds it."""
    return entry.context or "", forms_of(entry.id)[0]


def fault_of(entry: Message) -> str:
    """Why an entry's translation cannot be used; nothing if it can."""
    forms = forms_of(entry.string)
    if not all(map(str.strip, forms)):
        return "one of its plural forms is empty" if any(map(str.strip, forms)) else UNTRANSLATED
    if entry.fuzzy:
        return "it is marked fuzzy"
    english = forms_of(entry.id)[-1]
    wanted = _values_in(english)
    # "One move" needs no figure.
    spare = {each for each in wanted if entry.pluralizable and re.match(r"\{count\b", each)}
    for form in forms:
        if unknown := _values_in(form) - wanted:
            return f"the English has no {' or '.join(sorted(unknown))}"
        if lacking := wanted - spare - _values_in(form):
            return f"it lacks {' and '.join(sorted(lacking))}"
        if PLACEHOLDER.sub("", form).count("{") != PLACEHOLDER.sub("", english).count("{"):
            return "it has a brace that holds no value"
    return ""


def _values_in(text: str) -> set[str]:
    return {found[0] for found in PLACEHOLDER.finditer(text)}


def faults_in(catalogue: Catalog, path: Path) -> list[str]:
    """Each translation that cannot be used: where it is, and why."""
    return [
        f"{path}:{entry.lineno}: {key_of(entry)[1]!r} shows in English: {fault}"
        for entry in catalogue
        if entry.id and (fault := fault_of(entry)) not in ("", UNTRANSLATED)
    ]
