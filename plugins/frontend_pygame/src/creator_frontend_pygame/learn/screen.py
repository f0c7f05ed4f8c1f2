"""A lesson on the board."""

import functools

import pygame

import creator_core as cc
from creator_frontend_pygame import texts
from creator_frontend_pygame.board.commands import Command, keys_command, obey, sound_switch
from creator_frontend_pygame.board.drawing import Overlay
from creator_frontend_pygame.board.screen import BEAT_SECONDS, BoardScreen
from creator_frontend_pygame.board.sides import draw_sides
from creator_frontend_pygame.board.turn import draw_notes, draw_turn
from creator_frontend_pygame.desktop import Desktop
from creator_frontend_pygame.ui import theme
from creator_frontend_pygame.ui.dialog import Dialog
from creator_frontend_pygame.ui.painter import Painter, columns, take_bottom, take_top
from creator_frontend_pygame.ui.screen import ENTER_KEYS, Control


class LessonScreen(BoardScreen):
    """Asks for one move at a time. A wrong one is explained, and tried again."""

    def __init__(self, desktop: Desktop, lesson: cc.Exercise) -> None:
        self.trial = cc.Attempt(lesson, desktop.registry.variants)
        super().__init__(desktop, self.trial.view, flipped=self.trial.team is cc.Team.RED)
        self.lesson, self._solved = lesson, desktop.store.lessons()
        self._number = list(self._solved).index(lesson)
        self.praise = self.refusal = ""
        self.shown_move: cc.Move | None = None
        self._frames: list[cc.View] = []
        self._ready_at = 0.0

    @property
    def task(self) -> cc.Task | None:
        """What is asked; nothing until the last move and its reply have been shown."""
        return None if self._frames else self.trial.task

    @property
    def is_done(self) -> bool:
        """Whether the lesson is solved, and that has been shown."""
        return self.trial.solved and not self._frames

    def refuse(self, reason: str) -> None:
        """Say what was wrong."""
        self.refusal = reason

    def attempt(self, move: cc.Move, dropped: bool) -> None:
        """Have a move judged."""
        verdict = self.desktop.store.try_move(self.trial, move)
        if not verdict.correct:
            self.hand.clear()
            self.praise, self.refusal = "", verdict.text
            return
        self.praise, self.refusal, self.shown_move = verdict.text, "", None
        self._solved[self.lesson] |= self.trial.solved
        self._frames = [*verdict.frames, self.trial.view]
        self._next_frame(dropped=dropped)

    def update(self) -> None:
        """Show the reply, and then the next task."""
        if self._frames and self.desktop.clock() >= self._ready_at:
            self._next_frame()
        super().update()

    def on_key(self, event: pygame.event.Event) -> None:
        """Play, go on, or run a command."""
        if self.is_done and event.key in (*ENTER_KEYS, pygame.K_SPACE):
            self._go_on()
        elif event.key == pygame.K_ESCAPE:
            self.hand.clear()
        else:
            super().on_key(event)
            obey(self._commands(), event, self.refuse)

    def overlay(self) -> Overlay:
        """The learner's target, and the squares that the task points at."""
        ringed = self.trial.ringed if self.task else ()
        return Overlay(self.trial.team, self.lesson.both_targets, self.shown_move, ringed)

    def draw_panel(self, painter: Painter, area: pygame.Rect) -> None:
        """The lessons, the task, and the way on."""
        px, listed, task = painter.px, self._commands(), self.task
        heading, steps = take_top(area, px(30)), take_top(area, px(24), px(6))
        small, large = take_bottom(area, px(26), px(5)), take_bottom(area, px(34), px(6))
        draw_sides(painter, area, self.view, self.board)
        painter.box(area, theme.CARD)
        area.inflate_ip(-px(20), -px(16))
        painter.text(self.lesson.name, take_top(area, px(24)), 17, bold=True)
        if task:
            draw_turn(painter, area, self.view, f"You rolled {task.roll}.")
        else:
            take_top(area, px(8))
        notes = [(task.text if task else "", theme.TEXT), (self.refusal, theme.DANGER)]
        draw_notes(painter, area, [(self.praise, theme.GOOD), *notes], 13.5)
        names = ["next"] if self.trial.solved else ["hint", "next"]
        main = [listed[name].button(self.refuse, primary=self.trial.solved) for name in names]
        self.buttons(painter, large, main)
        others = [listed[name].button(self.refuse) for name in ("again", "sound", "keys")]
        self.buttons(painter, small, others)
        self._draw_steps(painter, steps)
        self.draw_heading(painter, heading, f"Lesson {self._number + 1} of {len(self._solved)}")

    def _draw_steps(self, painter: Painter, area: pygame.Rect) -> None:
        places = columns(area, len(self._solved), painter.px(3))
        for number, (rect, lesson) in enumerate(zip(places, self._solved, strict=True), 1):
            name, learn = f"lesson {lesson.id}", functools.partial(self.desktop.learn, lesson)
            self.controls[name] = Control(rect, learn, tab_stop=True)
            colour = theme.ACCENT if self._solved[lesson] else theme.RAISED
            if lesson == self.lesson and name != self.focus:
                painter.box(rect, colour, theme.GOLD)
            else:
                self.control_box(painter, name, rect, colour)
            painter.text(str(number), rect, 12, bold=True, align="center")

    def _commands(self) -> dict[str, Command]:
        desktop, solved = self.desktop, self.trial.solved
        onwards = "Next lesson" if solved else "Skip"
        if not self._following():
            onwards = "Play your first match" if solved else "Skip to a match"
        rules = texts.rules(desktop.registry.variants[self.lesson.variant])
        listed = {
            "hint": Command(
                "Show me", pygame.K_h, "Show the move", self._show_move, "Solved." * solved
            ),
            "next": Command(onwards, pygame.K_PAGEDOWN, "Skip, or go on", self._go_on),
            "again": Command(
                "Restart", pygame.K_HOME, "This lesson again", lambda: desktop.learn(self.lesson)
            ),
            "sound": sound_switch(desktop),
            "rules": Command(
                "Rules",
                pygame.K_r,
                "The rules",
                lambda: desktop.open_dialog(Dialog("Rules", rules, desktop.close_dialog)),
            ),
            "menu": Command("Menu", pygame.K_n, "The menu", desktop.show_setup),
        }
        return listed | {"keys": keys_command(desktop, listed.values)}

    def _following(self) -> cc.Exercise | None:
        return next(iter(list(self._solved)[self._number + 1 :]), None)

    def _go_on(self) -> None:
        desktop = self.desktop
        if lesson := self._following():
            desktop.learn(lesson)
        else:
            desktop.play(desktop.store.start(cc.Choices.first(desktop.registry)))

    def _show_move(self) -> None:
        if self.task:
            self.shown_move = next(iter(self.trial.solutions()), None)

    def _next_frame(self, *, dropped: bool = False) -> None:
        self.show(self._frames.pop(0), dropped=dropped)
        self._ready_at = self.still_at + BEAT_SECONDS
        outcome = self.view.outcome
        if outcome and outcome.winner is self.trial.team and not self.glow:
            self.hand.cursor = None
            self.light_up(self.view.sides[self.trial.team].held, "win")
