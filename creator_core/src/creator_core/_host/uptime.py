"""The time that clocks run by: neither an outage nor setting the machine's clock moves it."""

import functools
from collections.abc import Callable

from creator_core._host.store import MatchStore

# A host beats every second while a clock runs, so a longer silence of them all is an outage.
_LEAST_OUTAGE = 2.0
_BEAT_EVERY = 0.9
_MATCHES_AT_HAND = 64


class Uptime:
    """Hosts store heartbeats, and the store adds up the gaps.

    The servers share one heartbeat. An attended match has its own, which its players keep going by
    reading it: so it stands once none is shown it, whether they left, slept or were killed.
    """

    def __init__(self, store: MatchStore, clock: Callable[[], float], *, serves: bool) -> None:
        self._store, self._clock = store, clock
        self._of_servers = _Pulse(store.beat, clock) if serves else self._overheard
        self._of_match = functools.lru_cache(_MATCHES_AT_HAND)(
            lambda id: _Pulse(functools.partial(store.attend, id), clock)
        )

    def __call__(self, attended: str | None = None) -> float:
        """The servers' time; or the seconds for which the match with this id has been shown."""
        return self._of_match(attended)() if attended else self._of_servers()

    def glimpse(self, attended: str) -> tuple[float, bool]:
        """A match's time, and whether it runs, for a watcher. That does not keep it going."""
        now, (beat, downtime) = self._clock(), self._store.last_beat(attended)
        runs = beat is not None and abs(now - beat) <= _LEAST_OUTAGE
        return (now if runs else beat or 0.0) - downtime, runs

    def _overheard(self) -> float:
        now, (beat, downtime) = self._clock(), self._store.last_beat()
        return (now if beat is None or abs(now - beat) <= _LEAST_OUTAGE else beat) - downtime


class _Pulse:
    def __init__(self, beat: Callable[[float, float], float], clock: Callable[[], float]) -> None:
        self._beat, self._clock = beat, clock
        self._latest = -float("inf"), 0.0

    def __call__(self) -> float:
        """The seconds since the epoch, less all outages and steps, which are credited first."""
        now, (beat, downtime) = self._clock(), self._latest
        # Since a recent beat of our own there can have been no outage.
        if not 0 <= now - beat < _BEAT_EVERY:
            downtime = self._beat(now, _LEAST_OUTAGE)
            self._latest = now, downtime
        return now - downtime
