"""When each named player was last here. A player costs one write in five minutes at most."""

import time

from creator_store import club
from creator_store.database import Database

_SECONDS = 300


class LastVisits:
    """Requests `note` their players, and the upkeep `store`s them."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._noted: set[str] = set()
        self._stored: set[str] = set()
        self._period = 0.0

    def note(self, player: str) -> None:
        """A player is here."""
        self._noted.add(player)

    def store(self) -> None:
        """Write down those who are new in these five minutes."""
        now = time.time()
        if now // _SECONDS != self._period:
            self._period, self._stored = now // _SECONDS, set()
        noted = self._noted.copy()
        club.note_visits(self._database, noted - self._stored, now)
        self._stored |= noted
        self._noted -= noted
