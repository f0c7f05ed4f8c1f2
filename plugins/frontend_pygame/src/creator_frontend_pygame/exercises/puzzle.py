"""The puzzle of the day, and the stream of others."""

import functools

import pygame

import creator_core as cc
from creator_frontend_pygame import texts
from creator_frontend_pygame.board.commands import Command
from creator_frontend_pygame.board.turn import Note
from creator_frontend_pygame.desktop import Desktop
from creator_frontend_pygame.exercises.screen import ExerciseScreen
from creator_frontend_pygame.ui import theme
from creator_frontend_pygame.ui.painter import Painter, take_right


def pose(desktop: Desktop, puzzle: cc.Exercise) -> None:
    """Show a puzzle from its start."""
    desktop.show(PuzzleScreen(desktop, puzzle))


class PuzzleScreen(ExerciseScreen):
    """Keeps the theme back until the move is known, since it would give the move away."""

    REVEAL = "Show the solution"

    def __init__(self, desktop: Desktop, puzzle: cc.Exercise) -> None:
        self._puzzles, variants = desktop.store.puzzles, desktop.registry.variants
        self._daily = self._puzzles.of_the_day()
        title = f"Puzzle · {variants[puzzle.variant].name}"
        super().__init__(desktop, cc.Attempt(puzzle, variants), title)
        self.note_result()

    def onwards(self) -> str:
        """There is always another."""
        return "Next puzzle"

    def go_on(self) -> None:
        """One that suits the player's level."""
        pose(self.desktop, self._puzzles.next(after=self.exercise.id))

    def restart(self) -> None:
        """This puzzle again."""
        pose(self.desktop, self.exercise)

    def note_result(self) -> None:
        """Read the results, which is too slow for every drawing."""
        self._standing = self._puzzles.standing()
        self._daily_result = self._puzzles.result(self._daily)

    def notes(self) -> list[Note]:
        """With the solution comes its explanation."""
        notes, solved = super().notes(), self.trial.solved
        if self.shown_move and self.task and not self.refusal:
            notes = [(self.task.praise or f"The solution is {self.shown_move}.", theme.GOOD)]
        named = self.exercise.theme if self.shown_move or solved else ""
        verdict = "Solved. " * solved + (named and f"Theme: {named}")
        return [(verdict, theme.GOLD), *notes]

    def footnotes(self) -> list[Note]:
        """The player's results too."""
        return [*super().footnotes(), (self._standing, theme.MUTED)]

    def commands(self) -> dict[str, Command]:
        """Also the way to the puzzle of the day."""
        show = functools.partial(pose, self.desktop, self._daily)
        daily = Command("Puzzle of the day", pygame.K_d, "The puzzle of the day", show)
        return super().commands() | {"daily": daily}

    def draw_place(self, painter: Painter, area: pygame.Rect) -> None:
        """The difficulty, and whether this is the puzzle of the day."""
        level = painter.text(f"Difficulty {self.exercise.difficulty}", area, 12, bold=True)
        rest = take_right(area, area.width - level.width - painter.px(10))
        if self.exercise == self._daily:
            state = texts.daily_puzzle(self._daily_result)
            painter.text(state, rest, 12, theme.GOLD, align="midright")
        else:
            button = take_right(rest, painter.px(130))
            self.draw_commands(painter, button, self.commands(), "daily")
