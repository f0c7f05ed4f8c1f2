"""What a screen may ask of the application."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol

import creator_core as cc
from creator_frontend_pygame.ui.screen import Screen


class Desktop(Protocol):
    """The application, as its screens see it."""

    registry: cc.Registry
    runner: cc.AgentRunner
    host: cc.Host
    store: cc.LocalStore
    clock: Callable[[], float]
    dice: cc.Dice | None

    def play(self, table: cc.Table, path: Path | None = None) -> None:
        """Show a match, saving it to `path` or to a new file."""

    def open_record(self, path: Path, *, in_place: bool = False) -> None:
        """Show a saved match, or say why it cannot be."""

    def show_setup(self) -> None:
        """Show the setup screen."""

    def open_dialog(self, dialog: Screen) -> None:
        """Show a dialog over the screen."""

    def close_dialog(self) -> None:
        """Go back to the screen."""

    def report(self, problem: str) -> None:
        """Show a problem for a while, without stopping play."""
