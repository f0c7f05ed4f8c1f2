"""The commands that put a plugin into the running installation, and take it out again."""

import importlib.util
import os
import re
import shlex
import shutil
import sys
import sysconfig
from collections.abc import Sequence
from pathlib import Path
from typing import Self

import attrs

from creator_core._scaffold.naming import NewPlugin

Command = Sequence[str]

_UV_NOTE = "`uv run` leaves it installed. `uv sync` removes it, unless you add --inexact."
_UV_TOOL_NOTE = "After `uv tool install` or `uv tool upgrade` of Creator, install it again."


@attrs.frozen
class Installation:
    """How to reach one installation of Creator from a shell."""

    python: str
    creator: Command
    installer: str
    """`pip`, `uv`, `uv tool`, or `ensurepip` where there is neither pip nor uv."""

    @classmethod
    def current(cls) -> Self:
        """The installation that is running."""
        if Path(sys.prefix, "uv-receipt.toml").exists():
            installer = "uv tool"
        elif importlib.util.find_spec("pip"):
            installer = "pip"
        else:
            installer = "uv" if shutil.which("uv") else "ensurepip"
        # In full even if it is on the PATH now: `uv run` puts it there for one command only.
        script = shutil.which("creator", path=sysconfig.get_path("scripts"))
        creator = [script] if script else [sys.executable, "-m", "creator_core"]
        return cls(sys.executable, creator, installer)

    def steps(self, plugin: NewPlugin) -> dict[str, list[Command]]:
        """The commands under their headings. They work from any folder."""
        folder = str(plugin.folder.absolute())
        first = [[self.python, "-m", "ensurepip"]] if self.installer == "ensurepip" else []
        return {
            "Install it": [*first, self._pip("install", "-e", folder)],
            "Test it": [self._pip("install", "pytest"), [self.python, "-m", "pytest", folder]],
            "Use it": [[*self.creator, *use] for use in uses(plugin)],
            "Uninstall it": [self._pip("uninstall", plugin.distribution)],
        }

    @property
    def note(self) -> str:
        """What would remove the plugin again, if anything."""
        return {"uv": _UV_NOTE, "uv tool": _UV_TOOL_NOTE}.get(self.installer, "")

    def _pip(self, action: str, *arguments: str) -> Command:
        # Not `uv tool install --with`: it needs Creator's source, and drops the other plugins.
        if self.installer.startswith("uv"):
            return ["uv", "pip", action, "--python", self.python, *arguments]
        yes = ["-y"] if action == "uninstall" else []
        return [self.python, "-m", "pip", action, *yes, *arguments]


def uses(plugin: NewPlugin) -> list[Command]:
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
