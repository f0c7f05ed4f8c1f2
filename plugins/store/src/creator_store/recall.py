"""The rows that this process last wrote of matches in play. Reading one is a fifth of a turn."""

import collections
import contextlib
from collections.abc import Sequence
from typing import Any

from creator_store.topics import NAMES
from creator_store.waiting import Waiter, WaitingRoom

_MATCHES_AT_HAND = 4096


class Recall:
    """Another process may have overtaken a row, so it is only for a change, which finds out."""

    def __init__(self, topics: WaitingRoom) -> None:
        self._topics, self._rows = topics, collections.OrderedDict[str, Sequence[Any]]()
        self._names: Waiter | None = None

    def keep(self, row: Sequence[Any]) -> None:
        """The first columns of `matches`, once they are committed."""
        self._rows[row[0]] = row
        if len(self._rows) > _MATCHES_AT_HAND:
            with contextlib.suppress(KeyError):
                self._rows.popitem(last=False)

    def take(self, match_id: str, revision: object) -> Sequence[Any] | None:
        """As a row of `LIVE`, if that is the revision at hand."""
        row = self._rows.pop(match_id, None)
        if row is None or row[1] != revision:
            return None
        if (names := self._names) is None:
            # A name can change with no revision of a match's.
            self._topics.enter(names := Waiter(NAMES, -1, lambda _: None))
            self.close()
            self._names = names
        return *row, names.revision

    def close(self) -> None:
        """Stop listening."""
        if self._names:
            self._topics.leave(self._names)
        self._names = None
