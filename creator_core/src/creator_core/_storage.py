"""Where Creator keeps things, and how it writes them."""

import contextlib
import itertools
import os
import secrets
import sys
import time
from pathlib import Path

from creator_core._message import tr

# Windows replaces no file that is open, and virus scanners and indexers open every new one.
# These pauses, in seconds, let such a reader finish.
_PAUSES = (0.001, 0.005, 0.02, *[0.05] * 40) if sys.platform == "win32" else ()


def data_dir() -> Path:
    """The folder for everything stored: `CREATOR_DATA_DIR`, else the platform's. May not exist."""
    if chosen := os.environ.get("CREATOR_DATA_DIR"):
        return Path(chosen).expanduser()
    import platformdirs

    return platformdirs.user_data_path("creator", appauthor=False)


def write_atomically(path: str | os.PathLike[str], text: str | bytes) -> None:
    """Write bytes, or text as UTF-8, so a crash or a full disk leaves the old file or the new."""
    target = Path(path)
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(text.encode() if isinstance(text, str) else text)
            file.flush()
            os.fsync(file.fileno())
        _replace(draft, target)
        _sync_folder(target.parent)
    except OSError as error:
        # A full disk names no file, and the draft's name means nothing to a person.
        raise OSError(error.errno, error.strerror, str(target)) from error
    finally:
        draft.unlink(missing_ok=True)


def set_aside(path: Path) -> Path:
    """Give a damaged file a name that nothing reads, and return that."""
    names = (path.with_suffix(f".damaged-{number}") for number in itertools.count(1))
    return path.replace(next(name for name in names if not name.exists()))


def _sync_folder(folder: Path) -> None:
    """Until this, a power cut can bring the old file back. Windows and some disks refuse it."""
    with contextlib.suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _replace(draft: Path, target: Path) -> None:
    for pause in (*_PAUSES, None):
        try:
            draft.replace(target)
            return
        except PermissionError as error:
            if not _PAUSES or target.is_dir():
                raise
            if pause is None:
                problem = tr("the file is open in another program, or read-only")
                raise PermissionError(error.errno, problem, str(target)) from error
            time.sleep(pause)
