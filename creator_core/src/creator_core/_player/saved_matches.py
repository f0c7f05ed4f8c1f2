"""The matches of the player at this computer, as records in the data folder."""

import contextlib
import functools
import json
import secrets
import time
from collections.abc import Callable, Collection
from pathlib import Path

import attrs

from creator_core._errors import CreatorError, DamagedError, RecordError
from creator_core._host.creator_game import CREATOR, CreatorGame
from creator_core._host.game import HostedMatch
from creator_core._host.local_store import LocalStore
from creator_core._host.shelf import stored_form
from creator_core._host.store import StoredMatch
from creator_core._match.dice import Dice
from creator_core._match.record import MAX_RECORD_BYTES, Record
from creator_core._plugins.registry import Registry
from creator_core._storage import data_dir
from creator_core._table.table import Table


class SavedMatches(LocalStore):
    """A match of CREATOR is the file `matches/ID.json`, from its first change on."""

    def __init__(
        self, registry: Registry, report: Callable[[str], None], dice: Dice | None
    ) -> None:
        super().__init__(report)
        self._game = CreatorGame(registry, dice, None)
        self._folder = data_dir() / "matches"

    def new_id(self) -> str:
        """An id that makes a file's name. No earlier match is ever overwritten."""
        return f"{time.strftime('%Y-%m-%d-%H%M%S')}-{secrets.token_hex(2)}"

    def add(self, match: StoredMatch, *, replacing: str | None = None) -> None:
        """Keep a new match."""
        super().add(match, replacing=replacing)
        if match.game == CREATOR:
            self.save_to(match.id, self._file(match.id))

    def get(self, match_id: str) -> StoredMatch | None:
        """The latest revision of a match, from its file if it is not open yet."""
        if super().get(match_id) is None and self._file(match_id) in self._files_in(self._folder):
            self.add(self._read(self._file(match_id)))
        return super().get(match_id)

    def matches_of(
        self,
        player: str,
        games: Collection[str] | None,
        limit: int,
        offset: int = 0,
        *,
        unfinished_first: bool = False,
    ) -> dict[str, Callable[[], StoredMatch]]:
        """The saved matches by id. Only one that is read is replayed."""
        files = self._files_in(self._folder) if games is None or CREATOR in games else {}
        ordered = sorted(files, key=lambda file: (files[file], file), reverse=True)
        if unfinished_first:
            ordered.sort(key=lambda file: _is_finished(file, files[file]))
        page = ordered[offset : offset + limit]
        return {file.stem: functools.partial(self._read, file) for file in page}

    def set_listed(self, player: str, match_id: str, *, listed: bool) -> bool:
        """Move a match's file into the folder `removed`, or out of it."""
        shown = self._file(match_id)
        hidden = self._folder / "removed" / shown.name
        source, target = (hidden, shown) if listed else (shown, hidden)
        if source not in self._files_in(source.parent):
            return target in self._files_in(target.parent)
        try:
            target.parent.mkdir(exist_ok=True)
            source.replace(target)
        except OSError as error:
            raise CreatorError(f"{source} cannot be moved: {error.strerror or error}") from error
        self.save_to(match_id, target)
        return True

    def _file(self, match_id: str) -> Path:
        return self._folder / f"{match_id}.json"

    def _files_in(self, folder: Path) -> dict[Path, int]:
        """Each record, and when it was changed."""
        files = {}
        with contextlib.suppress(OSError):
            for file in folder.glob("*.json"):
                with contextlib.suppress(OSError):
                    files[file] = file.stat().st_mtime_ns
        return files

    def _read(self, file: Path) -> StoredMatch:
        game = self._game
        try:
            table = Table.from_record(Record.load(file, game.registry.variants))
            updated = file.stat().st_mtime
        except (RecordError, OSError) as error:
            raise DamagedError(str(error)) from error
        owners = dict.fromkeys(game.seats_to_hold(table), self.PLAYER)
        match = HostedMatch(file.stem, CREATOR, game, table, self.PLAYER, owners, {})
        return attrs.evolve(stored_form(match), kept=0, updated=updated)


@functools.lru_cache(maxsize=10_000)
def _is_finished(file: Path, _changed: int) -> bool:
    """Without a replay. A file that cannot be read goes with the finished ones."""
    try:
        with file.open("rb") as opened:
            return json.loads(opened.read(MAX_RECORD_BYTES))["outcome"] is not None
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return True
