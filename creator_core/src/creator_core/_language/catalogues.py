"""Reading a `.po` file, and telling a sound translation from a broken one."""

from __future__ import annotations

import io
from pathlib import Path
from typing import TYPE_CHECKING

from creator_core._errors import CreatorError, describe_exception
from creator_core._message import PLACEHOLDER
from creator_core._text import decode_text

if TYPE_CHECKING:
    from babel.messages import Catalog, Message


def read_catalogue(path: Path) -> Catalog:
    """Raises `CreatorError`, which names the file and the cause."""
    try:
        from babel.messages.pofile import read_po

        return read_po(io.StringIO(decode_text(path.read_bytes()), None), abort_invalid=True)
    except Exception as error:  # Babel raises several kinds, and may not be installed.
        raise CreatorError(f"{path} cannot be read: {describe_exception(error)}") from error


def forms_of(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    """An entry's one text, or its plural forms."""
    return (text or "",) if text is None or isinstance(text, str) else tuple(text)


def fault_of(entry: Message) -> str:
    """Why an entry's translation cannot be used; nothing if it can."""
    forms = forms_of(entry.string)
    if not all(forms):
        return "it is not translated"
    if entry.fuzzy:
        return "it is marked fuzzy"
    wanted = set(PLACEHOLDER.findall(forms_of(entry.id)[-1]))
    # "One move" needs no figure.
    spare = {each for each in wanted if entry.pluralizable and each[0] == "count"}
    braces = PLACEHOLDER.sub("", forms_of(entry.id)[-1]).count("{")
    for form in forms:
        if not wanted - spare <= set(PLACEHOLDER.findall(form)) <= wanted:
            return "its values differ from the English"
        if PLACEHOLDER.sub("", form).count("{") != braces:
            return "it has a brace that holds no value"
    return ""
