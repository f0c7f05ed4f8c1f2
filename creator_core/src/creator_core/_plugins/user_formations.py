"""The plugin that offers the formation files in the user's data folder."""

from creator_core._board.formation import Formation
from creator_core._formation_files.loading import Found
from creator_core._formation_files.shelf import by_entry, user_folder
from creator_core._plugins.hookspecs import hookimpl


@hookimpl
def creator_formations() -> list[Formation]:
    """Every file in `formations/`."""
    if not user_folder().is_dir():
        return []
    found = Found(user_folder())
    found.warn()
    return [formation for held in by_entry(found).values() for formation in held]
