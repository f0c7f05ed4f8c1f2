"""The store for scripts and tests."""

import os
from collections.abc import Callable
from pathlib import Path

import attrs

from creator_core._errors import CreatorError
from creator_core._host.memory_store import MemoryStore
from creator_core._host.store import StoredMatch, StoredMemory
from creator_core._player.memories import Memories
from creator_core._storage import write_atomically


class LocalStore(MemoryStore):
    """Keeps all in memory, but for matches given to `save_to`, and the `Memories` of `PLAYER`.

    A disk that fails never stops play: `report` is told once, and each change tries again.
    """

    def __init__(self, report: Callable[[str], None] = print) -> None:
        super().__init__()
        self._report = report
        self._paths: dict[str, Path] = {}
        self._unsaved: set[str] = set()
        self._lasting = Memories(warn=report)
        self._unreachable: set[str] = set()
        self._unread: set[str] = set()

    def save_to(self, match_id: str, path: str | os.PathLike[str]) -> None:
        """Write the match to a file whenever it changes from now on."""
        self._paths[match_id] = Path(path)

    def is_unsaved(self, match_id: str) -> bool:
        """Whether the match's latest change could not be written."""
        return match_id in self._unsaved

    def get_memory(self, player: str, agent_id: str) -> StoredMemory:
        """The latest revision of a memory. Another program may have changed that of `PLAYER`."""
        with self._lock:
            kept = super().get_memory(player, agent_id)
            if player == self.PLAYER and agent_id not in self._unreachable:
                try:
                    return attrs.evolve(kept, memory=self._lasting.load(agent_id))
                except CreatorError as error:
                    self._unread.add(agent_id)  # One that begins afresh must not replace it.
                    self._out_of_reach(agent_id, error)
            return kept

    def swap_memory(self, memory: StoredMemory) -> bool:
        """Keep a memory's next revision, and say whether it was."""
        with self._lock:
            if (is_kept := super().swap_memory(memory)) and memory.player == self.PLAYER:
                try:
                    if memory.agent_id not in self._unread:
                        self._lasting.save(memory.agent_id, memory.memory)
                        self._unreachable.discard(memory.agent_id)
                except CreatorError as error:
                    self._out_of_reach(memory.agent_id, error)
            return is_kept

    def _out_of_reach(self, agent_id: str, error: CreatorError) -> None:
        if agent_id not in self._unreachable:
            self._unreachable.add(agent_id)
            self._report(f"The memory of {agent_id} is not being kept. {error}")

    def _keep(self, match: StoredMatch) -> None:
        if path := self._paths.get(match.id):
            self._write(match, path)
        super()._keep(match)

    def _write(self, match: StoredMatch, path: Path) -> None:
        try:
            write_atomically(path, match.record())
        except OSError as error:
            if match.id not in self._unsaved:
                self._report(
                    f"Cannot save to {path}: {error.strerror or error}. While the match cannot "
                    "be saved, play goes on, and each change tries again."
                )
            self._unsaved.add(match.id)
        else:
            if match.id in self._unsaved:
                self._report("Saving works again.")
            self._unsaved.discard(match.id)
