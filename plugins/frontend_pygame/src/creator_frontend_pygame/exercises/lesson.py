"""The lessons."""

import functools

import pygame

import creator_core as cc
from creator_core import tr
from creator_frontend_pygame.desktop import Desktop
from creator_frontend_pygame.exercises.screen import ExerciseScreen
from creator_frontend_pygame.exercises.steps import Step, draw_steps
from creator_frontend_pygame.ui.painter import Painter


def learn(desktop: Desktop, lesson: cc.Exercise) -> None:
    """Show a lesson from its start."""
    desktop.show(LessonScreen(desktop, lesson))


class LessonScreen(ExerciseScreen):
    """Each lesson leads to the next, and the last to a first match."""

    def __init__(self, desktop: Desktop, lesson: cc.Exercise) -> None:
        self._solved = desktop.store.lessons()
        self._at = list(self._solved).index(lesson)
        self._following = next(iter(list(self._solved)[self._at + 1 :]), None)
        title = tr("Lesson {number} of {total}", number=self._at + 1, total=len(self._solved))
        super().__init__(desktop, cc.Attempt(lesson, desktop.registry.variants), title)

    def onwards(self) -> str:
        """To a lesson or to a match."""
        if self._following:
            return tr("Next lesson") if self.trial.solved else tr("Skip")
        return tr("Play a match") if self.trial.solved else tr("Skip to a match")

    def go_on(self) -> None:
        """The next lesson, or a match against the weakest opponent."""
        desktop = self.desktop
        if self._following:
            learn(desktop, self._following)
        else:
            desktop.play(desktop.store.start(cc.Choices.first(desktop.registry)))

    def restart(self) -> None:
        """This lesson again."""
        learn(self.desktop, self.exercise)

    def note_result(self) -> None:
        """Mark this lesson in the row, once it is solved."""
        self._solved[self.exercise] |= self.trial.solved

    def draw_place(self, painter: Painter, area: pygame.Rect) -> None:
        """Every lesson's number."""
        desktop = self.desktop
        steps = [
            Step(f"lesson {lesson.id}", number, done, functools.partial(learn, desktop, lesson))
            for number, (lesson, done) in enumerate(self._solved.items(), 1)
        ]
        draw_steps(painter, area, self, steps, self._at)
