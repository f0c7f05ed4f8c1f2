"""A fair share of what is scarce, for each visitor and each address."""

import collections
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from creator_core import joined, tr
from creator_frontend_web.serving.clients import Client
from creator_frontend_web.serving.errors import BusyError
from creator_store.limits import address_share, is_scarce, visitor_share


class Share:
    """Counts what is held of one thing in this process, and refuses rather than queues."""

    def __init__(self, too_many: str, capacity: int, per_visitor: int | None = None) -> None:
        self._too_many, self._capacity = too_many, capacity
        self._per_visitor = min(visitor_share(capacity), per_visitor or capacity)
        self._lock = threading.Lock()
        self._used = 0
        self._players: collections.Counter[str] = collections.Counter()
        self._addresses: collections.Counter[str] = collections.Counter()

    @contextmanager
    def held(self, client: Client, amount: int = 1) -> Iterator[None]:
        """Hold some, or raise `BusyError`."""
        with self._lock:
            if (whose := self._refusal(client, amount)) is not None:
                raise BusyError(joined([self._too_many, whose, tr("Try again in a moment.")]))
            self._count(client, amount)
        try:
            yield
        finally:
            with self._lock:
                self._count(client, -amount)

    def _refusal(self, client: Client, amount: int) -> str | None:
        """Who has had their share, if it is not everybody; or None, if there is room."""
        if client.player and self._players[client.player] + amount > self._per_visitor:
            return tr("Too many of them come from this browser.")
        if self._used + amount > self._capacity:
            return ""
        if is_scarce(self._used, self._capacity):
            crowding = self._addresses[client.address] >= address_share(self._capacity)
            return tr("Too many of them come from this address.") if crowding else None
        return None

    def _count(self, client: Client, change: int) -> None:
        self._used += change
        for counts, key in (self._players, client.player or ""), (self._addresses, client.address):
            counts[key] += change
            if not counts[key]:
                del counts[key]
