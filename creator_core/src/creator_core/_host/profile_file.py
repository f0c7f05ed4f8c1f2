"""The profile of the player at this computer: `player.json` in the data folder."""

import json
from collections.abc import Callable, Mapping
from typing import Any

from creator_core._errors import MissingPluginError
from creator_core._host.progress import Profile
from creator_core._storage import data_dir, set_aside, write_atomically


class ProfileFile:
    """A file that fails never stops play: `report` is told once, and it is left alone."""

    def __init__(self, report: Callable[[str], None]) -> None:
        self._report, self._path = report, data_dir() / "player.json"
        self._is_readable = self._is_saved = True

    def load(self) -> Mapping[str, Any] | None:
        """The profile; None if the file is missing or out of date. A damaged one is set aside."""
        if not (self._is_readable and self._is_saved):
            return None
        try:
            try:
                return Profile.from_json(json.loads(self._path.read_bytes())).to_json()
            except (ValueError, RecursionError):
                aside = set_aside(self._path)
                self._report(f"Your progress was damaged, so it starts afresh. It is now {aside}.")
        except (FileNotFoundError, NotADirectoryError):
            pass
        except (OSError, MissingPluginError) as error:
            self._is_readable = False
            self._complain(error)
        return None

    def save(self, data: Mapping[str, Any]) -> None:
        """Write the profile, unless that would replace one that could not be read."""
        if not self._is_readable:
            return
        was_saved = self._is_saved
        try:
            write_atomically(self._path, json.dumps(data, indent=1) + "\n")
            self._is_saved = True
        except OSError as error:
            self._is_saved = False
            if was_saved:
                self._complain(error)

    def _complain(self, error: Exception) -> None:
        cause = getattr(error, "strerror", None) or error
        self._report(f"Your choices and progress are not being kept in {self._path}: {cause}")
