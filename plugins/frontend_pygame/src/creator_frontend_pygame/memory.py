"""Agents' memories of the player, kept so that a bad disk never stops a match."""

import contextlib
import warnings
from collections.abc import Callable, Iterator

import creator_core as cc


class MemoryKeeper:
    """Reads each memory once and writes it when it changes. Problems go to `report`."""

    def __init__(self, report: Callable[[str], None], *, stored: bool = True) -> None:
        self._report = report
        self._files = cc.Memories() if stored else None
        self._known: dict[str, cc.Memory] = {}

    def load(self, agent_id: str) -> cc.Memory:
        """The agent's memory; empty if there is none, or it cannot be read."""
        if agent_id not in self._known:
            self._known[agent_id] = {}
            with self._reporting():
                self._known[agent_id] = self._files.load(agent_id) if self._files else {}
        return self._known[agent_id]

    def save(self, agent_id: str, memory: cc.Memory) -> None:
        """Keep what the agent handed back."""
        changed = memory != self.load(agent_id)
        self._known[agent_id] = memory
        if changed and self._files:
            with self._reporting():
                self._files.save(agent_id, memory)

    def reset(self, agent_id: str) -> None:
        """Make the agent forget."""
        self._known.pop(agent_id, None)
        if self._files:
            with self._reporting():
                self._files.reset(agent_id)

    @contextlib.contextmanager
    def _reporting(self) -> Iterator[None]:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", cc.MemoryWarning)
            try:
                yield
            except cc.CreatorError as error:
                self._report(str(error))
        for warning in caught:
            self._report(str(warning.message))
