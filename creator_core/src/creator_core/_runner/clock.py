"""A clock that stands still while this process does: suspended, or on a computer that sleeps."""

import threading
import time

TICK_SECONDS = 0.05
_LEAST_PAUSE = 3 * TICK_SECONDS


class AwakeClock:
    """It must be read every `TICK_SECONDS`. A longer gap in which nothing ran is a pause."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._read_at, self._worked = time.perf_counter(), time.process_time()
        self._seconds = 0.0

    def __call__(self) -> float:
        """The seconds so far, without the pauses."""
        with self._lock:
            now, worked = time.perf_counter(), time.process_time()
            gap, work = now - self._read_at, worked - self._worked
            self._seconds += work if gap - work > _LEAST_PAUSE else gap
            self._read_at, self._worked = now, worked
            return self._seconds

    def keep_ticking(self) -> None:
        """Have a thread read it, for a caller that cannot."""

        def tick() -> None:
            while True:
                time.sleep(TICK_SECONDS)
                self()

        threading.Thread(target=tick, daemon=True).start()
