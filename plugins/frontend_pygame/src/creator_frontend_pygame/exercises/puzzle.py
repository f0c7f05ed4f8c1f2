"""The puzzle of the day, the stream of others, and those that were missed."""

import pygame

import creator_core as cc
from creator_core import tr, trn
from creator_frontend_pygame.board.commands import Command
from creator_frontend_pygame.board.turn import Note
from creator_frontend_pygame.desktop import Desktop
from creator_frontend_pygame.exercises.screen import ExerciseScreen
from creator_frontend_pygame.ui import theme
from creator_frontend_pygame.ui.painter import Painter


def pose(desktop: Desktop, puzzle: cc.Exercise) -> None:
    """Show a puzzle from its start."""
    desktop.show(PuzzleScreen(desktop, puzzle))


def pose_missed(desktop: Desktop) -> None:
    """Lead through the missed puzzles, if there are any."""
    if missed := desktop.store.puzzles.missed():
        desktop.show(PuzzleScreen(desktop, missed[0], again=True))


class PuzzleScreen(ExerciseScreen):
    """Keeps the theme back until the move is known, since it would give the move away."""

    def __init__(self, desktop: Desktop, puzzle: cc.Exercise, *, again: bool = False) -> None:
        self._puzzles, self._again = desktop.store.puzzles, again
        super().__init__(desktop, cc.Attempt(puzzle, desktop.registry.variants), "")
        self.note_result()

    def onwards(self) -> str:
        """There is always another."""
        return tr("Next puzzle") if self.trial.solved else tr("Skip")

    def go_on(self) -> None:
        """The next that was missed, or else one that suits the player's level."""
        missed = self._puzzles.next_missed(self.exercise) if self._again else None
        following = missed or self._puzzles.next(after=self.exercise.id)
        self.desktop.show(PuzzleScreen(self.desktop, following, again=bool(missed)))

    def restart(self) -> None:
        """This puzzle again, which does not undo a slip."""
        screen = PuzzleScreen(self.desktop, self.exercise, again=self._again)
        screen.trial.slipped = self.trial.slipped
        self.desktop.show(screen)

    def note_result(self) -> None:
        """Read the results, which is too slow for every drawing."""
        self._today = today = self._puzzles.today()
        self._daily, self._standing = self._puzzles.of_the_day(today), self._puzzles.standing(today)
        self._is_day_open = self.exercise == self._daily and not self._puzzles.is_day_solved(today)
        self._missed = len(self._puzzles.missed())
        kind = tr("Missed puzzle") if self._again else tr("Puzzle")
        kind = tr("Puzzle of the day") if self.exercise == self._daily else kind
        level = tr("Difficulty {level}", level=self.exercise.difficulty)
        self.title = cc.joined([kind, level], " · ")

    def update(self) -> None:
        """At midnight there is another puzzle of the day."""
        if self._today != self._puzzles.today():
            self.note_result()
            self.stale = True
        super().update()

    def notes(self) -> list[Note]:
        """With the solution comes its theme."""
        solved, named = self.trial.solved, self.exercise.theme
        is_known = named and (solved or self.shown_move)
        no_streak = tr("The answer was shown, so it adds nothing to your streak.")
        parts = (
            tr("Theme: {theme}.", theme=named) if is_known else "",
            no_streak if solved and self._is_day_open else "",
        )
        return [*super().notes(), (cc.joined(parts), theme.MUTED)]

    def footnotes(self) -> list[Note]:
        """The player's results too. The rules' notice goes once there is no move to find."""
        notice = [] if self.trial.solved else super().footnotes()
        return [*notice, (self._standing, theme.MUTED)]

    def commands(self) -> dict[str, Command]:
        """Also the ways to the puzzle of the day, and to the missed ones."""
        desktop, listed = self.desktop, super().commands()
        if self.exercise != self._daily:
            label = tr("Puzzle of the day")
            listed["daily"] = Command(label, pygame.K_d, label, lambda: pose(desktop, self._daily))
        if self._missed and not self._again:
            label = trn("{count} missed", "{count} missed", self._missed)
            help = trn("Retry {count} missed puzzle", "Retry {count} missed puzzles", self._missed)
            listed["missed"] = Command(label, pygame.K_m, help, lambda: pose_missed(desktop))
        return listed

    def draw_place(self, painter: Painter, area: pygame.Rect) -> None:
        """The ways to the other puzzles."""
        listed = self.commands()
        if names := " ".join(name for name in ("daily", "missed") if name in listed):
            self.draw_commands(painter, area, listed, names)
