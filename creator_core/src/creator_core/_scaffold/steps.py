"""The commands that install a new plugin, try it, and take it out again."""

import importlib.util
import os
import re
import shlex
import shutil
import sys
import sysconfig
from collections.abc import Sequence
from pathlib import Path

from creator_core._scaffold.naming import NewPlugin

Command = Sequence[str]


def steps(plugin: NewPlugin) -> dict[str, list[Command]]:
    """The commands under their headings. They work from any folder."""
    folder, python = str(plugin.folder.absolute()), [sys.executable, "-m"]
    # In full even if it is on the PATH now: `uv run` puts it there for one command only.
    script = shutil.which("creator", path=sysconfig.get_path("scripts"))
    creator = [script] if script else [*python, "creator_core"]
    first = [] if importlib.util.find_spec("pip") else [[*python, "ensurepip"]]
    return {
        "Install it": [*first, [*creator, "install", "-e", folder]],
        "Test it": [[*python, "pip", "install", "pytest"], [*python, "pytest", folder]],
        "Use it": [[*creator, *use] for use in uses(plugin, plugin.folder.absolute())],
        "Uninstall it": [[*creator, "uninstall", plugin.distribution]],
    }


def uses(plugin: NewPlugin, folder: Path = Path()) -> list[Command]:
    """What to type after `creator` to see the plugin at work."""
    id, few = plugin.id, ["--games", "10"]
    by_kind: dict[str, list[Command]] = {
        "agent": [["agents"], ["arena", id, "basic", *few]],
        "variant": [["variants"], ["arena", "basic", "basic", "--variant", id, *few]],
        "formations": [
            ["formations"],
            ["arena", "basic", "basic", "--formations", f"{id}_kite", *few],
        ],
        "frontend": [[id]],
        "game": [["web"]],
        "language": [["translations", (folder / plugin.catalogue).as_posix()]],
    }
    return by_kind[plugin.kind]


def for_shell(command: Command, *, windows: bool = os.name == "nt") -> str:
    """One line for a POSIX shell, or for PowerShell on Windows."""
    if not windows:
        return shlex.join(command)
    words = [
        word if re.fullmatch(r"[\w:\\/.-]+", word) else "'" + word.replace("'", "''") + "'"
        for word in command
    ]
    # PowerShell takes a quoted program for a string unless it is called with &.
    return " ".join(words if words[0] == command[0] else ["&", *words])
