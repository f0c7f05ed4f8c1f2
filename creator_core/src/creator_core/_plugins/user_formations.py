"""The plugin that offers the formation files in the user's data folder."""

from creator_core._board.formation import Formation
from creator_core._formation_files.shelf import read_shelf, user_folder
from creator_core._plugins.hookspecs import hookimpl


@hookimpl
def creator_formations() -> list[Formation]:
    """Every file in `formations/`."""
    return read_shelf(user_folder(), warn=True)
