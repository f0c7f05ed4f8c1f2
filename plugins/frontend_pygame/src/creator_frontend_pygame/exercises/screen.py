"""An exercise on the board."""

from concurrent.futures import Future

import pygame

import creator_core as cc
from creator_core import tr
from creator_frontend_pygame.board.arrows import Arrow
from creator_frontend_pygame.board.commands import (
    Command,
    keys_command,
    obey,
    rules_command,
    sound_switch,
)
from creator_frontend_pygame.board.drawing import Overlay
from creator_frontend_pygame.board.screen import BEAT_SECONDS, BoardScreen
from creator_frontend_pygame.board.sides import draw_sides
from creator_frontend_pygame.board.turn import Note, draw_notes, draw_turn, notes_height
from creator_frontend_pygame.desktop import Desktop
from creator_frontend_pygame.inquiry import Inquiry
from creator_frontend_pygame.ui import theme
from creator_frontend_pygame.ui.painter import Painter, take_bottom, take_top
from creator_frontend_pygame.ui.screen import ENTER_KEYS


class ExerciseScreen(BoardScreen):
    """Asks for one move at a time. A wrong one is explained, and tried again.

    Subclasses say where the exercise stands among others, and what follows it.
    """

    KEEPS_REFUSAL = True

    def __init__(self, desktop: Desktop, trial: cc.Attempt, title: str) -> None:
        super().__init__(desktop, trial.view, flipped=trial.team is cc.Team.RED)
        self.trial, self.exercise, self.title = trial, trial.exercise, title
        self.praise = ""
        self.shown_move: cc.Move | None = None
        self.said: cc.Hint | cc.Verdict | None = None
        """The explanation that the board shows."""
        self._judging = Inquiry(self.refuse)
        self._frames: list[cc.View] = []
        self._ready_at = 0.0

    @property
    def task(self) -> cc.Task | None:
        """What is asked; nothing until the last move and its reply have been shown."""
        return None if self._frames else self.trial.task

    @property
    def is_done(self) -> bool:
        """Whether the exercise is solved, and that has been shown."""
        return self.trial.solved and not self._frames

    def onwards(self) -> str:
        """The label of the button that goes on."""
        raise NotImplementedError

    def go_on(self) -> None:
        """Leave this exercise for what follows it."""
        raise NotImplementedError

    def restart(self) -> None:
        """Show this exercise from its start."""
        raise NotImplementedError

    def draw_place(self, painter: Painter, area: pygame.Rect) -> None:
        """One row that says where this exercise stands among the others."""
        raise NotImplementedError

    def note_result(self) -> None:
        """A move has been judged or given away, so the player's results may have changed."""

    def judge(self, move: cc.Move) -> Future[tuple[cc.Attempt, cc.Verdict]]:
        """Ask about a move."""
        return self.desktop.store.judge(self.trial, move)

    def attempt(self, move: cc.Move, dropped: bool) -> None:
        """Have a move judged, unless another still is."""

        def judged(answer: tuple[cc.Attempt, cc.Verdict]) -> None:
            self.trial, verdict = answer
            self._take(verdict, dropped=dropped)

        if self.task and not self._judging.is_open:
            self.refusal, self.said = "", None
            self._judging.ask(self.judge(move), judged)
            self._judging.poll()

    def _take(self, verdict: cc.Verdict, *, dropped: bool) -> None:
        self.said = verdict
        self.note_result()
        if not verdict.correct:
            self.hand.clear()
            self.praise, self.refusal = "", verdict.text
            return
        self.praise, self.refusal, self.shown_move = verdict.text, "", None
        self._frames = [*verdict.frames, self.trial.view]
        self._next_frame(dropped=dropped)

    def update(self) -> None:
        """Collect a verdict. Show the reply, and then the next task."""
        self.stale |= self._judging.poll()
        if self._frames and self.desktop.clock() >= self._ready_at:
            self._next_frame()
        super().update()

    def on_key(self, event: pygame.event.Event) -> None:
        """Play, go on, or run a command."""
        if self.is_done and event.key in (*ENTER_KEYS, pygame.K_SPACE):
            self.go_on()
        elif event.key == pygame.K_ESCAPE:
            self.hand.clear()
        else:
            super().on_key(event)
            obey(self._all_commands(), event, self.refuse)

    def overlay(self) -> Overlay:
        """The solver's target, and the squares that the task or an explanation points at."""
        ringed = self.trial.ringed if self.task else ()
        arrows = [Arrow(self.shown_move)] if self.shown_move else []
        squares, rival = (self.said.squares, self.said.rival) if self.said else ((), None)
        if isinstance(self.said, cc.Verdict) and self.said.tried:
            arrows.append(Arrow(self.said.tried, played=True))
        both = self.exercise.both_targets
        return Overlay(self.trial.team, both, arrows, [*ringed, *squares], rival)

    def notes(self) -> list[Note]:
        """What is said of the task."""
        is_lesson, said = self.exercise.kind == "lesson", self.said
        # A lesson's task is needed throughout. Any other gives way to what is said of a move.
        is_told = isinstance(said, cc.Hint) or (said and said.tried and not is_lesson)
        asked = self.task.text if self.task and not is_told else ""
        waiting = tr("Judging your move…") if self._judging.is_open else ""
        return [
            (tr("Solved.") if self.trial.solved and not is_lesson else "", theme.GOLD),
            (self.praise, theme.GOOD),
            (asked, theme.TEXT),
            (self.refusal, theme.DANGER),
            (waiting, theme.MUTED),
        ]

    def footnotes(self) -> list[Note]:
        """What is said in small print."""
        return [(self.view.notice, theme.AMBER)]

    def commands(self) -> dict[str, Command]:
        """What can be asked for, by name."""
        desktop, solved = self.desktop, tr("Solved.") if self.trial.solved else ""
        return {
            "hint": Command(tr("Show me"), pygame.K_h, tr("Show the move"), self._reveal, solved),
            "next": Command(self.onwards(), pygame.K_PAGEDOWN, tr("Skip, or go on"), self.go_on),
            "again": Command(
                tr("Start again"), pygame.K_HOME, tr("From the start again"), self.restart
            ),
            "sound": sound_switch(desktop),
            "rules": rules_command(desktop, desktop.registry.variants[self.exercise.variant]),
            "leave": Command(tr("Home"), pygame.K_n, tr("Home"), desktop.show_setup),
        }

    def draw_panel(self, painter: Painter, area: pygame.Rect) -> None:
        """The task, and the way on."""
        px, listed, task = painter.px, self._all_commands(), self.task
        heading, place = take_top(area, px(30)), take_top(area, px(24), px(6))
        small, large = take_bottom(area, px(26), px(5)), take_bottom(area, px(34), px(6))
        draw_sides(painter, area, self.view, self.board)
        painter.box(area, theme.CARD)
        area.inflate_ip(-px(20), -px(16))
        painter.text(self.exercise.name, take_top(area, px(24)), 17, bold=True)
        if task:
            draw_turn(painter, area, self.view, tr("You rolled {roll}.", roll=task.roll))
        else:
            take_top(area, px(8))
        footnotes = self.footnotes()
        foot = take_bottom(area, notes_height(painter, area.width, footnotes), px(4))
        draw_notes(painter, area, self.notes(), 13.5)
        draw_notes(painter, foot, footnotes)
        solved = self.trial.solved
        self.draw_commands(painter, large, listed, "next" if solved else "hint next", solved)
        self.draw_commands(painter, small, listed, "again sound rules keys")
        self.draw_place(painter, place)
        self.draw_heading(painter, heading, self.title, listed["leave"].button(self.refuse))

    def _all_commands(self) -> dict[str, Command]:
        listed = self.commands()
        return listed | {"keys": keys_command(self.desktop, listed.values)}

    def _reveal(self) -> None:
        if self.task and not self._judging.is_open:
            self.shown_move, self.refusal = self.desktop.store.reveal(self.trial), ""
            if (explanation := self.trial.explanation()).reason:
                origin, to = explanation.move.origin, explanation.move.destination
                move = tr("Move {origin} to {destination}.", origin=origin, destination=to)
                self.said, self.praise = explanation, cc.joined([move, explanation.reason])
            self.note_result()

    def _next_frame(self, *, dropped: bool = False) -> None:
        self.show(self._frames.pop(0), dropped=dropped)
        self._ready_at = self.still_at + BEAT_SECONDS
        outcome = self.view.outcome
        if outcome and outcome.winner is self.trial.team and not self.glow:
            self.hand.cursor = None
            self.light_up(self.view.sides[self.trial.team].held, "win")
