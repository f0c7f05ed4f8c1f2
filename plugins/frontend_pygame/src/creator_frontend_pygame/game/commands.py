"""The commands of a match."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING

import pygame

from creator_frontend_pygame import texts
from creator_frontend_pygame.board.commands import Command, keys_command, sound_switch, switch
from creator_frontend_pygame.ui.dialog import Dialog, Entry
from creator_frontend_pygame.ui.screen import Button

if TYPE_CHECKING:
    from creator_frontend_pygame.game.screen import GameScreen

_OVER = "The match is over."
_NO_ANALYST = "That needs an analyst, and none is installed."


def commands(game: GameScreen) -> dict[str, Command]:
    """Every command as it stands now, by name."""
    listed = _playing(game) | _advice(game) | _stepping(game) | _showing(game) | _leaving(game)
    saved = f"This match is saved as {game.session.path}"
    return listed | {"keys": keys_command(game.desktop, listed.values, saved)}


def _first(*reasons: tuple[object, str]) -> str:
    """The first refusal that applies."""
    return next((reason for applies, reason in reasons if applies), "")


def _toggle(owner: object, flag: str) -> Callable[[], None]:
    return lambda: setattr(owner, flag, not getattr(owner, flag))


def _dialog(
    game: GameScreen, title: str, entries: list[Entry], action: Button | None = None
) -> None:
    game.desktop.open_dialog(Dialog(title, entries, game.desktop.close_dialog, action))


def _playing(game: GameScreen) -> dict[str, Command]:
    session, table = game.session, game.session.table
    not_playing = (table.outcome, _OVER), (not session.people, "You are only watching.")
    resign = Button("Resign", session.resign)
    return {
        "undo": Command(
            "Undo",
            pygame.K_u,
            "Undo; the same dice come again",
            game.undo,
            _first(*not_playing, (not table.can_undo, "You have no move to take back.")),
        ),
        "redo": Command(
            "Redo",
            pygame.K_y,
            "Redo",
            session.redo,
            _first(*not_playing, (not table.can_redo, "You have no move to redo.")),
        ),
        "resign": Command(
            "Resign",
            pygame.K_x,
            "Resign",
            lambda: _dialog(game, "Resign?", ["Your opponent will win this match."], resign),
            _first(*not_playing),
        ),
    }


def _advice(game: GameScreen) -> dict[str, Command]:
    advice, view, table = game.advice, game.view, game.session.table

    def show_review() -> None:
        if advice.review:
            _dialog(game, "Review", texts.review(advice.review))

    no_hint = _first(
        (not advice.analyst, _NO_ANALYST),
        (table.outcome, _OVER),
        (view.ply < view.plies, "A hint is for the present. Press End to go there."),
        (table.agent_to_move, "A hint is for your own turn."),
        (not view.roll, "Roll first: a hint depends on the die."),
    )
    return {
        "hint": Command("Hint", pygame.K_h, "Hint, with the chances", advice.ask_hint, no_hint),
        "review": Command(
            "Review",
            pygame.K_v,
            "Review the match",
            lambda: advice.ask_review(show_review),
            _first((not advice.analyst, _NO_ANALYST), (not view.plies, "Nobody has moved yet.")),
        ),
    }


def _stepping(game: GameScreen) -> dict[str, Command]:
    ply, plies = game.view.ply, game.view.plies
    first, last = "This is the start." * (ply == 0), "This is the latest turn." * (ply == plies)
    return {
        name: Command(label, key, help, functools.partial(game.go_to, to), refusal)
        for name, label, key, help, to, refusal in (
            ("start", "|<", pygame.K_HOME, "Go to the start", 0, first),
            ("back", "<", pygame.K_PAGEUP, "One turn back; so does the wheel", ply - 1, first),
            ("forward", ">", pygame.K_PAGEDOWN, "One turn forward", ply + 1, last),
            ("end", ">|", pygame.K_END, "Go to the present; so does Escape", plies, last),
        )
    }


def _showing(game: GameScreen) -> dict[str, Command]:
    desktop, session, table = game.desktop, game.session, game.session.table
    no_pause = _first((table.outcome, _OVER), (session.people, "Nothing moves until you do."))
    return {
        "target": switch(
            desktop, "both_targets", "Targets", pygame.K_t, "Show the other side's target too"
        ),
        "flip": Command("Flip", pygame.K_f, "Flip the board", _toggle(game, "flipped")),
        "auto": switch(
            desktop, "auto_roll", "Auto roll", pygame.K_a, "Automatic rolling; else Enter rolls"
        ),
        "sound": sound_switch(desktop),
        "pause": Command(
            "Resume" if session.paused else "Pause",
            pygame.K_p,
            "Pause two computers",
            _toggle(session, "paused"),
            "" if session.paused else no_pause,
        ),
        "slower": Command("Slower", pygame.K_MINUS, "Slower", lambda: session.change_speed(-1)),
        "faster": Command("Faster", pygame.K_EQUALS, "Faster", lambda: session.change_speed(1)),
        "rules": Command(
            "Rules",
            pygame.K_r,
            "The rules",
            lambda: _dialog(game, "Rules", texts.rules(table.variant)),
        ),
    }


def _leaving(game: GameScreen) -> dict[str, Command]:
    desktop, session = game.desktop, game.session
    stronger = game.finale and game.finale.next_opponent
    return {
        "climb": Command(
            f"Next: {stronger.name}" if stronger else "Next level",
            pygame.K_l,
            "After a win, the next level",
            lambda: desktop.play(desktop.store.climb(session.match)),
            "" if stronger else "The next level follows a win over a computer that has one.",
        ),
        "rematch": Command(
            "Rematch",
            pygame.K_m,
            "Rematch, with the sides swapped",
            session.rematch,
            "" if session.table.outcome else "A rematch follows the end of this match.",
        ),
        "new": Command(
            "New match", pygame.K_n, "The menu; this match stays saved", desktop.show_setup
        ),
    }
