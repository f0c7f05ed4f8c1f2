"""A fair share of what is scarce, for each visitor and each address."""

import collections
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from creator_frontend_web.serving.clients import Client
from creator_frontend_web.serving.errors import BusyError
from creator_store.limits import address_share, is_scarce, visitor_share


class Share:
    """Counts what is held of one thing in this process, and refuses rather than queues."""

    def __init__(self, what: str, capacity: int, per_visitor: int | None = None) -> None:
        self._what, self._capacity = what, capacity
        self._per_visitor = min(visitor_share(capacity), per_visitor or capacity)
        self._lock = threading.Lock()
        self._used = 0
        self._players: collections.Counter[str] = collections.Counter()
        self._addresses: collections.Counter[str] = collections.Counter()

    @contextmanager
    def held(self, client: Client, amount: int = 1) -> Iterator[None]:
        """Hold some, or raise `BusyError`."""
        with self._lock:
            if whose := self._refusal(client, amount):
                raise BusyError(f"Too many {self._what}{whose}Try again in a moment.")
            self._count(client, amount)
        try:
            yield
        finally:
            with self._lock:
                self._count(client, -amount)

    def _refusal(self, client: Client, amount: int) -> str:
        if client.player and self._players[client.player] + amount > self._per_visitor:
            return " from this browser. "
        if self._used + amount > self._capacity:
            return ". "
        if is_scarce(self._used, self._capacity):
            crowding = self._addresses[client.address] >= address_share(self._capacity)
            return " from this address. " if crowding else ""
        return ""

    def _count(self, client: Client, change: int) -> None:
        self._used += change
        for counts, key in (self._players, client.player or ""), (self._addresses, client.address):
            counts[key] += change
            if not counts[key]:
                del counts[key]
