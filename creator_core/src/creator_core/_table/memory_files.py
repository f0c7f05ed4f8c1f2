"""Agents' memories as the files of a folder."""

import contextlib
import json
from collections.abc import Callable, Iterator
from pathlib import Path
from urllib.parse import quote

from creator_core._errors import CreatorError
from creator_core._storage import set_aside, write_atomically
from creator_core._table.agent import Memory

_FORMAT = "creator-memory"
_VERSION = 1


class MemoryFiles:
    """A file that cannot be reached, or is from a newer Creator, raises a `CreatorError`."""

    def __init__(self, folder: Path, warn: Callable[[str], None]) -> None:
        self._folder, self._warn = folder, warn

    def load(self, agent_id: str) -> Memory:
        """The memory; empty at first. A damaged file is set aside, with a warning."""
        with self._file(agent_id, "read") as path:
            try:
                return read_memory(path)
            except FileNotFoundError:
                return {}
            except ValueError:
                aside = set_aside(path)
        message = f"The memory of {agent_id} was damaged, so it starts afresh. It is now {aside}."
        self._warn(message)
        return {}

    def save(self, agent_id: str, memory: Memory) -> None:
        """Keep a memory that an `AgentRunner` gave back. A crash leaves the old one or the new."""
        text = json.dumps({"format": _FORMAT, "version": _VERSION, "memory": memory})
        self.load(agent_id)  # So that a damaged or newer file is not overwritten.
        with self._file(agent_id, "saved") as path:
            write_atomically(path, text + "\n")

    def reset(self, agent_id: str) -> None:
        """Make the agent forget everything."""
        with self._file(agent_id, "reset") as path:
            path.unlink(missing_ok=True)

    @contextlib.contextmanager
    def _file(self, agent_id: str, done: str) -> Iterator[Path]:
        path = self._folder / f"{quote(agent_id, safe='')}.json"
        try:
            yield path
        except OSError as error:
            raise CreatorError(
                f"The memory of {agent_id}, {path}, cannot be {done}: {error.strerror or error}"
            ) from error


def read_memory(path: Path) -> Memory:
    """The memory in a file; `ValueError` if it is damaged."""
    try:
        data = json.loads(path.read_bytes(), parse_constant=_refuse)
        if data["format"] != _FORMAT:
            raise ValueError("it is not a memory")
        if data["version"] > _VERSION:
            raise CreatorError(f"{path} is from a newer Creator. Update Creator to use it.")
        return {**data["memory"]}
    except (LookupError, TypeError, RecursionError) as error:
        raise ValueError("it is not a memory") from error


def _refuse(constant: str) -> None:
    raise ValueError(f"{constant} is not JSON")
