"""Watching a saved game."""

import sys

from creator_game_creation.game import Game
from creator_game_creation.terminal import words
from creator_game_creation.terminal.drawing import picture


def replay(game: Game, *, blind: bool) -> None:
    """Tell each resolved phase, pausing on a terminal. Pending choices stay secret."""
    stepping = sys.stdin.isatty() and sys.stdout.isatty()
    phases = iter(game.replay())
    state, _ = next(phases)
    print(words.introduction(game))
    for step, (after, _) in zip(game.history, phases, strict=True):
        if not blind:
            print(f"\n{picture(state, game.seats)}")
        if stepping:
            try:
                answer = input("Enter steps, `all` runs to the end, `quit` leaves> ")
            except EOFError:
                print()
                return
            if answer.strip().lower() in ("q", "quit"):
                return
            stepping = answer.strip().lower() != "all"
        print(f"\n{words.report(step)}")
        state = after
    if not blind:
        print(f"\n{picture(state, game.seats)}")
    print(f"\n{words.result(state)}")
