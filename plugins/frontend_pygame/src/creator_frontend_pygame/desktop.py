"""What a screen may ask of the application."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Protocol

import creator_core as cc
from creator_frontend_pygame.switches import Switches
from creator_frontend_pygame.ui.dialog import Entry
from creator_frontend_pygame.ui.screen import Button, Screen

CREATOR = "creator"
CreatorMatch = cc.HostedMatch[cc.Table]


class Desktop(Protocol):
    """The application, as its screens see it."""

    registry: cc.Registry
    runner: cc.AgentRunner
    store: cc.PlayerStore
    notices: list[str]
    """What was wrong when the store was opened."""
    switches: Switches
    clock: Callable[[], float]
    dialog: Screen | None

    def show(self, screen: Screen) -> None:
        """Show a screen that another has made, or go back to one."""

    def play(self, match: CreatorMatch) -> None:
        """Show a match."""

    def reopen(self, match_id: str) -> None:
        """Show one of the player's matches."""

    def open_record(self, path: Path) -> None:
        """Go on with a copy of the match in a file."""

    def show_setup(self, remark: str = "") -> None:
        """Show the first screen."""

    def edit(self, start: cc.Formation | None = None, *, naming: bool = False) -> None:
        """Show the editor, with the keys on the board or else on the name."""

    def leave(self, go: Callable[[], None]) -> None:
        """Go elsewhere; but ask first, if that would lose work."""

    def show_matches(self) -> None:
        """Show My matches."""

    def learn(self, lesson: cc.Exercise) -> None:
        """Show a lesson from its start."""

    def pose(self, puzzle: cc.Exercise) -> None:
        """Show a puzzle from its start."""

    def open_dialog(self, dialog: Screen) -> None:
        """Show a dialog over the screen."""

    def say(self, title: str, entries: Sequence[Entry], action: Button | None = None) -> None:
        """Show text over the screen; with an `action`, as a question."""

    def close_dialog(self) -> None:
        """Go back to the screen."""

    def sound(self, name: str) -> None:
        """Play one of `cc.SOUNDS`, unless the game is muted."""

    def report(self, problem: str) -> None:
        """Show a problem for a while, without stopping play."""
