"""What each agent remembers of the player at this computer."""

import functools
import os
import warnings
from collections.abc import Callable
from pathlib import Path

import attrs

from creator_core._errors import CreatorError, JobFailure, MemoryWarning
from creator_core._host.host import Host
from creator_core._host.store import LastingStore
from creator_core._player.home import open_store
from creator_core._player.old_files import take_in
from creator_core._plugins.discovery import discover
from creator_core._runner.jobs import checked_memory
from creator_core._runner.runner import AgentRunner
from creator_core._table.agent import Memory
from creator_core._table.memory_files import MemoryFiles


class Memories:
    """Keeps each agent's memory in the store; or, given a `folder`, in a file of that.

    One that cannot be reached, or is from a newer Creator, raises a `CreatorError`.
    """

    def __init__(
        self,
        folder: str | os.PathLike[str] | None = None,
        *,
        warn: Callable[[str], None] | None = None,
    ) -> None:
        """`warn` is called in place of each `MemoryWarning`."""
        self._warn = warn or functools.partial(warnings.warn, category=MemoryWarning, stacklevel=2)
        self._files = None if folder is None else MemoryFiles(Path(folder), self._warn)

    def load(self, agent_id: str) -> Memory:
        """The memory; empty at first. A damaged one is set aside, and named."""
        if self._files:
            return self._files.load(agent_id)
        return self._store.get_memory(self._store.owner(), agent_id).memory

    def save(self, agent_id: str, memory: Memory) -> None:
        """Keep a memory that an `AgentRunner` gave back. A crash leaves the old one or the new."""
        if self._files:
            self._files.save(agent_id, memory)
            return
        try:
            memory = checked_memory(memory)
        except JobFailure as error:
            raise CreatorError(f"The memory of {agent_id} cannot be saved: it {error}") from error
        store = self._store
        while (kept := store.get_memory(store.owner(), agent_id)).memory != memory:
            if store.swap_memory(attrs.evolve(kept, revision=kept.revision + 1, memory=memory)):
                return

    def reset(self, agent_id: str) -> None:
        """Make the agent forget everything."""
        if self._files:
            self._files.reset(agent_id)
        else:
            self.save(agent_id, {})

    @functools.cached_property
    def _store(self) -> LastingStore:
        store = open_store(registry := discover())
        with AgentRunner() as runner:
            take_in(Host(registry, runner, store, serves=False), self._warn)
        return store
