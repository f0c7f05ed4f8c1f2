"""An agent named `path/to/bot.py`, with any `:ClassName` and then any `:NAME=VALUE,NAME=VALUE`.

A fault of the file is an `AgentError`. Any other `CreatorError` is a fault of the name.
"""

import ast
import contextlib
import functools
import inspect
import re
import sys
import traceback
import zlib
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

from creator_core._board.move import Move
from creator_core._errors import AgentError, CreatorError, describe_exception
from creator_core._plugins.options import parse_options
from creator_core._plugins.outside.neighbours import Neighbours
from creator_core._plugins.specs import AgentSpec
from creator_core._table.agent import Agent, Ending, Turn

# A drive's colon is part of the path, as is any in an option's value.
_REFERENCE = re.compile(r"(.*?)(?::(\w*)(?::(\w+=.*))?)?", re.DOTALL)
_USUAL_CLASS = "Bot"


def split_reference(name: str) -> tuple[str, str, str]:
    """The path, the class and the options. The last two may be missing."""
    found = _REFERENCE.fullmatch(name)
    assert found
    path, class_name, options = found.groups("")
    return path, class_name, options


def file_spec(name: str, *, check: bool) -> AgentSpec:
    """Without `check`, the file is first run under the deadline for creating the agent."""
    text, class_name, options = split_reference(name)
    path = Path(text).expanduser().absolute()
    if not path.is_file():
        problem = f"{path} is a folder" if path.is_dir() else f"There is no file {path}"
        raise CreatorError(f"{problem}. Name an agent's file as path/to/bot.py:ClassName.")
    if not class_name and path.suffix.lower() != ".py":
        raise CreatorError(
            f"{text} is no Python file. Name an engine in any language as cmd:COMMAND, "
            f'such as "cmd:{"" if Path(text).name != text else "./"}{text}" or "cmd:node bot.js".'
        )
    given = parse_options(options) if options else {}

    def constructor() -> Callable[[], Agent]:
        with _neighbours(path, name).importable():
            create = _constructor(path, _run_file(path, name), class_name, given)
        return functools.partial(_FileAgent, path, name, create)

    if check:
        # What the file prints must not end up in a command's JSON.
        with contextlib.redirect_stdout(sys.stderr):
            _try_out(constructor(), name, given)
    return AgentSpec(name, class_name or path.stem, lambda: constructor()())


class _FileAgent:
    """Calls an agent with its own neighbours in place, since it may import at any time."""

    def __init__(self, path: Path, name: str, create: Callable[[], Agent]) -> None:
        self._key = path, name
        with _neighbours(*self._key).importable():
            self._agent = create()

    def choose(self, turn: Turn) -> Move:
        with _neighbours(*self._key).importable():
            return self._agent.choose(turn)

    def finish(self, ending: Ending) -> None:
        if finish := getattr(self._agent, "finish", None):
            with _neighbours(*self._key).importable():
                finish(ending)


@functools.cache
def _neighbours(path: Path, name: str) -> Neighbours:
    """By name too: one file with other options is another agent."""
    return Neighbours(path.parent)


def _try_out(create: Callable[[], Agent], name: str, given: dict[str, str]) -> None:
    """A mistyped checkpoint should be refused, and not be rated for its forfeits."""
    try:
        if given:
            create()
    except Exception as error:
        raise CreatorError(f"{name} cannot be created: {describe_exception(error)}") from error


def _constructor(
    path: Path, module: ModuleType, class_name: str, given: dict[str, str]
) -> Callable[[], Agent]:
    class_name = class_name or _usual_class(path, module)
    kind = _agent_class(path, module, class_name)
    try:
        signature = inspect.signature(kind)
    except ValueError:  # A class written in C may have none.
        return functools.partial(kind, **given)
    defaults = {name: parameter.default for name, parameter in signature.parameters.items()}
    options = {name: _typed(name, text, defaults.get(name)) for name, text in given.items()}
    try:
        signature.bind(**options)
    except TypeError as error:
        how = "with these options" if given else "without arguments"
        blame = CreatorError if given else AgentError
        raise blame(f"{class_name} in {path} cannot be created {how}: {error}.") from None
    return functools.partial(kind, **options)


def _typed(name: str, text: str, default: object) -> object:
    """As the parameter's default. Without one, what Python reads as a number is one."""
    if isinstance(default, str | Path):
        return type(default)(text)
    value: object = text
    with contextlib.suppress(ValueError, SyntaxError):
        value = ast.literal_eval(text.capitalize() if isinstance(default, bool) else text)
    if not isinstance(default, int | float):
        return value if isinstance(value, int | float) else text
    if not isinstance(value, int | type(default)):
        raise CreatorError(f"{name} must be like its default, {default}, and not {text!r:.40}.")
    return type(default)(value)


def _agent_classes(module: ModuleType) -> dict[str, type[Any]]:
    return {
        name: value
        for name, value in vars(module).items()
        if isinstance(value, type) and callable(getattr(value, "choose", None))
    }


def _usual_class(path: Path, module: ModuleType) -> str:
    """`Bot`, or the only one with `choose`. One that the file imports, such as a base, yields."""
    agents = _agent_classes(module)
    if _USUAL_CLASS in agents:
        return _USUAL_CLASS
    names = {kind: name for name, kind in agents.items() if kind is not Agent}
    found = [name for kind, name in names.items() if kind.__module__ == module.__name__]
    found = found or list(names.values())
    if not found:
        raise AgentError(f"{path} has no class with a method choose(self, turn).")
    if len(found) > 1:
        raise AgentError(
            f"{path} has several classes with a method choose: {', '.join(found)}. "
            f"Call the one that plays {_USUAL_CLASS}."
        )
    return found[0]


def _agent_class(path: Path, module: ModuleType, class_name: str) -> Callable[..., Agent]:
    agents = _agent_classes(module)
    if class_name in agents:
        return agents[class_name]
    if isinstance(vars(module).get(class_name), type):
        raise AgentError(f"{class_name} in {path} has no method choose(self, turn).")
    if not agents:
        raise AgentError(f"{path} has no class with a method choose(self, turn).")
    names = " or ".join(f"{path.name}:{name}" for name in agents)
    raise CreatorError(f"{path} has no class {class_name}. Write {names}.")


@functools.cache
def _run_file(path: Path, name: str) -> ModuleType:
    # Named by its whole path, so that old/bot.py can play new/bot.py, and random.py hides nothing.
    module = ModuleType(f"creator_agent_file_{zlib.crc32(bytes(path)):08x}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    try:
        # From source: cached bytecode misses an edit of the same length in the same second.
        exec(compile(path.read_bytes(), path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {frame.lineno}," for frame in frames if frame.filename == str(path)]
        raise AgentError(
            f"{path}{''.join(lines[-1:])} cannot be loaded: {type(error).__name__}: {error}"
        ) from error
    return module
