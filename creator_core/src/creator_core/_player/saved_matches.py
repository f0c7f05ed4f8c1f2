"""The matches of the player at this computer, as records in the data folder."""

import contextlib
import functools
import json
import secrets
import time
from collections.abc import Callable, Collection
from pathlib import Path

import attrs

from creator_core._creator_game.game import CREATOR, CreatorGame, stamped_clock
from creator_core._errors import CreatorError, DamagedError, RecordError
from creator_core._host.game import HostedMatch
from creator_core._host.keeper import stored_form
from creator_core._host.local_store import LocalStore, MemoryReviews
from creator_core._host.store import StoredMatch
from creator_core._match.dice import Dice
from creator_core._match.record import MAX_RECORD_BYTES, Record
from creator_core._plugins.registry import Registry
from creator_core._storage import data_dir, write_atomically
from creator_core._table.table import Table


class SavedMatches(LocalStore):
    """A match of CREATOR is the file `matches/ID.json`, from its first change on."""

    def __init__(
        self, registry: Registry, report: Callable[[str], None], dice: Dice | None
    ) -> None:
        super().__init__(report)
        self._game = CreatorGame(registry, dice, None)
        self._folder = data_dir() / "matches"
        self.reviews = _ReviewFiles(data_dir() / "reviews")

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
        self, player: str, games: Collection[str] | None, limit: int, offset: int = 0
    ) -> dict[str, Callable[[], StoredMatch]]:
        """The saved matches by id, and any that the disk refused. One that is read is replayed."""
        if games is not None and CREATOR not in games:
            return {}
        open_now = super().matches_of(player, [CREATOR], len(self._matches))
        unsaved = {id: read() for id, read in open_now.items() if self.is_unsaved(id)}
        order = {
            file.stem: (not _is_finished(file, changed), changed)
            for file, changed in self._files_in(self._folder).items()
        }
        for id, match in unsaved.items():
            order[id] = not match.finished, int(match.updated * 1e9)
        page = sorted(order, key=lambda id: (order[id], id), reverse=True)[offset : offset + limit]
        return {
            id: open_now[id] if id in unsaved else functools.partial(self._read, self._file(id))
            for id in page
        }

    def set_listed(self, player: str, match_id: str, *, listed: bool) -> bool:
        """Move a match's file into the folder `removed`, or out of it."""
        shown = self._file(match_id)
        hidden = self._folder / "removed" / shown.name
        source, target = (hidden, shown) if listed else (shown, hidden)
        if source not in self._files_in(source.parent):
            is_open = super().set_listed(player, match_id, listed=listed)
            return is_open or target in self._files_in(target.parent)
        try:
            target.parent.mkdir(exist_ok=True)
            source.replace(target)
        except OSError as error:
            raise CreatorError(f"{source} cannot be moved: {error.strerror or error}") from error
        self.save_to(match_id, target)
        super().set_listed(player, match_id, listed=listed)
        return True

    def _write(self, match: StoredMatch) -> None:
        # Asking for a rematch changes nothing in the record, and must not change its date.
        if not self._matches[match.id].finished or self.is_unsaved(match.id):
            super()._write(match)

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
        match = HostedMatch(file.stem, CREATOR, game, table, self.PLAYER, owners)
        if clock := stamped_clock(table):
            match.clock = clock
        return attrs.evolve(stored_form(match), kept=0, updated=updated)


@functools.lru_cache(maxsize=10_000)
def _is_finished(file: Path, _changed: int) -> bool:
    """Without a replay. A file that cannot be read goes with the finished ones."""
    try:
        with file.open("rb") as opened:
            return json.loads(opened.read(MAX_RECORD_BYTES))["outcome"] is not None
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return True


class _ReviewFiles(MemoryReviews):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._folder = folder

    def get(self, match_id: str) -> str:
        with contextlib.suppress(OSError, ValueError):
            return super().get(match_id) or (self._folder / f"{match_id}.json").read_text("utf-8")
        return ""

    def put(self, match_id: str, text: str) -> None:
        super().put(match_id, text)
        with contextlib.suppress(OSError):
            write_atomically(self._folder / f"{match_id}.json", text)
