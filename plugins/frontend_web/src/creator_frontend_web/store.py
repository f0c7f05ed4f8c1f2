"""What is kept between requests, and the interface of a place to keep it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol

import creator_core as cc


@dataclass(frozen=True)
class StoredMatch:
    """One revision of a match. Apart from `turns`, it is small and all JSON."""

    id: str
    revision: int
    snapshot: Mapping[str, Any]
    turns: cc.History
    """Read lazily: one that was undone since raises `StaleError`.

    In a match handed to `swap`, the turns from `turns.kept` on are the new ones.
    """
    finished: bool
    owners: Mapping[str, str]
    """The visitor who owns each seat, by team name."""
    visitor: str
    """Who started it. Its computer player uses its memory of this visitor."""
    notes: Mapping[str, Any]
    """What an interface keeps beside the table, such as pawn ids."""
    updated: float = 0.0
    """When it last changed, in seconds since the epoch. The store sets it."""


@dataclass(frozen=True)
class StoredMemory:
    """One revision of what an agent remembers of a visitor. Revision 0 is empty."""

    visitor: str
    agent_id: str
    revision: int = 0
    memory: cc.Memory = field(default_factory=dict)


class MatchStore(Protocol):
    """Keeps matches and memories. Each method is atomic, and may be called from any thread."""

    def add(self, match: StoredMatch, *, replacing: str | None = None) -> None:
        """Keep a new match, dropping `replacing`; or raise `FullError` or `TooManyError`."""

    def get(self, match_id: str) -> StoredMatch | None:
        """Return the latest revision of a match, if it is kept."""

    def swap(self, match: StoredMatch, *, expected_revision: int) -> bool:
        """Keep `match` only if the kept revision is the expected one, and say whether it was."""

    def matches_of(self, visitor: str, limit: int) -> list[StoredMatch]:
        """Return the matches in which the visitor owns a seat, the last changed first."""

    def wait(self, match_id: str, revision: int, timeout: float) -> bool:
        """Block until the kept revision differs (True) or time is up; or raise `BusyError`."""

    def get_memory(self, visitor: str, agent_id: str) -> StoredMemory:
        """Return the latest revision of a memory; revision 0 if none is kept."""

    def swap_memory(self, memory: StoredMemory, *, expected_revision: int) -> bool:
        """As `swap`, for a memory."""

    def for_page(self, page_id: str) -> cc.PageStore:
        """Return the private store of a plugin's page."""
