"""Servers that are cheap to start and kill: each is forked from a process that has the imports."""

import importlib
import os
import signal
import subprocess
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress

from web_session import announced_port

# What a server imports only once it runs. One that is missing costs nothing but time.
_LATE_IMPORTS = (
    "psycopg",
    "sqlalchemy.dialects.postgresql",
    "sqlalchemy.dialects.sqlite",
    "uvicorn.protocols.http.auto",
    "uvicorn.protocols.websockets.auto",
    "uvloop",
)
_ENDED = "The server has ended."


@contextmanager
def nursery(**environment: str) -> Iterator[Callable[[], AbstractContextManager[int]]]:
    """Give `life`: a context that gives a new server's port, and ends with `kill -9`."""
    command, pipe, settings = [sys.executable, __file__], subprocess.PIPE, os.environ | environment
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=settings) as process:

        @contextmanager
        def life() -> Iterator[int]:
            assert process.stdout
            print(file=process.stdin, flush=True)
            pid, line = int(process.stdout.readline()), ""
            try:
                line = process.stdout.readline()
                yield announced_port(line)
            finally:
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)
                while _ENDED not in line:
                    line = process.stdout.readline() or _ENDED

        yield life


def _fork_a_server_for_each_line() -> None:
    import creator_core as cc
    from creator_frontend_web.server import serve

    registry = cc.discover()
    for name in _LATE_IMPORTS:
        with suppress(ImportError):
            importlib.import_module(name)
    while sys.stdin.readline():
        if not os.fork():
            try:
                print(os.getpid(), flush=True)
                serve(registry, "127.0.0.1", 0)
            except Exception:  # noqa: BLE001
                traceback.print_exc()
            finally:
                os._exit(1)
        os.wait()
        print(_ENDED, flush=True)


if __name__ == "__main__":
    _fork_a_server_for_each_line()
