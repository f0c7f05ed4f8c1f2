"""Where Creator keeps things, and how it writes them."""

import os
import secrets
from pathlib import Path


def data_dir() -> Path:
    """The folder for everything stored: `CREATOR_DATA_DIR`, else the platform's. May not exist."""
    if chosen := os.environ.get("CREATOR_DATA_DIR"):
        return Path(chosen).expanduser()
    import platformdirs

    return platformdirs.user_data_path("creator", appauthor=False)


def write_atomically(path: str | os.PathLike[str], text: str) -> None:
    """Write `text` as UTF-8, so that a crash or a full disk leaves the old file or the new."""
    target = Path(path)
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("x", encoding="utf-8", newline="\n") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
