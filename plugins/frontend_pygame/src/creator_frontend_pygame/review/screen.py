"""The keys, the graph and the lists of a review."""

import functools
from collections.abc import Mapping

import pygame

import creator_core as cc
from creator_core import tr, trc
from creator_frontend_pygame import texts
from creator_frontend_pygame.board.arrows import Arrow
from creator_frontend_pygame.board.commands import Command, obey
from creator_frontend_pygame.board.drawing import Overlay
from creator_frontend_pygame.board.moves import draw_moves
from creator_frontend_pygame.board.sides import draw_scores
from creator_frontend_pygame.board.turn import Note, draw_notes
from creator_frontend_pygame.review import panel
from creator_frontend_pygame.review.board import ReviewBoard
from creator_frontend_pygame.review.commands import commands
from creator_frontend_pygame.review.graph import Graph
from creator_frontend_pygame.ui import theme
from creator_frontend_pygame.ui.painter import (
    Painter,
    columns,
    take_bottom,
    take_left,
    take_right,
    take_top,
)
from creator_frontend_pygame.ui.screen import Button

_UNDER_BOARD_UNITS = 152
_LEAST_BOARD_UNITS, _ANALYSIS_UNITS, _TURNS_UNITS = 430, 324, 256


class ReviewScreen(ReviewBoard):
    """The review's board, with its keys, its graph and its lists."""

    graph: Graph | None = None
    _under_board: pygame.Rect

    def update(self) -> None:
        """A command's refusal goes once it no longer holds."""
        held = self._is_refusing()
        super().update()
        if held and not self._is_refusing():
            self.refusal, self.stale = "", True

    def on_key(self, event: pygame.event.Event) -> None:
        """Pick a roll, try a move, or run a command."""
        if event.unicode in map(str, cc.ROLLS):
            self.explorer.roll(int(event.unicode))
        elif event.key != pygame.K_ESCAPE:
            super().on_key(event)
            obey(commands(self), event, self.refuse)
        elif self.hand.selected:
            self.hand.clear()
        else:
            commands(self)["line" if self.explorer.has_strayed else "leave"].run()

    def on_pointer(self, event: pygame.event.Event) -> None:
        """A press on the graph goes to that turn."""
        is_press = event.type == pygame.MOUSEBUTTONDOWN
        if is_press and self.graph and (number := self.graph.turn_at(event.pos)):
            self.explorer.go_to(number)
        else:
            super().on_pointer(event)

    def overlay(self) -> Overlay:
        """The played move and the best, explained; or only the listed move that is pointed at."""
        pointed, both = self._pointed_at(), self.desktop.switches["both_targets"]
        arrows = [pointed[1]] if pointed else self.explorer.arrows()
        if told := pointed[0] if pointed else self.explorer.explained():
            return Overlay(self.outlined, both, arrows, told.squares, told.rival)
        return Overlay(self.outlined, both, arrows)

    def lay_out(self, painter: Painter, area: pygame.Rect) -> pygame.Rect:
        """The board yields to the graph under it, and to a second list where one fits."""
        px = painter.px
        both = px(_ANALYSIS_UNITS + _TURNS_UNITS + 16)
        beside = both if area.width - both >= px(_LEAST_BOARD_UNITS) else px(_ANALYSIS_UNITS + 8)
        side = min(area.height - px(_UNDER_BOARD_UNITS), area.width - beside)
        area.inflate_ip(
            min(0, side + beside + px(50) - area.width),
            min(0, max(side + px(_UNDER_BOARD_UNITS + 50), px(584)) - area.height),
        )
        self._under_board = take_left(area, side, px(8))
        return take_top(self._under_board, side)

    def draw_panel(self, painter: Painter, area: pygame.Rect) -> None:
        """The turn, the lists and the buttons, in the order that Tab takes."""
        px, listed, table = painter.px, commands(self), self.explorer.table
        names, heading = self.reviewer.report.names.sides, take_top(area, px(30))
        small, large = take_bottom(area, px(26), px(5)), take_bottom(area, px(26), px(5))
        analyst = take_bottom(area, px(26), px(5)) if "analyst" in listed else None
        has_room_for_both = area.width >= px(_ANALYSIS_UNITS + _TURNS_UNITS)
        turns = take_right(area, px(_TURNS_UNITS), px(6)) if has_room_for_both else None
        draw_scores(painter, take_top(area, px(28), px(5)), self.view, names)
        turn = take_top(area, max(px(166), area.height * 17 // 50), px(5))
        self._draw_turn(painter, _card(painter, turn), listed)
        if not turns:
            self._draw_tabs(painter, take_top(area, px(24), px(4)))
            turns = area if self.lists_turns else None
        if turns is not area:
            self._draw_analysis(painter, _card(painter, area), listed)
        if turns:
            self._draw_turns(painter, _card(painter, turns))
        self._draw_progress(painter, self._under_board, listed)
        if analyst:
            self.draw_commands(painter, analyst, listed, "analyst")
        self.draw_commands(painter, large, listed, "retry retries")
        self.draw_commands(painter, small, listed, "target flip rules keys")
        self.draw_heading(
            painter,
            heading,
            cc.joined([trc("heading", "Review"), texts.setting(table)], " · "),
            listed["leave"].button(self.refuse),
        )

    def _draw_turn(
        self, painter: Painter, area: pygame.Rect, listed: Mapping[str, Command]
    ) -> None:
        px = painter.px
        take_top(area, painter.paragraph(self.view.status, area, 13, bold=True), px(4))
        row = take_top(area, px(26), px(6))
        if not self.view.outcome:
            panel.draw_rolls(painter, row, self, self.view, self.explorer.roll)
        if self.explorer.has_strayed:
            self.draw_commands(painter, row, listed, "line")
        draw_notes(painter, area, self._notes(), 12)

    def _notes(self) -> list[Note]:
        study, report, number = self.explorer.study, self.reviewer.report, self.explorer.number
        said: Note = texts.own_line(study), theme.TEXT
        better = ""
        if self.refusal:
            said = self.refusal, theme.DANGER
        elif pointed := self._pointed_at():
            # The list may have had no room for it.
            said = cc.joined([f"{pointed[0].move}.", pointed[0].reason]), theme.TEXT
        elif study.played and (judged := report.judged(number)):
            grading, fault, better = report.comment(number)
            said = cc.joined([grading, fault]), theme.GRADE.get(judged.grade or "", theme.TEXT)
        if better:  # A mistake is enough to read.
            return [said, (better, theme.TEXT)]
        return [said, (self.view.warning, theme.AMBER), (self.view.notice, theme.MUTED)]

    def _draw_tabs(self, painter: Painter, row: pygame.Rect) -> None:
        show = functools.partial(setattr, self, "lists_turns")
        tabs = [
            Button(label, functools.partial(show, turns), lit=turns == self.lists_turns)
            for label, turns in ((tr("Best moves"), False), (tr("All turns"), True))
        ]
        self.buttons(painter, row, tabs)

    def _draw_analysis(
        self, painter: Painter, area: pygame.Rect, listed: Mapping[str, Command]
    ) -> None:
        explorer = self.explorer
        if ranked := explorer.ranked():
            panel.draw_candidates(painter, area, self, ranked, self.play)
            return
        if explorer.study.must_pass:
            row = take_top(area, painter.px(30), painter.px(8))
            self.draw_commands(painter, row, listed, "pass", primary=True)
        standing: str = tr("Analysing…")
        if explorer.analysis:
            standing = explorer.study.names.standing(explorer.analysis.chances)
        note = (explorer.failure, theme.DANGER) if explorer.failure else (standing, theme.MUTED)
        draw_notes(painter, area, [note], 12)

    def _draw_turns(self, painter: Painter, area: pygame.Rect) -> None:
        explorer, report = self.explorer, self.reviewer.report
        panel.draw_counts(painter, area, report)
        history = explorer.table.history
        draw_moves(painter, area, self, history, explorer.number, explorer.go_to, report)

    def _draw_progress(
        self, painter: Painter, area: pygame.Rect, listed: Mapping[str, Command]
    ) -> None:
        """The graph, the summary, and the ways through the match."""
        px, reviewer, report = painter.px, self.reviewer, self.reviewer.report
        take_top(area, px(5))
        steps, mistakes = columns(take_bottom(area, px(26), px(5)), 2, px(5))
        area = _card(painter, area)
        self.graph = None
        if report.curve:
            self.graph = Graph.fitting(painter, take_top(area, area.height - px(31)), report)
            self.graph.draw(painter, self.explorer.number)
        if reviewer.failure or self.explorer.failure:
            button = take_bottom(take_right(area, px(90), px(6)), px(26))
            self.buttons(painter, button, [Button(tr("Try again"), self.resume)])
        summary = cc.joined([report.ending, report.summary])
        said = (reviewer.failure, theme.DANGER) if reviewer.failure else (summary, theme.TEXT)
        draw_notes(painter, area, [said, ("" if self.graph else report.review.note, theme.MUTED)])
        self.draw_commands(painter, steps, listed, "start back forward end")
        self.draw_commands(painter, mistakes, listed, "earlier later")

    def _is_refusing(self) -> bool:
        return bool(self.refusal) and any(
            each.refusal == self.refusal for each in commands(self).values()
        )

    def _pointed_at(self) -> tuple[cc.Candidate, Arrow] | None:
        """The listed move that has the keyboard's focus, or else the mouse."""
        listed = {panel.control_of(each[0].move): each for each in self.explorer.ranked()}
        return listed.get(self.focus or "") or listed.get(self.hover or "")


def _card(painter: Painter, rect: pygame.Rect) -> pygame.Rect:
    """Draw a card, and give the room on it."""
    painter.box(rect, theme.CARD)
    return rect.inflate(-painter.px(18), -painter.px(12))
