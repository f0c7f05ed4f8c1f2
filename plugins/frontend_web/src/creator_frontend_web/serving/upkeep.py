"""What a server does with no request: flags, steps left undone, who is there, new formations."""

import functools
import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

import creator_core as cc
from creator_store.errors import UnavailableError

_LOOK_EVERY_SECONDS = 1.0
# The process that stored a step usually takes it well within this time.
_GRACE_SECONDS = 3.0

_log = logging.getLogger(__name__)


class Upkeep:
    """One thread, which goes its round each second."""

    def __init__(self, host: cc.Host, *chores: Callable[[], object]) -> None:
        self._host = host
        self._chores = host.watch_clocks, host.registry.refresh_formations, *chores
        self._stopped = threading.Event()
        self._taken_up: dict[str, Future[Any]] = {}

    def start(self) -> None:
        """Start the thread."""
        threading.Thread(target=self._run, name="upkeep", daemon=True).start()

    def stop(self) -> None:
        """End the thread."""
        self._stopped.set()

    def look(self, grace: float = 0.0) -> list[Future[Any]]:
        """Take up every match that has been due for `grace` seconds."""
        taken_up = {}
        for match_id in self._host.due(grace):
            earlier = self._taken_up.get(match_id)
            if earlier is None or (earlier.done() and not _is_hopeless(earlier)):
                earlier = self._host.catch_up(match_id)
                if _is_hopeless(earlier):
                    _log.warning("The match %s cannot go on. %s", match_id, earlier.exception())
            taken_up[match_id] = earlier
        self._taken_up = taken_up
        return list(taken_up.values())

    def _run(self) -> None:
        grace = 0.0
        while not self._stopped.is_set():
            look: Callable[[], object] = functools.partial(self.look, grace)
            for chore in *self._chores, look:
                try:
                    chore()
                except UnavailableError:
                    pass  # It has been logged, and the next round may succeed.
                except Exception:  # noqa: BLE001 - without this thread no flag would fall
                    _log.exception("The server's upkeep failed, and goes on.")
            grace = _GRACE_SECONDS
            self._stopped.wait(_LOOK_EVERY_SECONDS)


def _is_hopeless(attempt: Future[Any]) -> bool:
    fault = attempt.exception() if attempt.done() else None
    return isinstance(fault, cc.DamagedError | cc.MissingPluginError)
