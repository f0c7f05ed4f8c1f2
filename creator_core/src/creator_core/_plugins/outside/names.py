"""Telling what a name on the command line stands for."""

import re
import shutil
from collections.abc import Mapping
from pathlib import Path

from creator_core._errors import CreatorError
from creator_core._plugins.opponents import Opponent
from creator_core._plugins.options import parse_options
from creator_core._plugins.outside.engine import COMMAND_PREFIX, checked_command, engine_spec
from creator_core._plugins.outside.python_file import file_spec, split_reference
from creator_core._plugins.specs import AgentSpec


def outside_agent(
    name: str, installed: Mapping[str, AgentSpec], *, check: bool
) -> AgentSpec | None:
    """The engine or the file's class, with `name` as its id; None if it is meant as an id."""
    if name in installed:
        return None
    if name.startswith(COMMAND_PREFIX):
        command = name.removeprefix(COMMAND_PREFIX)
        if check:
            checked_command(command, Path.cwd())
        return engine_spec(name, "", command, Path.cwd())
    agent_id, _, settings = name.partition(":")
    if agent_id in installed and not Path(name).drive:
        return _with_free_options(name, installed[agent_id], parse_options(settings))
    if re.fullmatch(r"[\w-]+(:\w+=.*)?", name):
        return None  # A mistyped id, which deserves the list of ids.
    program, *arguments = name.split() or [""]
    if arguments and shutil.which(program) and not Path(split_reference(name)[0]).exists():
        raise CreatorError(f'To run {name!r} as an engine, write "{COMMAND_PREFIX}{name}".')
    is_path = {":", "/", "\\"} & set(name) or name.lower().endswith(".py") or Path(name).is_file()
    return file_spec(name, check=check) if is_path else None


def _with_free_options(name: str, spec: AgentSpec, given: Mapping[str, str]) -> AgentSpec | None:
    """A stored match may set no free option, such as a file. As an id, the name sets it."""
    opponent = Opponent.of(spec, spec.checked(given, trusted=True))
    if all(option.is_bounded for option in spec.options if option.name in given):
        return None
    return AgentSpec(name, opponent.name, opponent.create, searches=opponent.searches)
