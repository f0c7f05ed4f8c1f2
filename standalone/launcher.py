"""What the standalone program runs: `creator`, with or without a console."""

import ctypes
import io
import multiprocessing
import os
import sys

from creator_core._cli.main import main


def _main_without_console() -> int:
    """Creator.exe has nowhere to print, so a failure's last words go in a message box."""
    sys.stderr = errors = io.StringIO()
    sys.stdout = sys.stdout or io.StringIO()
    try:
        status = main()
    except SystemExit as stop:  # How argparse refuses an option.
        status = int(bool(stop.code))
    if sys.platform == "win32" and status and errors.getvalue():
        error_icon = 0x10
        ctypes.windll.user32.MessageBoxW(None, errors.getvalue()[-2000:], "CREATOR", error_icon)
    return status


def _restore_library_path() -> None:
    """A browser that we open must load the system's libraries, and not the build's."""
    if sys.platform != "linux":
        return
    if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", ""):
        os.environ["LD_LIBRARY_PATH"] = original
    else:
        os.environ.pop("LD_LIBRARY_PATH", None)
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"  # Our own workers then set it anew.


if __name__ == "__main__":
    _restore_library_path()
    multiprocessing.freeze_support()  # For `web --workers`.
    windowed = sys.platform == "win32" and sys.stderr is None
    sys.exit(_main_without_console() if windowed else main())
