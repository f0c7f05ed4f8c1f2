"""The plugin that offers the formation files in the user's data folder."""

from creator_core._board.formation import Formation
from creator_core._formation_files.loading import load_formations
from creator_core._formation_files.shelf import user_folder
from creator_core._plugins.hookspecs import hookimpl


@hookimpl
def creator_formations() -> list[Formation]:
    """Every file in `formations/`."""
    folder = user_folder()
    return load_formations(folder) if folder.is_dir() else []
