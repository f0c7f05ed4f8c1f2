"""Opening a record file, and saving one."""

from collections.abc import Callable
from pathlib import Path

from creator_core import tr
from creator_core.frontend import match_record
from creator_frontend_pygame.desktop import Desktop
from creator_frontend_pygame.file_chooser import FileChooser, NewFileChooser


def ask_to_open(desktop: Desktop) -> None:
    """Let the player pick a record to go on with."""
    desktop.open_dialog(FileChooser(desktop, tr("Open a match"), desktop.open_record, [".json"]))


def ask_to_save(desktop: Desktop, match_id: str, then: Callable[[str], object]) -> None:
    """Let the player say where a copy of a match goes."""
    match = desktop.store.host.open(match_id)
    text = match_record(match, desktop.store.player)
    name = Path(f"{match.game_id}-{match.id}.json")  # By which an import knows the match.
    desktop.open_dialog(NewFileChooser(desktop, tr("Save a copy"), name, {".json": text}, then))
