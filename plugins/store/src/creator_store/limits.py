"""What a server allows, as its environment sets it. docs/hosting/hosting.md explains each limit."""

import os
from dataclasses import dataclass, fields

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
    max_requests_per_minute: int = 24_000
    max_body_bytes: int = 2 * 1024 * 1024
    max_waiting: int = 16_000
    max_waiting_threads: int = 400
    max_megabytes: int = 20_000
    max_megabytes_per_visitor: int = 2_000
    max_profiles: int = 1_000_000
    max_names: int = 50_000
    max_reviews: int = 5_000
    max_formations: int = 200_000
    max_formations_per_visitor: int = 200
    max_challenges_per_visitor: int = 10

    @classmethod
    def from_environment(cls) -> "Limits":
        """Return the limits in force, or raise `SettingError`."""
        defaults = {field.name: getattr(cls, field.name) for field in fields(cls)}
        return cls(
            **{name: whole_setting(variable(name), n, min(n, 1)) for name, n in defaults.items()}
        )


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
