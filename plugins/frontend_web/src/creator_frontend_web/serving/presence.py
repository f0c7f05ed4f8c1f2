"""Who is watching what just now, in whichever process."""

import collections
import contextlib
import secrets
import threading
import time
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from typing import Any

import creator_core as cc
from creator_core.store import is_bot
from creator_frontend_web.serving.clients import Client
from creator_store import attendance, devices
from creator_store.database import Database
from creator_store.topics import LOBBY, inbox

# Longer than the gap between a hidden page's polls, or than a reload.
_LINGER_SECONDS = 5.0
_RENEW_SECONDS, _LEASE_SECONDS = 5.0, 12.0
# More than a transaction takes, or than the clocks of a database's machines differ.
_OVERLAP_SECONDS = 15
_PLAYER_DIGITS = 12


@dataclass(eq=False, slots=True)
class _Follower:
    place: str
    client: Client
    on_company: Callable[[], None]
    on_signed_out: Callable[[], None]


class Presence:
    """Each process counts its own followers, and shares them through the database in `exchange`."""

    def __init__(self, database: Database, clock: Callable[[], float] = time.time) -> None:
        self._database, self._clock = database, clock
        self._process = secrets.token_hex(8)
        self._lock = threading.Lock()
        self._followers: set[_Follower] = set()
        self._here: collections.Counter[str] = collections.Counter()
        self._left: dict[str, float] = {}
        self._elsewhere: set[str] = set()
        self._everyone: set[str] = set()
        self._shared: tuple[set[str], float] = set(), 0.0
        self._looked = clock()
        self.challenges: set[str] = set()
        """Those last shown in the lobby, which hears who comes to them or goes."""

    @contextlib.contextmanager
    def following(
        self,
        place: str,
        client: Client,
        on_company: Callable[[], None],
        on_signed_out: Callable[[], None],
    ) -> Iterator[None]:
        """Be at a match or in the lobby, and hear when anyone comes or goes."""
        follower = _Follower(place, client, on_company, on_signed_out)
        with self._lock:
            self._followers.add(follower)
            if client.player:
                self._here[_key(place, client.player)] += 1
        try:
            yield
        finally:
            self._depart(follower)

    def drop_by(self, place: str, player: str) -> None:
        """Count a player as there for a moment."""
        with self._lock:
            self._left[_key(place, player)] = self._clock()

    def has(self, place: str, player: str) -> bool:
        """Whether a player is there."""
        key = _key(place, player)
        return key in self._here or key in self._left or key in self._elsewhere

    def bots(self) -> set[str]:
        """Those that watch their inbox, and so would hear of a challenge."""
        with self._lock:
            keys = [*self._here, *self._left, *self._elsewhere]
        places = (key.rpartition(":")[0] for key in keys)
        return {place.removeprefix(inbox("")) for place in places if is_bot(place)}

    def players_at(self, places: Collection[str]) -> dict[str, set[str]]:
        """Who is at each of some places through this process."""
        found = collections.defaultdict(set)
        for follower in self._all_followers() if places else ():
            if follower.place in places and follower.client.player:
                found[follower.place].add(follower.client.player)
        return found

    def seats_present(self, match: cc.HostedMatch[Any]) -> list[str]:
        """The seats whose players are there. The lobby takes a challenger to their match."""
        places = [match.id, LOBBY] if match.public and match.open_seats else [match.id]
        return [
            seat
            for seat, player in match.owners.items()
            if any(self.has(place, match.notes.screen or player) for place in places)
        ]

    def exchange(self) -> None:
        """Tell the other processes, hear from them, and tell the followers. Call it each second."""
        now = self._clock()
        self.shut_out_changed()
        with self._lock:
            self._left = {key: at for key, at in self._left.items() if at > now - _LINGER_SECONDS}
            here = {*self._here, *self._left}
        shared, at = self._shared
        if here != shared or (here and now > at + _RENEW_SECONDS):
            attendance.put(self._database, self._process, here, now, now + _LEASE_SECONDS)
            self._shared = here, now
        self._elsewhere = attendance.elsewhere(self._database, self._process, now)
        before, self._everyone = self._everyone, here | self._elsewhere
        if changed := {key.rpartition(":")[0] for key in before ^ self._everyone} - {LOBBY}:
            changed |= {LOBBY} if changed & self.challenges or any(map(is_bot, changed)) else set()
            for follower in self._all_followers():
                if follower.place in changed:
                    follower.on_company()

    def shut_out_changed(self) -> None:
        """Stop taking for their players those whose cookies have ended or passed to another."""
        now = self._clock()
        since = min(self._looked, now) - _OVERLAP_SECONDS
        if self._here and (changed := devices.changed_since(self._database, since)):
            for follower in self._all_followers():
                client = follower.client
                if changed.get(client.device, client.player) != client.player:
                    self._depart(follower)
                    follower.on_signed_out()
        self._looked = now

    def _all_followers(self) -> list[_Follower]:
        with self._lock:
            return list(self._followers)

    def _depart(self, follower: _Follower) -> None:
        with self._lock:
            if follower in self._followers and follower.client.player:
                key = _key(follower.place, follower.client.player)
                self._left[key] = self._clock()
                self._here[key] -= 1
                if not self._here[key]:
                    del self._here[key]
            self._followers.discard(follower)


def _key(place: str, player: str) -> str:
    return f"{place}:{player[:_PLAYER_DIGITS]}"
