"""What a plugin's page keeps, in the database of the matches."""

import json
import logging
import queue
import re
import secrets
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

import creator_core as cc
from creator_core import tr
from creator_store import owner, topics
from creator_store.database import Database
from creator_store.errors import PageStoreError
from creator_store.room import Room
from creator_store.schema import page_entries
from creator_store.waiting import MISSING, Waiter, WaitingRoom

_LONGEST_KEY = 200
_LARGEST_VALUE = 1_000_000
# Laxer than the rule for names, and it must stay so: a stricter one would hide stored entries.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_REVISIONS = range(2**31 - 1)

_THE_ENTRY = page_entries.c.id == sa.bindparam("entry")
_IS_LIVE = (page_entries.c.updated >= sa.bindparam("expiry")) | (page_entries.c.visitor == owner.ID)
_GET = page_entries.select().where(_THE_ENTRY, _IS_LIVE)
_SWAP = page_entries.update().where(
    _THE_ENTRY, _IS_LIVE, page_entries.c.revision == sa.bindparam("expected")
)
_DROP_IF_EXPIRED = page_entries.delete().where(_THE_ENTRY, ~_IS_LIVE)
_REMOVE = page_entries.delete().where(
    _THE_ENTRY, page_entries.c.revision == sa.bindparam("expected")
)

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class SqlPageStore:
    """The `cc.PageStore` of one page."""

    page: str
    asker: str
    """Whose a new entry is; it may be empty."""
    database: Database
    waiting: WaitingRoom
    room: Room

    def get(self, key: str) -> cc.PageEntry | None:
        """Return the latest revision, if one is kept."""
        # Keys often come from an address, where nonsense should mean "not found".
        if not _is_key(key):
            return None
        row = self.database.first(_GET, **self._which(key))
        try:
            return cc.PageEntry(json.loads(row.value), row.revision) if row else None
        except (ValueError, TypeError, RecursionError):
            self._set_aside(key)
            return None

    def put(self, key: str, value: Any, expected_revision: int) -> bool:
        """Keep the next revision only if the expected one is kept, and say whether it was."""
        if not _is_key(key):
            raise PageStoreError(f"A key must be 1 to {_LONGEST_KEY} printable characters.")
        if expected_revision not in _REVISIONS:
            return False
        which, now, revision = self._which(key), self.room.now(), expected_revision + 1
        row = {"revision": revision, "updated": now, "value": _encode(value)}
        is_new = expected_revision == 0
        with self.database.writing(alone=is_new) as connection:
            if is_new:
                if connection.execute(_GET, which).first():
                    return False
                self.room.require_for_page_entry(connection, self.asker, self.page)
                row |= {"visitor": self.asker, "source": self.room.source(self.asker)}
                row |= {"id": self._id(key), "page": self.page}
                connection.execute(page_entries.insert(), row)
            else:
                changes = {**row, **which, "expected": expected_revision}
                if not connection.execute(_SWAP, changes).rowcount:
                    return False
            topics.announce(connection, page_entries, self._id(key), revision)
        return True

    def delete(self, key: str, expected_revision: int | None = None) -> bool:
        """Delete an entry, or only its expected revision, and say whether it was there."""
        if not _is_key(key) or (expected_revision or 0) not in _REVISIONS:
            return False
        deletion = page_entries.delete().where(_THE_ENTRY, _IS_LIVE)
        if expected_revision is not None:
            deletion = deletion.filter_by(revision=expected_revision)
        with self.database.writing() as connection:
            if not connection.execute(deletion, self._which(key)).rowcount:
                return False
            topics.announce(connection, page_entries, self._id(key), MISSING)
        return True

    def wait(
        self, key: str, revision: int, timeout: float, gone: Future[None] | None = None
    ) -> bool:
        """Block until the kept revision differs (True), time is up or `gone` is done."""
        if not _is_key(key):
            return revision != 0
        if self.get(key) is None:
            # The waiting room would take an expired row for a live one.
            with self.database.writing() as connection:
                connection.execute(_DROP_IF_EXPIRED, self._which(key))
        news: queue.SimpleQueue[bool] = queue.SimpleQueue()
        waiter = Waiter(self._id(key), revision or MISSING, lambda _: news.put(True))
        try:
            self.waiting.enter(waiter)
            if gone:
                gone.add_done_callback(lambda _: news.put(False))
            return news.get(timeout=max(timeout, 0))
        except queue.Empty:
            return False
        finally:
            self.waiting.leave(waiter)

    def entries(self) -> dict[str, float]:
        """Every key, with the time of its entry's last change."""
        query = sa.select(page_entries.c.id, page_entries.c.updated)
        with self.database.reading() as connection:
            rows = connection.execute(query.where(page_entries.c.page == self.page))
            return {id.partition("/")[2]: updated for id, updated in rows}

    def remove(self, connection: sa.Connection, key: str, revision: int) -> bool:
        """Drop one revision of an entry, and say whether it was there."""
        which = {"entry": self._id(key), "expected": revision}
        return bool(connection.execute(_REMOVE, which).rowcount)

    def _set_aside(self, key: str) -> None:
        # No page's id has a dot, so none can reach it there.
        aside = f"{self.page}.damaged-{secrets.token_hex(4)}"
        move = page_entries.update().where(page_entries.c.id == self._id(key))
        with self.database.writing() as connection:
            connection.execute(move.values(id=f"{aside}/{key}", page=aside))
        _log.error("The entry %s is damaged, and is now %s/%s.", self._id(key), aside, key)

    def _id(self, key: str) -> str:
        # A page's id holds no slash, so no key reaches another page's entries.
        return f"{self.page}/{key}"

    def _which(self, key: str) -> dict[str, object]:
        return {"entry": self._id(key), "expiry": self.room.expiry()}


def _is_key(key: str) -> bool:
    return 0 < len(key) <= _LONGEST_KEY and not _UNPRINTABLE.search(key)


def _encode(value: object) -> str:
    try:
        text = json.dumps(value, separators=(",", ":"), allow_nan=False)
    except (TypeError, ValueError, RecursionError) as error:
        raise PageStoreError(f"Only JSON can be stored: {error}.") from error
    if len(text) > _LARGEST_VALUE:
        raise PageStoreError(
            tr("This is too large to store: over {most:,} bytes.", most=_LARGEST_VALUE)
        )
    return text
