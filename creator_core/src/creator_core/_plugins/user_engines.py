"""The plugin that offers the engines which `creator install cmd:COMMAND` has listed."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from creator_core._errors import CreatorError
from creator_core._json_fields import required
from creator_core._plugins.hookspecs import hookimpl
from creator_core._plugins.specs import AgentSpec
from creator_core._storage import data_dir, write_atomically
from creator_core._text import decode_text

_VERSION = 1


class Listed(NamedTuple):
    """An engine, and the folder that it runs in."""

    name: str
    command: str
    folder: str


def engine_id(name: str) -> str:
    """The id of an engine of this name."""
    return re.sub(r"[\W_]+", "-", name.lower()).strip("-")


def read_engines() -> dict[str, Listed]:
    """The engines by id."""
    try:
        data = json.loads(decode_text(_file().read_bytes()))
        if required(data, "version", int) != _VERSION:
            raise CreatorError(f"{_file()} is from a newer Creator. Update Creator to use it.")
        return {
            id: Listed(*(required(engine, field, str) for field in Listed._fields))
            for id, engine in required(data, "engines", dict).items()
        }
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except (OSError, ValueError) as error:
        raise CreatorError(f"{_file()} cannot be read ({error}). Mend it or delete it.") from error


def write_engines(engines: Mapping[str, Listed]) -> None:
    """Write what `read_engines` reads."""
    listed = {id: engine._asdict() for id, engine in engines.items()}
    write_atomically(_file(), json.dumps({"version": _VERSION, "engines": listed}, indent=1) + "\n")


@hookimpl
def creator_agents() -> list[AgentSpec]:
    """An agent for each listed engine."""
    if not (engines := read_engines()):
        return []
    from creator_core._plugins.outside.engine import engine_spec

    return [
        engine_spec(id, each.name, each.command, Path(each.folder)) for id, each in engines.items()
    ]


def _file() -> Path:
    return data_dir() / "engines.json"
