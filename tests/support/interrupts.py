"""Ctrl-C as Windows delivers it, on any system."""

import _thread
import contextlib
import signal
import threading

# Source for a worker. A command that heeds Ctrl-C kills its worker before this returns.
STALL = """
import pathlib, time

def stall(*_):
    folder = pathlib.Path({folder!r})
    (folder / "stalling").touch()
    time.sleep(30)
    (folder / "waited-out").touch()
    raise RuntimeError
"""


@contextlib.contextmanager
def ctrl_c_during_stall(folder):
    """Interrupt the main thread without waking it, once a worker is in `stall`."""
    over = threading.Event()

    def press():
        while not over.wait(0.01):
            if (folder / "stalling").exists():
                _thread.interrupt_main()
                return

    # A test run in a shell's background ignores Ctrl-C.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    thread = threading.Thread(target=press)
    thread.start()
    try:
        yield
    finally:
        over.set()
        thread.join()
        signal.signal(signal.SIGINT, handler)
    assert not (folder / "waited-out").exists()
