"""The names that follow from a new plugin's folder."""

import re
import unicodedata
from pathlib import Path

import attrs

from creator_core._errors import CreatorError
from creator_core._match.player import HUMAN
from creator_core._plugins.discovery import CORE_COMMANDS
from creator_core._plugins.registry import Registry

KINDS = ("agent", "formations", "variant", "frontend", "game", "language")

_LONGEST_NAME = 40
_ID = re.compile(r"[a-z0-9]+([-_][a-z0-9]+)*")


@attrs.frozen
class NewPlugin:
    """A plugin that is about to be written."""

    kind: str
    folder: Path
    id: str
    title: str

    @classmethod
    def named(cls, kind: str, name: str) -> "NewPlugin":
        """The plugin for the folder `name`. Its id is that name in lower case, without accents."""
        folder = Path(name)
        words = folder.name.split()
        letters = unicodedata.normalize("NFD", "-".join(words).casefold())
        id = "".join(letter for letter in letters if not unicodedata.combining(letter))
        if not _ID.fullmatch(id):
            raise CreatorError(
                f"{name!r} cannot name a Python package. Use Latin letters and digits, with one "
                "space, - or _ between words, as in my-bot. The name that players see can be "
                "changed afterwards, to any script."
            )
        if len(id) > _LONGEST_NAME:
            raise CreatorError(f"{name!r} is too long: use at most {_LONGEST_NAME} characters.")
        title = " ".join(word[0].upper() + word[1:] for word in re.split("[-_]", "-".join(words)))
        return cls(kind, folder, id, title)

    @property
    def module(self) -> str:
        """The import name. With its prefix, even `json` or `3d` is valid and shadows nothing."""
        return f"creator_plugin_{self.id.replace('-', '_')}"

    @property
    def catalogue(self) -> str:
        """Where a language's is, within the folder."""
        return f"src/{self.module}/messages.po"

    @property
    def distribution(self) -> str:
        """The name that installers know it by."""
        return self.module.replace("_", "-")

    def require_free(self, registry: Registry) -> None:
        """Refuse an id that discovery would give to someone else."""
        commands = [*CORE_COMMANDS, *registry.frontends, *registry.commands]
        holder, ids = {
            "agent": ("a player", [HUMAN, *registry.agents]),
            "variant": ("a variant", list(registry.variants)),
            "frontend": ("a command", commands),
            "game": ("a game or a page", [*registry.games, *registry.web_pages]),
            "language": ("a catalogue", list(registry.languages)),
        }.get(self.kind, ("", []))
        if self.id in ids:
            raise CreatorError(f"There is already {holder} called {self.id}. Choose another name.")
        for plugin in registry.plugins:
            if plugin.id == self.id or plugin.distribution == self.distribution:
                raise CreatorError(
                    f"There is already a plugin called {plugin.id}. Choose another name."
                )
