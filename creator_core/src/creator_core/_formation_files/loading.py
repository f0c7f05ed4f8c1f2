"""Reading formations from a file or a folder."""

import json
import os
import warnings
from pathlib import Path

from creator_core._board.formation import Formation
from creator_core._errors import FormationError, FormationWarning
from creator_core._json_fields import optional, required


def load_formations(path: str | os.PathLike[str]) -> list[Formation]:
    """The formations in a file or a folder. Each takes its id from its file's name.

    A bad file raises `FormationError`; in a folder it gives a `FormationWarning` instead.
    """
    source = Path(path)
    if not source.is_dir():
        return [_read(source)]
    formations = []
    for file in sorted(source.glob("*.json")):
        try:
            formations.append(_read(file))
        except FormationError as error:
            warnings.warn(str(error), FormationWarning, stacklevel=2)
    return formations


def _read(file: Path) -> Formation:
    try:
        data = json.loads(file.read_bytes())
        name, category = optional(data, "name", str), optional(data, "category", str)
        grid = required(data, "grid", list)
        return Formation.from_grid(file.stem, name or file.stem, grid, category or "")
    except (OSError, ValueError) as error:
        raise FormationError(f"{file}: {error}") from error
