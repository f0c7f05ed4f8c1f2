"""A player's own mistakes as exercises."""

import functools
from collections.abc import Callable, Sequence
from concurrent.futures import Future

import attrs
import pygame

import creator_core as cc
from creator_core import tr
from creator_frontend_pygame.board.arrows import Arrow
from creator_frontend_pygame.board.commands import Command, target_switch
from creator_frontend_pygame.board.drawing import Overlay
from creator_frontend_pygame.desktop import Desktop
from creator_frontend_pygame.exercises.screen import ExerciseScreen
from creator_frontend_pygame.exercises.steps import Step, draw_steps
from creator_frontend_pygame.ui.painter import Painter


@attrs.frozen
class Retries:
    """The turns of one match that are to be tried again."""

    adviser: cc.Adviser
    history: Sequence[cc.PlayedTurn]
    solved: dict[int, bool]
    """By the turn's number, in order."""
    review: Callable[[int], None]
    """Goes back to the review, at a turn."""


class RetryScreen(ExerciseScreen):
    """The analyst judges each try, so any good move solves it."""

    def __init__(self, desktop: Desktop, retries: Retries, number: int) -> None:
        self._retries, self._number, numbers = retries, number, list(retries.solved)
        self._at = numbers.index(number)
        self._following = next(iter(numbers[self._at + 1 :]), None)
        title = tr("Retry {number} of {total}", number=self._at + 1, total=len(numbers))
        super().__init__(desktop, retries.adviser.retry(number), title)

    def onwards(self) -> str:
        """To a mistake or to the review."""
        if self._following:
            return tr("Next mistake") if self.trial.solved else tr("Skip")
        return tr("Back to the review")

    def go_on(self) -> None:
        """The next mistake; after the last, the review."""
        if self._following:
            self._open(self._following)
        else:
            self._retries.review(self._number)

    def restart(self) -> None:
        """This turn again."""
        self._open(self._number)

    def note_result(self) -> None:
        """Mark this turn in the row, once it is solved."""
        self._retries.solved[self._number] |= self.trial.solved

    def judge(self, move: cc.Move) -> Future[tuple[cc.Attempt, cc.Verdict]]:
        """The match's analyst is asked."""
        return self._retries.adviser.try_again(self._number, move)

    def overlay(self) -> Overlay:
        """With the move to improve on, and the targets that the player has in a match."""
        overlay, played = super().overlay(), self._retries.history[self._number - 1].move
        is_posed = self.task and not self.said
        arrows = [Arrow(played, lesser=True, played=True)] if played and is_posed else []
        both = self.desktop.switches["both_targets"]
        return attrs.evolve(overlay, both_targets=both, arrows=[*overlay.arrows, *arrows])

    def on_key(self, event: pygame.event.Event) -> None:
        """Escape leaves, as in the review, once no pawn is held."""
        if event.key == pygame.K_ESCAPE and not self.hand.selected:
            self._retries.review(self._number)
        else:
            super().on_key(event)

    def commands(self) -> dict[str, Command]:
        """The way out leads to the review."""
        review = functools.partial(self._retries.review, self._number)
        leave = Command(tr("Back"), pygame.K_v, tr("Back to the review, at this turn"), review)
        return super().commands() | {"target": target_switch(self.desktop), "leave": leave}

    def draw_place(self, painter: Painter, area: pygame.Rect) -> None:
        """The numbers of the turns."""
        steps = [
            Step(f"retry {number}", number, solved, functools.partial(self._open, number))
            for number, solved in self._retries.solved.items()
        ]
        draw_steps(painter, area, self, steps, self._at)

    def _open(self, number: int) -> None:
        self.desktop.show(RetryScreen(self.desktop, self._retries, number))
