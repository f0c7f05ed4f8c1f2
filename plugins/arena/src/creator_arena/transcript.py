"""What one process prints, taken a game at a time. A flood costs neither memory nor disk."""

import os
import queue
import secrets
import threading

_MOST_BYTES = 16 * 1024
_READ_BYTES = 64 * 1024


class Transcript:
    """Collects what is written to the file descriptor `input`."""

    def __init__(self) -> None:
        self._output, self.input = os.pipe()
        self._mark = secrets.token_hex(16).encode()
        self._parts: queue.SimpleQueue[str] = queue.SimpleQueue()
        self._lock = threading.Lock()
        self._is_closed = False
        threading.Thread(target=self._listen, daemon=True).start()

    def take(self) -> str:
        """The end of what was written since the last call."""
        with self._lock:
            if self._is_closed:
                return ""
            # Once the mark has come through the pipe, so has all that went in before it.
            os.write(self.input, self._mark)
            return self._parts.get()

    def close(self) -> None:
        """The thread ends when the process has let go too."""
        with self._lock:
            if not self._is_closed:
                self._is_closed = True
                os.close(self.input)

    def _listen(self) -> None:
        kept, dropped = b"", 0
        while chunk := os.read(self._output, _READ_BYTES):
            kept += chunk
            part, mark, rest = kept.partition(self._mark)
            dropped += max(len(part) - _MOST_BYTES, 0)
            kept = part[-_MOST_BYTES:]
            if mark:
                note = f"[{dropped:,} bytes are left out]\n" if dropped else ""
                self._parts.put(note + kept.decode(errors="replace"))
                kept, dropped = rest, 0
        os.close(self._output)
