"""Keeps tables in the page's store, with a list of each visitor's latest."""

import hashlib
import re
import secrets
from collections.abc import Callable, Iterator
from contextlib import suppress
from http import HTTPStatus
from typing import Any, NamedTuple

import creator_core as cc
from creator_game_creation.engine import CreationError
from creator_game_creation.web.table import RefusalError, Table

_ID = re.compile(r"[0-9a-f]{20}")
_LISTED = 20
_LIST_VERSION = 1


class Stored(NamedTuple):
    """A table as of one revision."""

    id: str
    revision: int
    table: Table


class Tables:
    """Every change is a compare-and-swap, so several servers can share the store."""

    def __init__(self, store: cc.PageStore) -> None:
        self._store = store

    def add(self, table: Table) -> Stored:
        """Store a new table under an id that cannot be guessed."""
        while True:
            game_id = secrets.token_hex(10)
            if self._store.put(_game_key(game_id), table.to_json(), 0):
                return Stored(game_id, 1, table)

    def get(self, game_id: str) -> Stored:
        """The table as it stands."""
        entry = self._store.get(_game_key(game_id))
        if entry is None:
            raise _no_game()
        return Stored(game_id, entry.revision, Table.from_json(entry.value))

    def wait(self, game_id: str, revision: int, seconds: float) -> None:
        """Return once the table is past `revision`, or the time is up."""
        self._store.wait(_game_key(game_id), revision, seconds)

    def change(self, game_id: str, action: Callable[[Table], Table]) -> Stored:
        """Apply `action`, afresh if somebody else's change lands first."""
        while True:
            _, revision, table = self.get(game_id)
            changed = action(table)
            if self._store.put(_game_key(game_id), changed.to_json(), revision):
                return Stored(game_id, revision + 1, changed)

    def remember(self, visitor: str, game_id: str) -> None:
        """Put a game at the top of the visitor's list."""
        # A store too full for the list must not hide a game that is already made.
        with suppress(cc.CreatorError):
            while True:
                ids, revision = self._list(visitor)
                latest = list(dict.fromkeys([game_id, *ids]))[:_LISTED]
                value: Any = {"version": _LIST_VERSION, "games": latest}
                if self._store.put(_list_key(visitor), value, revision):
                    return

    def of(self, visitor: str) -> Iterator[Stored]:
        """The visitor's games, newest first, less those that expired or cannot be read."""
        for game_id in self._list(visitor)[0]:
            with suppress(RefusalError, CreationError):
                yield self.get(game_id)

    def _list(self, visitor: str) -> tuple[list[str], int]:
        entry = self._store.get(_list_key(visitor))
        if entry is None:
            return [], 0
        value: Any = entry.value
        return value["games"] if value.get("version") == _LIST_VERSION else [], entry.revision


def _game_key(game_id: str) -> str:
    if not _ID.fullmatch(game_id):
        raise _no_game()
    return f"game-{game_id}"


def _list_key(visitor: str) -> str:
    return f"list-{hashlib.sha256(visitor.encode()).hexdigest()[:32]}"


def _no_game() -> RefusalError:
    return RefusalError(HTTPStatus.NOT_FOUND, "There is no such game. It may have expired.")
