"""An agent on the command line: `ID`, `ID:NAME=VALUE,...` or `path/to/bot.py:ClassName`."""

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

import creator_core as cc


def agent_factory(name: str, registry: cc.Registry) -> Callable[[], cc.Agent]:
    """What creates the agent. A file is only run then, so the agent's deadline covers it."""
    if not _names_a_file(name, registry):
        return registry.opponent(name, trusted=True).create
    path, class_name = _locate(name)
    return lambda: _agent_class(path, class_name)()


def require_agent(name: str, registry: cc.Registry) -> str:
    """Give `name` back, or raise what is wrong with it before any game is played."""
    agent_factory(name, registry)
    if _names_a_file(name, registry):
        # What the file prints must not end up in the JSON.
        with contextlib.redirect_stdout(sys.stderr):
            _agent_class(*_locate(name))
    return name


def split_reference(name: str) -> tuple[str, str]:
    """The path and the class, which may be missing. A drive's colon is part of the path."""
    path, colon, class_name = name.rpartition(":")
    if not colon or name.lower().endswith(".py") or {"/", "\\"} & set(class_name):
        return name, ""
    return path, class_name


def _names_a_file(name: str, registry: cc.Registry) -> bool:
    agent_id = name.partition(":")[0]
    if name in registry.agents or (agent_id in registry.agents and not Path(name).drive):
        return False
    if re.fullmatch(r"[\w-]+:\w+=.*", name):
        return False  # A mistyped id with options, which deserves the list of ids.
    return bool({":", "/", "\\"} & set(name)) or name.lower().endswith(".py")


def _locate(name: str) -> tuple[Path, str]:
    text, class_name = split_reference(name)
    path = Path(text).expanduser().absolute()
    if not path.is_file():
        problem = f"{path} is a folder" if path.is_dir() else f"There is no file {path}"
        raise cc.CreatorError(f"{problem}. Name an agent's file as path/to/bot.py:ClassName.")
    return path, class_name


def _agent_class(path: Path, class_name: str) -> Callable[[], cc.Agent]:
    classes = {
        name: value for name, value in vars(_run_file(path)).items() if isinstance(value, type)
    }
    agents = [name for name, value in classes.items() if callable(getattr(value, "choose", None))]
    if class_name in agents:
        try:
            with contextlib.suppress(ValueError):  # A class written in C may have no signature.
                inspect.signature(classes[class_name]).bind()
        except TypeError as error:
            raise cc.CreatorError(
                f"{class_name} in {path} cannot be created without arguments: {error}."
            ) from None
        return classes[class_name]
    if class_name in classes:
        raise cc.CreatorError(f"{class_name} in {path} has no method choose(self, turn).")
    if not agents:
        raise cc.CreatorError(f"{path} has no class with a method choose(self, turn).")
    problem = f"{path} has no class {class_name}" if class_name else f"{path} needs a class's name"
    raise cc.CreatorError(f"{problem}. Write {' or '.join(f'{path.name}:{n}' for n in agents)}.")


@functools.cache
def _run_file(path: Path) -> ModuleType:
    # Named by its whole path, so that old/bot.py can play new/bot.py, and random.py hides nothing.
    module = ModuleType(f"creator_arena_file_{zlib.crc32(bytes(path)):08x}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    sys.path.append(str(path.parent))
    try:
        # From source: cached bytecode misses an edit of the same length in the same second.
        exec(compile(path.read_bytes(), path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {frame.lineno}," for frame in frames if frame.filename == str(path)]
        raise cc.CreatorError(
            f"{path}{''.join(lines[-1:])} cannot be loaded: {type(error).__name__}: {error}"
        ) from error
    return module
