"""Choosing a subcommand, and turning errors into sentences."""

import argparse
import errno
import io
import os
import stat
import sys
from collections.abc import Sequence

from creator_core._cli import install, listings, memory, new_plugin, picture, replay, translations
from creator_core._errors import CreatorError, describe_exception, near_matches
from creator_core._plugins.credentials import hiding_credentials
from creator_core._plugins.discovery import discover
from creator_core._plugins.registry import CommandSpec, FrontendSpec, Registry
from creator_core._runner.worker import WORKER_FLAG, serve
from creator_core._text import inert
from creator_core._version import __version__

CORE_COMMANDS = (
    *listings.COMMANDS,
    replay.COMMAND,
    picture.COMMAND,
    memory.COMMAND,
    *install.COMMANDS,
    new_plugin.COMMAND,
    translations.COMMAND,
)

# Commands that a partial installation lacks, and the plugins that each needs.
_OPTIONAL_COMMANDS = {
    "desktop": "frontend_pygame",
    "web": "frontend_web store",
    "players": "frontend_web store",
    "prune": "store",
    "arena": "arena",
    "connect": "connect",
    "review": "ai_advanced",
    "creation": "game_creation",
}

_DISK_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EROFS, errno.EACCES)
_DEBUG_HELP = "show a traceback with an error"


def main(argv: Sequence[str] | None = None) -> int:
    """Run `creator`, and return its exit status."""
    arguments = list(sys.argv[1:] if argv is None else argv)
    if arguments == [WORKER_FLAG]:
        serve()
    debug = "--debug" in arguments
    if debug:
        arguments.remove("--debug")
        os.environ["CREATOR_DEBUG"] = "1"
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Names come in any script, and not every console can show them.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        return _run_and_flush(arguments)
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        if _is_closed_pipe(error):
            # The reader has left, as `head` does; stop Python from flushing to it again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 141
        if debug:
            raise
        if isinstance(error, OSError) and error.errno in _DISK_FAULTS:
            error = CreatorError(f"Cannot use {error.filename or 'the disk'}: {error.strerror}.")
        expected = isinstance(error, CreatorError)
        advice = "" if expected else " (add --debug for the traceback)"
        print(inert(f"creator: {describe_exception(error)}{advice}"), file=sys.stderr)
        for note in getattr(error, "__notes__", ()):
            print(inert(note), file=sys.stderr)
        return 2 if expected else 1


def _is_closed_pipe(error: Exception) -> bool:
    if isinstance(error, BrokenPipeError):
        return True
    if os.name != "nt" or not isinstance(error, OSError):
        return False
    # Windows says only "Invalid argument". Other such errors name a file or have a Windows code.
    if error.errno != errno.EINVAL or error.filename or getattr(error, "winerror", None):
        return False
    try:
        return stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
    except (AttributeError, OSError, ValueError):  # There is no real standard output.
        return False


def _run_and_flush(arguments: list[str]) -> int:
    # Left to Python's exit, a failed flush would print a complaint of its own.
    flush = sys.stdout.flush if sys.stdout else lambda: None
    try:
        status = _run(arguments)
    except SystemExit:  # How argparse ends after `--help`.
        flush()
        raise
    flush()
    return status


def _run(arguments: list[str]) -> int:
    registry = discover()
    for problem in registry.problems:
        print(inert(f"creator: {problem}"), file=sys.stderr)
    specs = (*registry.frontends.values(), *CORE_COMMANDS, *registry.commands.values())
    commands = {spec.id: spec for spec in specs}
    command: CommandSpec
    if arguments[:1] in (["-h"], ["--help"]):
        print(_overview(commands))
        return 0
    if arguments[:1] == ["--version"]:
        print(f"creator {__version__}")
        return 0
    if arguments and not arguments[0].startswith("-"):
        command = _named(arguments.pop(0), commands)
    else:
        command = _default_frontend(registry)
    parser = argparse.ArgumentParser(f"creator {command.id}", description=command.description)
    command.configure(parser)
    parser.add_argument("--debug", action="store_true", help=_DEBUG_HELP)
    options, unknown = parser.parse_known_args(arguments)
    if unknown:  # Such as pip's `--index-url`, with a password.
        parser.error(hiding_credentials(f"unrecognized arguments: {' '.join(unknown)}"))
    return command.run(options, registry) or 0


def _named(name: str, commands: dict[str, CommandSpec]) -> CommandSpec:
    if name in commands:
        return commands[name]
    if name in _OPTIONAL_COMMANDS:
        plugins = _OPTIONAL_COMMANDS[name].split()
        folders = " ".join(f"./plugins/{each}" for each in plugins)
        raise CreatorError(
            f"`creator {name}` needs the plugin {plugins[0]}. Run `pip install {folders}` in a "
            "clone of Creator, or see `creator plugins` if it is broken or disabled."
        )
    near = near_matches(name, commands)
    advice = f"Did you mean {', '.join(near)}?" if near else f"Choose from {', '.join(commands)}."
    raise CreatorError(f"There is no command {name!r}. {advice}")


def _default_frontend(registry: Registry) -> FrontendSpec:
    registry.frontends.require_any()
    ranked = sorted(registry.frontends.values(), key=lambda spec: -spec.priority)
    # With none usable, the best one explains what it lacks.
    return next((spec for spec in ranked if spec.usable()), ranked[0])


def _overview(commands: dict[str, CommandSpec]) -> str:
    width = max(map(len, [*commands, "--version"]))
    rows = [(spec.id, spec.description) for spec in commands.values()]
    options = [("--version", "show Creator's version"), ("--debug", _DEBUG_HELP)]
    return "\n".join(
        [
            "usage: creator [COMMAND] [OPTIONS]\n",
            "Play CREATOR. With no command, the game starts.\n\ncommands:",
            *(f"  {name:{width}}  {text}" for name, text in rows),
            "\noptions:",
            *(f"  {name:{width}}  {text}" for name, text in options),
            "\n`creator COMMAND --help` describes one command.",
        ]
    )
