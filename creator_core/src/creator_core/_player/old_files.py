"""Taking in the files that a data folder held before there was one store. They are only read."""

import contextlib
import functools
import json
import os
import random
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import cast
from urllib.parse import quote, unquote

import attrs

from creator_core._errors import CreatorError, JobFailure, describe_exception
from creator_core._formation_files.marks import about
from creator_core._host.game import AnyMatch
from creator_core._host.host import Host
from creator_core._host.profile import Profile
from creator_core._host.store import Belongings, LastingStore, StoredMemory
from creator_core._message import tr
from creator_core._runner.jobs import checked_memory
from creator_core._storage import data_dir
from creator_core._table.memory_files import read_memory
from creator_core._table.view import with_full_stop
from creator_core._text import decode_text

_PROFILE, _REMOVED = "player.json", "matches/removed"
_GAME_IN_FOLDER = {"matches": "creator", _REMOVED: "creator", "creation": "creation"}
_FAILED = "failed/"
# A match may fail only at the end of its replay, and there may be thousands like it.
_SECONDS_TO_FAIL_AGAIN = 0.1


def take_in(host: Host, report: Callable[[str], None]) -> None:
    """Give the owner of the host's `LastingStore` each file that it has not had yet.

    Each that fails is named to `report`, and is tried again by the next call.
    """
    store, folder = cast(LastingStore, host.store), _Folder(host, report)
    try:
        store.take_in_entries(host, report)
        done, files = store.taken_in(), dict(folder.files())
        waiting = [key for key in files if key not in done]
        for key in (key for key in waiting if _FAILED + key not in done):
            if not folder.take(key, files[key]):
                store.take_in(_FAILED + key, Belongings())
        again, wasted = [key for key in waiting if _FAILED + key in done], 0.0
        # In a new order each time, so that none waits for ever behind those that are slow to fail.
        for key in random.Random().sample(again, len(again)):
            began = time.process_time()
            if wasted > _SECONDS_TO_FAIL_AGAIN:
                report(_left(tr("{file} failed before, and waits its turn", file=files[key])))
            elif not folder.take(key, files[key]):
                wasted += time.process_time() - began
    except CreatorError as error:
        report(_left(about(folder.path, error)))


def _left(problem: str) -> str:
    problem = problem if problem.endswith(".") else with_full_stop(problem)
    return tr("Not taken in, and tried again at the next start: {problem}", problem=problem)


class _Folder:
    def __init__(self, host: Host, report: Callable[[str], None]) -> None:
        self.path, self._host, self._report = data_dir(), host, report
        self._store = cast(LastingStore, host.store)

    def files(self) -> Iterator[tuple[str, Path]]:
        """Each by its key, which does not depend on where the folder is."""
        if os.path.exists(self.path / _PROFILE):  # noqa: PTH110 (Path's raises in a locked folder)
            yield _PROFILE, self.path / _PROFILE
        for folder in "memories", *_GAME_IN_FOLDER:
            try:
                files = sorted((self.path / folder).iterdir())
            except (FileNotFoundError, NotADirectoryError):
                continue
            except OSError as error:
                self._report(_left(about(error.filename, error.strerror)))
                continue
            for file in files:
                if file.suffix == ".json" and not file.name.startswith("."):
                    yield f"{folder}/{quote(os.fsencode(file.name))}", file

    def take(self, key: str, file: Path) -> bool:
        """Say whether the file could be read. A failure of the store's is raised."""
        owner = self._store.owner()
        try:
            belongings = self._read(key.rpartition("/")[0], file, owner)
        except Exception as error:  # noqa: BLE001 - one file must not keep the others out
            cause = _cause(error)
            self._report(_left(cause if str(file) in cause else about(file, cause)))
            return False
        self._store.take_in(key, belongings)
        return True

    def _read(self, folder: str, file: Path, owner: str) -> Belongings:
        if folder in _GAME_IN_FOLDER:
            match = self._match(_GAME_IN_FOLDER[folder], file, owner)
            return self._with_its_own(match, file, folder)
        if folder:
            memory = checked_memory(read_memory(file))
            return Belongings(memory=StoredMemory(owner, unquote(file.stem), 1, memory))
        # What it says of each match comes in with that match.
        return Belongings(profile=attrs.evolve(_profile(file), unaided=[], told={}).to_json())

    def _match(self, game_id: str, file: Path, owner: str) -> AnyMatch:
        """Under a new id: the file's name can be guessed, and whoever knows an id can watch."""
        game = self._host.game(game_id)
        match = self._host.seat(game_id, game.from_file(file), owner)
        if clock := game.stamped_clock(match.state):
            running = [] if clock.unmoved else sorted(match.owing & clock.left.keys())
            match.notes.clock = attrs.evolve(clock, running=running, attended=True)
        return match

    def _with_its_own(self, match: AnyMatch, file: Path, folder: str) -> Belongings:
        match.updated = file.stat().st_mtime
        review, old, progress = "", self._old_profile, Profile()
        with contextlib.suppress(OSError, ValueError):  # It can be made again.
            review = decode_text((self.path / "reviews" / file.name).read_bytes())
        if file.stem in old.unaided:
            progress.unaided = [match.id]
        if file.stem in old.told:
            progress.told = {match.id: old.told[file.stem]}
        return Belongings(
            match=self._host.stored_form(match),
            removed=folder == _REMOVED,
            review="" if "\0" in review else review,
            profile=None if progress == Profile() else progress.to_json(),
        )

    @functools.cached_property
    def _old_profile(self) -> Profile:
        with contextlib.suppress(OSError, ValueError, RecursionError, CreatorError):
            return _profile(self.path / _PROFILE)
        return Profile()


def _profile(file: Path) -> Profile:
    return Profile.from_json(json.loads(decode_text(file.read_bytes())))


def _cause(error: Exception) -> str:
    if isinstance(error, OSError):
        return error.strerror or str(error)
    if isinstance(error, ValueError | JobFailure) and not isinstance(error, CreatorError):
        return tr("it is damaged ({reason})", reason=error)
    return describe_exception(error)
