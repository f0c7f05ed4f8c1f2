"""Who takes part: the agents that the command line names, and a folder of submissions."""

import hashlib
import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Self

import attrs

import creator_core as cc
from creator_core.store import clean_name

_NAMED = re.compile(r"([^=:/\\]*)=(.*)", re.DOTALL)
_MAIN_FILE = "bot.py"
# What archivers, editors and Python leave behind, such as __MACOSX and .DS_Store.
_LITTER = (".", "__")


@attrs.frozen
class Entrant:
    """An agent in a run."""

    agent: str
    """An id, a file or a command, as `Registry.admitting` takes it."""
    given_name: str = ""
    digest: str = ""
    """Of a submission's Python files. Other entrants have none."""

    @classmethod
    def parse(cls, text: str) -> Self:
        """From `AGENT` or `NAME=AGENT`. A path such as `rate=3/bot.py` is all path."""
        named = _NAMED.fullmatch(text)
        if not named or os.path.isfile(text.partition(":")[0]):  # noqa: PTH113 - it never raises
            return cls(text)
        name, agent = clean_name(named[1]), named[2]
        if not (name and agent):
            raise cc.CreatorError(
                f"{text!r} lacks its {'agent' if name else 'name'}. "
                "Write NAME=AGENT, as in ann=bot.py."
            )
        return cls(agent, name)

    @property
    def name(self) -> str:
        """What results call it."""
        return self.given_name or self.agent

    @property
    def is_submission(self) -> bool:
        """Whether it was found in a folder, and so cannot have been mistyped."""
        return bool(self.digest)

    def __str__(self) -> str:
        return f"{self.given_name}={self.agent}" if self.given_name else self.agent


def gather(
    texts: Sequence[str], folders: Sequence[Path], out: Path | None
) -> tuple[list[Entrant], list[str]]:
    """Those named, then each folder's by name; and what else the folders hold, but for `out`."""
    entrants, left_out = [Entrant.parse(text) for text in texts], []
    given = [each.given_name for each in entrants if each.given_name]
    if twice := next((name for name in given if given.count(name) > 1), None):
        raise cc.CreatorError(f"Two entrants are called {twice}. Give each a name of its own.")
    for folder in folders:
        paths, before = _contents(folder, out), len(entrants)
        taken = {each.name for each in entrants} | {path.name for path in paths}
        for path in paths:
            if entrant := _submission(path, path.stem in taken):
                entrants.append(entrant)
            else:
                left_out.append(clean_name(path.name))
        if len(entrants) == before:
            raise cc.CreatorError(
                f"{folder} has no entrant: no .py file, and no subfolder with a {_MAIN_FILE}."
            )
    return entrants, left_out


def _contents(folder: Path, out: Path | None) -> list[Path]:
    if folder.is_file():
        raise cc.CreatorError(f"--entrants takes a folder, and {folder} is a file. Unpack a ZIP.")
    try:
        paths = sorted(folder.iterdir(), key=lambda path: (path.name.casefold(), path.name))
    except OSError as error:
        raise cc.CreatorError(f"The folder {folder} cannot be read: {error.strerror}.") from None
    run = out and out.resolve()
    return [path for path in paths if not path.name.startswith(_LITTER) and path.resolve() != run]


def _submission(path: Path, keeps_suffix: bool) -> Entrant | None:
    if path.is_dir():
        name, sources = path.name, sorted(path.glob("**/*.[pP][yY]"))
        mains = [each for each in sources if each.parent == path]
        main = max((each for each in mains if each.name.lower() == _MAIN_FILE), default=None)
    else:
        name, sources = path.name if keeps_suffix else path.stem, [path]
        main = path if path.suffix.lower() == ".py" else None
    if main is None or not main.is_file():
        return None
    # The dot keeps a file's name from being read as a command, an id or a home folder.
    agent = os.path.join(os.curdir, main)  # noqa: PTH118 - a Path would drop it
    return Entrant(agent, clean_name(name) or "unnamed", _digest(sources))


def _digest(sources: Sequence[Path]) -> str:
    digest = hashlib.sha256()
    for source in sources:
        if source.is_file() and os.access(source, os.R_OK):
            digest.update(source.read_bytes())
    return digest.hexdigest()[:16]
