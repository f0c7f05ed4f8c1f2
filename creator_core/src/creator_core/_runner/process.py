"""The parent's handle on one worker process.

Workers are plain subprocesses, not `multiprocessing` children. So they never import the
caller's main script, and they can be started from a frozen program or a daemonic process.
"""

import contextlib
import os
import pickle
import queue
import subprocess
import sys
import sysconfig
import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import IO, Any, cast

from creator_core._errors import AgentError
from creator_core._message import Message, tr
from creator_core._runner.clock import TICK_SECONDS, AwakeClock
from creator_core._runner.worker import WORKER_FLAG

_STARTUP_SECONDS = 120.0

_TOO_SLOW = tr("{name} took longer than {seconds} s and was stopped")
_TOO_SLOW_TO_START = tr("{name} took longer than {seconds} s to start and was stopped")
_EXITED = tr("{name} exited with status {status}")


class JobError(AgentError):
    """A job in a worker raised, overran its deadline or died."""

    def __init__(self, who: str, reason: str, notes: tuple[Any, ...] = (), said: str = "") -> None:
        """`said` is the whole as a message, for a failure that a player can make sense of."""
        super().__init__(who, reason, notes, said)
        self._said = said
        self.who = who
        self.reason = reason
        self.notes = notes
        """What the job passed to `checkpoint`, oldest first."""

    def __str__(self) -> str:
        return self._said or f"{self.who} {self.reason}"


def python_program() -> str:
    """The interpreter. Where Python is embedded in a server, `sys.executable` is not it."""
    if Path(sys.executable or "").name.lower().startswith(("python", "pypy")):
        return sys.executable
    names = f"bin/python{sysconfig.get_python_version()}", "Scripts/python.exe", "python.exe"
    places = (Path(home, name) for home in (sys.prefix, sys.base_exec_prefix) for name in names)
    return str(next(filter(Path.is_file, places), sys.executable))


def creator_program() -> list[str]:
    """The command that starts this Creator afresh."""
    frozen = getattr(sys, "frozen", False)
    return [sys.executable] if frozen else [python_program(), "-P", "-m", "creator_core"]


def _creation_flags() -> int:
    flags = 0
    if sys.platform == "win32":
        import ctypes

        # Sharing our console shows what an agent prints, and a new group ignores its Ctrl-C.
        # If we have no console, Windows would open one for each worker.
        has_console = ctypes.windll.kernel32.GetConsoleCP()
        flags = subprocess.CREATE_NEW_PROCESS_GROUP if has_console else subprocess.CREATE_NO_WINDOW
    return flags


class WorkerProcess:
    """Runs one job at a time, and is killed if a job overruns."""

    def __init__(self, output: int | None) -> None:
        environment = {
            # Workers already use every core; more threads in each would only contend.
            "OPENBLAS_NUM_THREADS": "1",
            **os.environ,
            "PYTHONPATH": os.pathsep.join(os.path.abspath(folder) for folder in sys.path),  # noqa: PTH100
        }
        self._process = subprocess.Popen(
            [*creator_program(), WORKER_FLAG],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=output,
            env=environment,
            # Ctrl-C is for the parent, which then stops its workers.
            start_new_session=True,
            creationflags=_creation_flags(),
        )
        self._requests = cast(IO[bytes], self._process.stdin)
        self._answers: queue.SimpleQueue[tuple[str, Any]] = queue.SimpleQueue()
        self._notes: list[Any] = []
        self._ready = self._interrupted = False
        # Time for which this process was stopped is no agent's fault.
        self._clock = AwakeClock()
        self._job_seconds = _STARTUP_SECONDS
        self._allow(_STARTUP_SECONDS)
        threading.Thread(target=self._listen, daemon=True).start()

    @property
    def alive(self) -> bool:
        """Whether it can take another job."""
        return not self._interrupted and self._process.poll() is None

    def run(
        self,
        who: str,
        function: Callable[..., Any],
        args: tuple[Any, ...],
        timeout: float,
        lent: Sequence[Any] = (),
    ) -> Any:
        """The result of `function(context, *args)`, or a `JobError` that blames `who`.

        The job may fetch any part of `lent`.
        """
        request = pickle.dumps((function, args))
        if not self._ready:
            self._await_answer(who)
            self._ready = True
        self._notes, self._job_seconds = [], timeout
        self._allow(timeout)
        self._send(request)
        return self._await_answer(who, lent)

    def interrupt(self) -> None:
        """Have the process end, without waiting for it. Its job then fails."""
        self._interrupted = True
        self._process.kill()

    def kill(self) -> None:
        """End the process at once."""
        self._process.kill()
        self._process.wait()
        with contextlib.suppress(OSError):
            self._requests.close()

    def _send(self, message: bytes) -> None:
        with contextlib.suppress(OSError, ValueError):  # The listener reports a dead worker.
            # Pickled twice: a job that the worker cannot unpickle fails alone, with its reason.
            self._requests.write(pickle.dumps(message))
            self._requests.flush()

    def _lend(self, lent: Sequence[Any], start: int, stop: int) -> None:
        try:
            self._send(pickle.dumps(lent[start:stop]))
        except Exception:
            self.kill()  # It would wait for ever.
            raise

    def _allow(self, seconds: float, overrun: Message = _TOO_SLOW) -> None:
        self._allowance, self._deadline = (overrun, seconds), self._clock() + seconds

    def _lost(self, who: str, message: Message, **values: object) -> JobError:
        said = message.with_values({"name": who, **values})
        return JobError(who, said.removeprefix(f"{who} "), tuple(self._notes), said)

    def _await_answer(self, who: str, lent: Sequence[Any] = ()) -> Any:
        while True:
            try:
                kind, value = self._answers.get(timeout=TICK_SECONDS)
            except queue.Empty:
                if self._clock() < self._deadline:
                    continue
                self.kill()
                overrun, seconds = self._allowance
                raise self._lost(who, overrun, seconds=f"{seconds:g}") from None
            if kind == "fetch":
                self._lend(lent, *value)
                continue
            if kind == "closed":
                self.kill()
                raise self._lost(who, _EXITED, status=self._process.returncode)
            if kind == "failed":
                raise JobError(who, value, tuple(self._notes))
            return value

    def _listen(self) -> None:
        # Whatever ends the stream, the worker is of no more use.
        with cast(IO[bytes], self._process.stdout) as replies, contextlib.suppress(Exception):
            while True:
                kind, value = pickle.load(replies)
                if kind == "checkpoint":
                    self._notes.append(value[0])
                    self._allow(value[1])
                elif kind == "loading":
                    self._allow(value, _TOO_SLOW_TO_START)
                elif kind == "loaded":
                    self._allow(self._job_seconds)
                else:
                    self._answers.put((kind, value))
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(1)  # Its own exit status says more than our kill's.
        self._answers.put(("closed", None))
