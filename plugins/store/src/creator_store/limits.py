"""How much visitors may keep, as the environment sets it. docs/hosting/hosting.md explains each."""

import os
from dataclasses import dataclass, fields
from typing import Self

import creator_core as cc

_MOST_DIGITS = 9


class SettingError(cc.CreatorError):
    """An environment variable has a value that cannot be used."""


@dataclass(frozen=True)
class Limits:
    """Each field is set by the variable `CREATOR_` and its name in capitals."""

    max_matches: int = 1_000_000
    max_matches_per_visitor: int = 50_000
    max_idle_days: int = 0
    """0 keeps everything."""
    max_memories: int = 1_000_000
    max_page_entries: int = 200_000
    max_megabytes: int = 20_000
    max_megabytes_per_visitor: int = 2_000
    max_profiles: int = 1_000_000
    max_names: int = 50_000
    max_reviews: int = 5_000
    max_formations: int = 200_000
    max_formations_per_visitor: int = 200
    max_challenges_per_visitor: int = 10
    max_tournaments: int = 20_000

    @classmethod
    def from_environment(cls) -> Self:
        """Return the limits in force, or raise `SettingError`."""
        defaults = {field.name: getattr(cls, field.name) for field in fields(cls)}
        return cls(
            **{name: whole_setting(variable(name), n, min(n, 1)) for name, n in defaults.items()}
        )


def is_scarce(used: float, capacity: float) -> bool:
    """Whether so much is in use that each address is held to its share."""
    return used >= 0.75 * capacity


def address_share(capacity: float) -> float:
    """What one address may hold of something that is scarce."""
    return capacity / 10


def visitor_share(capacity: int) -> int:
    """What one visitor may hold, unless something has a lower limit of its own."""
    return max(1, capacity // 4)


def variable(field: str) -> str:
    """The environment variable that sets a field of `Limits`."""
    return f"CREATOR_{field.upper()}"


def whole_setting(name: str, default: int, least: int = 1) -> int:
    """Return the whole number in an environment variable, or raise `SettingError`."""
    text = os.environ.get(name, "").strip()
    if not text:
        return default
    if not text.isdecimal() or len(text) > _MOST_DIGITS or int(text) < least:
        highest = "9" * _MOST_DIGITS
        raise SettingError(f"{name} must be a whole number from {least} to {highest}: {text!r}.")
    return int(text)
