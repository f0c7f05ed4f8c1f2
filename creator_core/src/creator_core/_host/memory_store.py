"""A store that lasts as long as the program."""

import functools
import math
import threading
import time
from collections.abc import Callable, Collection, Mapping, Sequence

import attrs

from creator_core._board.formation import Formation
from creator_core._errors import NoSeatError
from creator_core._host.store import StoredMatch, StoredMemory, StoredProfile
from creator_core._match.history import LazyTurns
from creator_core._message import tr


class MemoryStore:
    """A `Store` for one program, which touches no file."""

    PLAYER = "local"
    """The player at this computer."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._matches: dict[str, StoredMatch] = {}
        self._turns: dict[str, list[object]] = {}
        self._memories: dict[tuple[str, str], StoredMemory] = {}
        self._lists: dict[tuple[str, str], bool] = {}
        self.profiles, self.formations, self.reviews = _Profiles(), _Formations(), _Reviews()
        self._servers = _Heartbeat()
        self._attended: dict[str, _Heartbeat] = {}

    def add(self, match: StoredMatch, *, replacing: str | None = None) -> None:
        with self._lock:
            self._matches.pop(replacing or "", None)
            self._turns.pop(replacing or "", None)
            self._turns[match.id] = []
            self._keep(match)

    def get(self, match_id: str) -> StoredMatch | None:
        with self._lock:
            if match_id not in self._matches:
                return None
            turns = self._turns[match_id]
            at_present = LazyTurns(len(turns), lambda start, stop: turns[start:stop])
            return attrs.evolve(self._matches[match_id], turns=at_present)

    def swap(
        self,
        match: StoredMatch,
        *,
        memories: Sequence[StoredMemory] = (),
        sequel: StoredMatch | None = None,
        withdrawn: Sequence[StoredMatch] = (),
    ) -> bool:
        with self._lock:
            if not all(map(self._is_next, (match, *withdrawn))):
                return False
            for each in match, *withdrawn:
                before = self._matches[each.id]
                self._keep(attrs.evolve(each, due=before.due) if before.finished else each)
            for memory in memories:
                self.swap_memory(memory)
            if sequel:
                self.add(sequel)
            return True

    def challenges_of(self, player: str) -> Sequence[str]:
        with self._lock:
            listed = (match for match in self._matches.values() if match.lobby == "open")
            return [match.id for match in listed if match.starter == player]

    def settle(self, match_id: str, memories: Sequence[StoredMemory]) -> bool:
        with self._lock:
            match = self._matches.get(match_id)
            if match is None or match.due is None or not all(map(self._follows, memories)):
                return False
            for memory in memories:
                self.swap_memory(memory)
            match.due = None
            return True

    def due(self, before: float) -> Sequence[str]:
        with self._lock:
            return [id for id, m in self._matches.items() if m.due is not None and m.due < before]

    def overdue(self, before: float) -> Sequence[str]:
        with self._lock:
            timed = ((id, match.deadline) for id, match in self._matches.items())
            return [id for id, deadline in timed if deadline is not None and deadline <= before]

    def has_deadlines(self) -> bool:
        return bool(self.overdue(math.inf))

    def beat(self, now: float, least_outage: float) -> float:
        with self._lock:
            return self._servers.beat(now, least_outage)

    def last_beat(self, match_id: str | None = None) -> tuple[float | None, float]:
        with self._lock:
            heart = self._attended.get(match_id, _Heartbeat()) if match_id else self._servers
            return heart.latest, heart.downtime

    def attend(self, match_id: str, now: float, least_outage: float) -> float:
        with self._lock:
            return self._attended.setdefault(match_id, _Heartbeat(now, now)).beat(now, least_outage)

    def has_left(self, match_id: str, players: Collection[str]) -> bool:
        """Nobody leaves this store."""
        return False

    def names_of(self, players: Collection[str]) -> Mapping[str, str]:
        """Nobody at this computer needs a name."""
        return {}

    def matches_of(
        self, player: str, games: Collection[str] | None, limit: int, offset: int = 0
    ) -> dict[str, Callable[[], StoredMatch]]:
        with self._lock:
            theirs = [self.get(id) for id in self._matches if self._lists.get((player, id))]
        found = [match for match in theirs if match and (games is None or match.game in games)]
        found.sort(key=lambda match: (match.finished, -match.updated))
        return {m.id: functools.partial(attrs.evolve, m) for m in found[offset : offset + limit]}

    def is_listed(self, player: str, match_id: str) -> bool:
        return self._lists.get((player, match_id), False)

    def set_listed(self, player: str, match_id: str, *, listed: bool) -> bool:
        with self._lock:
            if is_theirs := (player, match_id) in self._lists:
                self._lists[player, match_id] = listed
            return is_theirs

    def delete(self, player: str, match_id: str) -> None:
        """Take a match from a player for good. It stays for anybody else who has it."""
        with self._lock:
            if self._lists.pop((player, match_id), None) is None:
                raise NoSeatError(tr("That is not one of your matches."))
            if all(id != match_id for _, id in self._lists):
                self._matches.pop(match_id, None)
                self._turns.pop(match_id, None)

    def get_memory(self, player: str, agent_id: str) -> StoredMemory:
        return self._memories.get((player, agent_id), StoredMemory(player, agent_id))

    def swap_memory(self, memory: StoredMemory) -> bool:
        with self._lock:
            if is_kept := self._follows(memory):
                self._memories[memory.player, memory.agent_id] = memory
            return is_kept

    def _is_next(self, match: StoredMatch) -> bool:
        before = self._matches.get(match.id)
        return before is not None and before.revision + 1 == match.revision

    def _follows(self, memory: StoredMemory) -> bool:
        kept = self._memories.get((memory.player, memory.agent_id))
        return memory.revision == (kept.revision if kept else 0) + 1

    def _keep(self, match: StoredMatch) -> None:
        added = match.turns[match.kept :]
        if match.kept < len(self._turns[match.id]):
            # A new list, since earlier revisions are still being read from the old one.
            self._turns[match.id] = self._turns[match.id][: match.kept]
        self._turns[match.id] += added
        self._lists |= {(player, match.id): True for player in match.players}
        self._matches[match.id] = attrs.evolve(
            match, turns=(), kept=0, record=str, updated=time.time()
        )


@attrs.define
class _Heartbeat:
    latest: float | None = None
    downtime: float = 0.0

    def beat(self, now: float, least_outage: float) -> float:
        gap = 0.0 if self.latest is None else now - self.latest
        if is_outage := abs(gap) > least_outage:
            self.downtime += gap
        if is_outage or gap >= 0:
            self.latest = now
        return self.downtime


class _Profiles:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._kept: dict[str, StoredProfile] = {}

    def get(self, player: str) -> StoredProfile:
        return self._kept.get(player, StoredProfile(player))

    def swap(self, profile: StoredProfile) -> bool:
        with self._lock:
            if is_kept := profile.revision == self.get(profile.player).revision + 1:
                self._kept[profile.player] = profile
            return is_kept


class _Formations:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._kept: dict[str, dict[str, Formation]] = {}

    def of(self, player: str) -> Sequence[Formation]:
        with self._lock:
            return list(self._kept.get(player, {}).values())

    def put(self, player: str, new: Sequence[Formation], *, replace: bool = False) -> bool:
        with self._lock:
            own = self._kept.setdefault(player, {})
            if is_kept := replace or not any(each.id in own for each in new):
                own |= {each.id: each for each in new}
            return is_kept

    def drop(self, player: str, ids: Collection[str]) -> None:
        with self._lock:
            for id in ids:
                self._kept.get(player, {}).pop(id, None)


class _Reviews:
    def __init__(self) -> None:
        self._kept: dict[str, str] = {}

    def get(self, match_id: str) -> str:
        return self._kept.get(match_id, "")

    def put(self, match_id: str, text: str) -> None:
        self._kept[match_id] = text
