"""A bounded match store that lasts as long as the process."""

import threading
import time
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import creator_core as cc
from creator_frontend_web.errors import FullError
from creator_frontend_web.store import StoredMatch, StoredMemory


class _Entry(NamedTuple):
    match: StoredMatch
    changed_at: float


class MemoryStore:
    """A `MatchStore` that, when full, gives up the longest-idle finished or abandoned match."""

    def __init__(
        self,
        capacity: int = 1000,
        abandoned_after_seconds: float = 3600,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._capacity = capacity
        self._abandoned_after_seconds = abandoned_after_seconds
        self._clock = clock
        self._entries: dict[str, _Entry] = {}
        self._memories: dict[tuple[str, str], StoredMemory] = {}
        self._lock = threading.Lock()

    def add(self, match: StoredMatch, *, replacing: str | None = None) -> None:
        """Keep a new match, dropping the one with the id `replacing`; or raise `FullError`."""
        with self._lock:
            if replacing is not None:
                self._entries.pop(replacing, None)
            if len(self._entries) >= self._capacity:
                self._make_room()
            self._keep(match)

    def get(self, match_id: str) -> StoredMatch | None:
        """Return the latest revision of a match, if it is kept."""
        with self._lock:
            entry = self._entries.get(match_id)
        return entry.match if entry else None

    def swap(self, match: StoredMatch, *, expected_revision: int) -> bool:
        """Keep `match` only if the kept revision is the expected one, and say whether it was."""
        with self._lock:
            entry = self._entries.get(match.id)
            if entry is None or entry.match.revision != expected_revision:
                return False
            self._keep(match)
            return True

    def get_memory(self, visitor: str, agent_id: str) -> StoredMemory:
        """Return the latest revision of a memory; revision 0 if none is kept."""
        with self._lock:
            return self._memories.get((visitor, agent_id)) or StoredMemory(visitor, agent_id)

    def swap_memory(self, memory: StoredMemory, *, expected_revision: int) -> bool:
        """As `swap`, for a memory. Past the capacity, the longest-unchanged one is dropped."""
        key = memory.visitor, memory.agent_id
        with self._lock:
            kept = self._memories.pop(key, None)
            current = expected_revision == (kept.revision if kept else 0)
            if latest := memory if current else kept:
                self._memories[key] = latest
            if len(self._memories) > self._capacity:
                del self._memories[next(iter(self._memories))]
            return current

    def _keep(self, match: StoredMatch) -> None:
        # A history refers to the one it grew from; flattened, the chain cannot build up.
        flattened = replace(match, turns=cc.History(match.turns[:]))
        self._entries[match.id] = _Entry(flattened, self._clock())

    def _make_room(self) -> None:
        abandoned_before = self._clock() - self._abandoned_after_seconds
        spare = [
            entry
            for entry in self._entries.values()
            if entry.match.finished or entry.changed_at < abandoned_before
        ]
        if not spare:
            raise FullError(f"The server is at its limit of {self._capacity} matches. Try later.")
        del self._entries[min(spare, key=lambda entry: entry.changed_at).match.id]
