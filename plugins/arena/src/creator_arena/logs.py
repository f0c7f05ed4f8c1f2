"""A log for each entrant: what it printed, and what went wrong."""

import itertools
import re
from collections.abc import Sequence

_NOT_IN_FILE_NAMES = re.compile(r'[<>:"/\\|?*\x00-\x1f]|^\.')
_LONGEST_STEM = 60


def log_names(labels: Sequence[str]) -> list[str]:
    """Paths in the run's folder, which differ even where letter case does not count."""
    names: dict[str, str] = {}
    for label in labels:
        stem = _NOT_IN_FILE_NAMES.sub("_", label)[:_LONGEST_STEM]
        choices = (f"{stem}-{number}" if number > 1 else stem for number in itertools.count(1))
        free = next(each for each in choices if each.casefold() not in names)
        names[free.casefold()] = f"logs/{free}.log"
    return list(names.values())


def log_entry(title: str, printed: str, fault: str) -> str:
    """Nothing, if there is nothing to tell."""
    parts = [part for part in (printed.rstrip(), fault) if part]
    return "\n".join([f"== {title}", *parts, "\n"]) if parts else ""
