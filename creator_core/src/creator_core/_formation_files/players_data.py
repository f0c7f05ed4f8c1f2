"""The files in a player's download of their data that are no formations."""

import json
import re
from collections.abc import Collection
from pathlib import PurePath

from creator_core._formation_files.json_grid import FORMAT, HEADER
from creator_core._message import tr
from creator_core._text import decode_text

SUMMARY = "creator-player"
PASSED_OVER = {
    SUMMARY: tr("a name, a rating and progress cannot be imported, only matches and formations"),
    "creator-match-view": tr("it holds only what you were shown of the match, not its record"),
}
"""Why, by format."""
_RECORD_START = re.compile(rb'\{\s*"format":\s*"(creator-match|creation-game)"')


def other_format(file: PurePath, content: bytes) -> str | None:
    """The format of a match's record, or one in `PASSED_OVER`; None for any other file."""
    format = _format_named(content)
    if format is None or format == FORMAT:
        return None
    return (
        format
        if format.startswith(("creator-", "creation-")) or file.parent.name == "matches"
        else None
    )


def is_record(content: bytes, record_formats: Collection[str]) -> bool:
    """Whether a file has one of these formats. It may hold a grid too, and is still no drawing."""
    if not record_formats or content.startswith(HEADER.encode()):
        return False
    return b'"format"' in content.replace(b"\0", b"") and _format_named(content) in record_formats


def _format_named(content: bytes) -> str | None:
    try:
        format = json.loads(decode_text(content))["format"]
    except (ValueError, LookupError, TypeError, RecursionError):
        return None
    return format if isinstance(format, str) else None


def begins_as_a_record(content: bytes) -> bool:
    """Whether a file is meant as a match's record, though it may be no JSON."""
    # Without the zero bytes, UTF-16 spells this as UTF-8 does.
    return bool(_RECORD_START.search(content[:200].replace(b"\0", b"")))
