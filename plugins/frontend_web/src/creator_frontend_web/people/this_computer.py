"""The link that makes a browser the player at this computer, and the server that it leads to."""

import json
import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

from creator_core.store import data_dir

_PATIENCE_SECONDS = 1


def owner_link(address: str, code: str) -> str:
    """The code follows the `#`, which a browser sends to no server, so no log can hold it."""
    return f"{address}welcome#{code}"


def address_of(host: str, port: int | str) -> str:
    """That of the first page, under any sub-path."""
    path = f"{os.environ.get('SCRIPT_NAME', '').strip('/')}/".lstrip("/")
    return f"http://[{host}]:{port}/{path}" if ":" in host else f"http://{host}:{port}/{path}"


def usual_port() -> str:
    """That of `creator web`, unless it is told another."""
    return os.environ.get("PORT") or "8000"


def usual_address() -> str:
    """Where `creator web` would serve."""
    return address_of("127.0.0.1", usual_port())


@contextmanager
def noted(site_id: str, address: str) -> Iterator[None]:
    """Leave word of where a database is served, for as long as it is."""
    note = _notes() / f"{site_id}-{urlsplit(address).port}.json"
    with suppress(OSError):  # A server on PostgreSQL needs no folder that it can write to.
        note.parent.mkdir(parents=True, exist_ok=True)
        note.write_text(json.dumps({"version": 1, "address": address}), "utf-8")
    try:
        yield
    finally:
        with suppress(OSError):
            note.unlink()
            note.parent.rmdir()


def running_address(site_id: str) -> str | None:
    """That of a server of a database. One that was killed has left its note, so each is tried."""
    for note in sorted(_notes().glob(f"{site_id}-*.json"), key=_age):
        with suppress(OSError, ValueError, LookupError, TypeError):
            address: str = json.loads(note.read_bytes())["address"]
            parts = urlsplit(address)
            socket.create_connection((parts.hostname, parts.port or 0), _PATIENCE_SECONDS).close()
            return address
    return None


def _age(note: Path) -> float:
    try:
        return -note.stat().st_mtime
    except OSError:  # Its server has just stopped.
        return 0


def _notes() -> Path:
    return data_dir() / "running"
