"""The files that matches are saved to as they are played."""

import secrets
import time
from pathlib import Path

import creator_core as cc


def _folder() -> Path:
    return cc.data_dir() / "matches"


def new_path() -> Path:
    """A file for one more match. No earlier match is ever overwritten."""
    return _folder() / f"{time.strftime('%Y-%m-%d-%H%M%S')}-{secrets.token_hex(2)}.json"


def caption(path: Path, registry: cc.Registry) -> str:
    """A saved match in a few words; nothing if it cannot be read, which opening it explains."""
    try:
        view = cc.Table.from_record(cc.Record.load(path, registry.variants)).view()
    except cc.RecordError:
        return ""
    players = " against ".join(side.name for side in view.sides.values())
    progress = "finished" if view.outcome else f"turn {view.plies + 1}"
    return f"Last match: {view.position.formation.name}, {players}, {progress}"


def latest_path() -> Path | None:
    """The match that was played last."""
    try:
        return max(_folder().glob("*.json"), key=lambda file: file.stat().st_mtime_ns, default=None)
    except OSError:
        return None
