"""An engine's process. What it writes is read only as far as it is asked for."""

import contextlib
import errno
import queue
import signal
import subprocess
import threading
from pathlib import Path
from typing import IO, cast

from creator_core._errors import JobFailure
from creator_core._plugins.outside.tether import Tether

_LONGEST_LINE = 64 * 1024
_CHECK_SECONDS = 0.05
_SECONDS_TO_LEAVE = 0.2


class Program:
    """Talks in lines. It has no deadline of its own: the agent runner has."""

    def __init__(self, arguments: list[str], folder: Path) -> None:
        self._tether = Tether()
        try:
            self._process = self._tether.start(arguments, folder)
        except OSError as error:
            self._tether.cut()
            # The file itself was found a moment ago.
            is_script = error.errno in (errno.ENOENT, errno.ENOEXEC) and folder.is_dir()
            advice = " (a script needs a first line like #!/bin/sh, with no carriage return)"
            reason = f"{error.strerror or error}{advice * is_script}"
            raise JobFailure(f"could not be started: {reason}") from None
        self._input = cast(IO[bytes], self._process.stdin)
        self._lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._may_read = threading.Semaphore(1)
        self._has_answered = self._is_stopped = False
        threading.Thread(target=self._listen, daemon=True).start()

    def send(self, line: str) -> None:
        """Write a line. If the program has gone, `answer` says so."""
        # Taken as the next answer, a stray line would put every later one out of step.
        if self._has_answered and not self._lines.empty():
            stray = self.answer().decode(errors="replace").strip()
            raise JobFailure(f"wrote {stray!r:.60}, though it had not been asked")
        self._write(line)

    def answer(self) -> bytes:
        """The next line, or a `JobFailure`."""
        line = self._next_line()
        if not line:
            with contextlib.suppress(subprocess.TimeoutExpired):
                status = self._process.wait(1)
                if status < 0:
                    raise JobFailure(f"was ended by signal {-status} ({signal.strsignal(-status)})")
                raise JobFailure(f"exited with status {status}")
            raise JobFailure("closed its standard output")
        if len(line) > _LONGEST_LINE:
            raise JobFailure(f"wrote a line of over {_LONGEST_LINE // 1024} kB")
        self._has_answered = True
        self._may_read.release()
        return line

    def stop(self, farewell: str = "") -> None:
        """End it and all that it has started. After a `farewell` it has a moment to go."""
        if farewell:
            self._write(farewell)
        with contextlib.suppress(OSError):
            self._input.close()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(_SECONDS_TO_LEAVE if farewell else 0)
        self._tether.cut()
        self._process.kill()
        self._process.wait()
        self._is_stopped = True
        self._may_read.release()

    def _write(self, line: str) -> None:
        with contextlib.suppress(OSError):
            self._input.write(f"{line}\n".encode())
            self._input.flush()

    def _next_line(self) -> bytes:
        # A child that it leaves behind may keep its output open.
        while True:
            has_crashed = self._process.poll()
            with contextlib.suppress(queue.Empty):
                return self._lines.get(timeout=_CHECK_SECONDS)
            if has_crashed:
                return b""

    def _listen(self) -> None:
        with cast(IO[bytes], self._process.stdout) as output:
            while self._may_read.acquire() and not self._is_stopped:
                self._lines.put(output.readline(_LONGEST_LINE + 1))
