"""What a player can ask for during a match. One table gives the keys, buttons and help."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import attrs
import pygame

from creator_frontend_pygame import texts
from creator_frontend_pygame.ui.dialog import Dialog, Entry
from creator_frontend_pygame.ui.screen import Button

if TYPE_CHECKING:
    from creator_frontend_pygame.game.screen import GameScreen

_BOARD_KEYS = (
    ("Arrows", "Move the cursor"),
    ("Enter or Space", "Pick a pawn up, put it down, or roll"),
    ("Escape", "Put the pawn back, and return to the present"),
)


@attrs.frozen
class Command:
    """An action with its key. It does nothing unless `enabled`."""

    label: str
    key: int
    help: str
    run: Callable[[], object]
    enabled: bool = True

    def button(self) -> Button:
        """The command as a button."""
        return Button(self.label, self.run, self.enabled)


def commands(game: GameScreen) -> dict[str, Command]:
    """Every command as it stands now, by name."""
    desktop, session, advice, view = game.desktop, game.session, game.advice, game.view
    table, past, present = session.table, view.ply > 0, view.ply == view.plies

    def dialog(title: str, entries: list[Entry], action: Button | None = None) -> None:
        desktop.open_dialog(Dialog(title, entries, desktop.close_dialog, action))

    def show_keys() -> None:
        keys = [
            (pygame.key.name(c.key).title(), c.help) for name, c in listed.items() if name != "keys"
        ]
        dialog(
            "Keys",
            [*_BOARD_KEYS, *keys, *texts.COMMON_KEYS, f"This match is saved as {session.path}"],
        )

    def show_review() -> None:
        if advice.review:
            dialog("Review", texts.review(advice.review))

    def toggle(owner: object, flag: str) -> Callable[[], None]:
        return lambda: setattr(owner, flag, not getattr(owner, flag))

    def confirm_resigning() -> None:
        dialog("Resign?", ["Your opponent will win this match."], Button("Resign", session.resign))

    watching, analysed, playing = not session.people, bool(advice.analyst), not table.outcome
    listed = {
        "start": Command("|<", pygame.K_HOME, "Go to the start", lambda: game.go_to(0), past),
        "back": Command(
            "<",
            pygame.K_PAGEUP,
            "One turn back; so does the wheel",
            lambda: game.go_to(view.ply - 1),
            past,
        ),
        "forward": Command(
            ">",
            pygame.K_PAGEDOWN,
            "One turn forward",
            lambda: game.go_to(view.ply + 1),
            not present,
        ),
        "end": Command(
            ">|", pygame.K_END, "Go to the present", lambda: game.go_to(view.plies), not present
        ),
        "undo": Command(
            "Undo", pygame.K_u, "Undo; the same dice come again", session.undo, table.can_undo
        ),
        "hint": Command(
            "Hint", pygame.K_h, "Hint", advice.ask_hint, analysed and bool(view.destinations)
        ),
        "review": Command(
            "Review",
            pygame.K_v,
            "Review the match",
            lambda: advice.ask_review(show_review),
            analysed and view.plies > 0,
        ),
        "flip": Command("Flip", pygame.K_f, "Flip the board", toggle(game, "flipped")),
        "auto": Command(
            f"Roll: {'auto' if session.auto_roll else 'me'}",
            pygame.K_a,
            "Automatic rolling on or off",
            toggle(session, "auto_roll"),
        ),
        "pause": Command(
            "Resume" if session.paused else "Pause",
            pygame.K_p,
            "Pause two computers",
            toggle(session, "paused"),
            session.paused or (watching and playing),
        ),
        "slower": Command("Slower", pygame.K_MINUS, "Slower", lambda: session.change_speed(-1)),
        "faster": Command("Faster", pygame.K_EQUALS, "Faster", lambda: session.change_speed(1)),
        "resign": Command(
            "Resign", pygame.K_x, "Resign", confirm_resigning, playing and not watching
        ),
        "rematch": Command(
            "Rematch",
            pygame.K_m,
            "Rematch, with the sides swapped",
            lambda: desktop.play(table.rematch(desktop.dice)),
            not playing,
        ),
        "new": Command("New", pygame.K_n, "New match; this one stays saved", desktop.show_setup),
        "rules": Command(
            "Rules", pygame.K_r, "The rules", lambda: dialog("Rules", texts.rules(table.variant))
        ),
        "keys": Command("Keys", pygame.K_F1, "These keys", show_keys),
    }
    return listed
