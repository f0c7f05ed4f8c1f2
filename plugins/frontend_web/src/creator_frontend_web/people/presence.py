"""Who has a match open just now, in whichever process."""

import collections
import secrets
import threading
import time
from collections.abc import Callable
from typing import Any

import creator_core as cc
from creator_store import attendance
from creator_store.database import Database

# Longer than the gap between a hidden page's polls, or than a reload.
_LINGER_SECONDS = 5.0
_RENEW_SECONDS, _LEASE_SECONDS = 5.0, 12.0
_PLAYER_DIGITS = 12


class Presence:
    """Each process counts its own followers, and shares them through the database in `exchange`."""

    def __init__(self, database: Database, clock: Callable[[], float] = time.time) -> None:
        self._database, self._clock = database, clock
        self._process = secrets.token_hex(8)
        self._lock = threading.Lock()
        self._following: collections.Counter[str] = collections.Counter()
        self._left: dict[str, float] = {}
        self._elsewhere: set[str] = set()
        self._everyone: set[str] = set()
        self._shared: tuple[set[str], float] = set(), 0.0
        self._listeners: dict[str, list[Callable[[], None]]] = {}

    def arrive(self, match_id: str, player: str) -> Callable[[], None]:
        """Count a player as there, until a moment after the function that this gives is called."""
        key = _key(match_id, player)
        with self._lock:
            self._following[key] += 1

        def leave() -> None:
            with self._lock:
                self._left[key] = self._clock()
                self._following[key] -= 1
                if not self._following[key]:
                    del self._following[key]

        return leave

    def listen(self, match_id: str, listener: Callable[[], None]) -> Callable[[], None]:
        """Call `listener` when someone comes to a match or goes, until told to stop."""
        with self._lock:
            self._listeners.setdefault(match_id, []).append(listener)

        def stop() -> None:
            with self._lock:
                self._listeners[match_id].remove(listener)
                if not self._listeners[match_id]:
                    del self._listeners[match_id]

        return stop

    def has(self, match_id: str, player: str) -> bool:
        """Whether a player is at a match."""
        key = _key(match_id, player)
        return key in self._following or key in self._left or key in self._elsewhere

    def seats_present(self, match: cc.HostedMatch[Any]) -> list[str]:
        """The seats whose players are there."""
        return [seat for seat, player in match.owners.items() if self.has(match.id, player)]

    def exchange(self) -> None:
        """Tell the other processes, hear from them, and tell the listeners. Call it each second."""
        now = self._clock()
        with self._lock:
            self._left = {key: at for key, at in self._left.items() if at > now - _LINGER_SECONDS}
            here = {*self._following, *self._left}
        shared, at = self._shared
        if here != shared or (here and now > at + _RENEW_SECONDS):
            attendance.put(self._database, self._process, here, now, now + _LEASE_SECONDS)
            self._shared = here, now
        self._elsewhere = attendance.elsewhere(self._database, self._process, now)
        before, self._everyone = self._everyone, here | self._elsewhere
        changed = {key.partition(":")[0] for key in before ^ self._everyone}
        with self._lock:
            listeners = [each for id in changed for each in self._listeners.get(id, ())]
        for listener in listeners:
            listener()


def _key(match_id: str, player: str) -> str:
    return f"{match_id}:{player[:_PLAYER_DIGITS]}"
