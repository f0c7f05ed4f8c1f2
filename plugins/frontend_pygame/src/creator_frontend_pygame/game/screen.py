"""A match on the board."""

import functools
from collections.abc import Mapping

import pygame

import creator_core as cc
from creator_frontend_pygame import texts
from creator_frontend_pygame.board.animation import Glow
from creator_frontend_pygame.board.arrows import Arrow
from creator_frontend_pygame.board.commands import Command, obey
from creator_frontend_pygame.board.drawing import Overlay
from creator_frontend_pygame.board.moves import draw_moves
from creator_frontend_pygame.board.screen import BoardScreen
from creator_frontend_pygame.board.sides import draw_sides
from creator_frontend_pygame.board.turn import Note, draw_notes, draw_turn
from creator_frontend_pygame.desktop import Desktop, Match
from creator_frontend_pygame.game import panel
from creator_frontend_pygame.game.advice import Advice
from creator_frontend_pygame.game.commands import commands
from creator_frontend_pygame.game.offer import Offer
from creator_frontend_pygame.game.session import Session
from creator_frontend_pygame.review.screen import ReviewScreen
from creator_frontend_pygame.ui import theme
from creator_frontend_pygame.ui.painter import Painter, take_bottom, take_top
from creator_frontend_pygame.ui.screen import ENTER_KEYS, Button, Control


class GameScreen(BoardScreen):
    """Draws the table's view, and sends back what the player means to do."""

    def __init__(self, desktop: Desktop, match: Match) -> None:
        self.session = Session(desktop, match)
        match = self.session.match
        super().__init__(desktop, match.state.view(), flipped=self.session.people == [cc.Team.RED])
        self.advice = Advice(desktop, self.session)
        self.offer = Offer(self.session)
        self.finale = desktop.store.finale(match)
        if self.finale:
            self.glow = Glow(self.finale.lit, desktop.clock())
        self.remark = ""
        self._seen = match.revision, ""
        self._clocks = self.session.clocks

    def go_to(self, ply: int) -> None:
        """Show the match after `ply` turns."""
        self._move_on(self.session.table.view(max(0, ply)))

    def review(self) -> None:
        """Open the review at the position that is shown; from the ending, at the first turn."""
        desktop, at = self.desktop, 0 if self.view.outcome else self.view.ply
        close = functools.partial(desktop.show, self)
        desktop.show(ReviewScreen(desktop, self.session.match, at, close, flipped=self.flipped))

    def finish(self) -> None:
        """Watch the analyst play the match out."""
        self.go_to(self.view.plies)
        self.hand.cursor = None
        self.session.begin_finish()

    def undo(self) -> None:
        """Take a move back, and say which, since the board may hardly change."""
        before = self.session.table.history[:]
        self.session.undo()
        self.catch_up()
        if taken := before[len(self.session.table.history) :]:
            self.go_to(self.view.plies)
            self.remark = f"Took back {taken[0].notation}. The same dice come again."

    def attempt(self, move: cc.Move, dropped: bool) -> None:
        """Play a move, or say why it is not allowed."""
        try:
            self.session.play(move)
        except cc.IllegalMoveError as error:
            self.refuse(f"Not allowed: {error}.")
        else:
            self.catch_up(dropped=dropped)

    def on_leave(self) -> None:
        """The time spent on this move stays spent."""
        self.session.charge_clock()

    def update(self) -> None:
        """Let the match go on, and notice what has changed."""
        self.session.update()
        self.catch_up()
        before, self._clocks = self._clocks, self.session.clocks
        self.stale |= self.advice.update() | self.offer.update() | (before != self._clocks)
        super().update()

    def on_key(self, event: pygame.event.Event) -> None:
        """Play, or run a command."""
        confirms = event.key in (*ENTER_KEYS, pygame.K_SPACE)
        if confirms and self.view.outcome:
            # Not sooner, or one press too many on the last move would skip the ending.
            if self.glow and not self.glow.is_spreading(self.desktop.clock()):
                commands(self)[self._next_steps()[0]].run()
        elif self.session.table.finishing:
            obey(commands(self), event, self.refuse)
        elif event.key == pygame.K_ESCAPE:
            self.go_to(self.view.plies)
        elif not (confirms and self._roll()):
            super().on_key(event)
            obey(commands(self), event, self.refuse)

    def on_pointer(self, event: pygame.event.Event) -> None:
        """Touching the board rolls, if a roll is due."""
        if event.type == pygame.MOUSEBUTTONDOWN and self.board.square_at(event.pos):
            self._roll()
        super().on_pointer(event)

    def on_wheel(self, down: int) -> None:
        """Step through the match."""
        self.go_to(self.view.ply + down)

    def overlay(self) -> Overlay:
        """The mover's target, and any hint."""
        if self.session.table.finishing:
            # The mover's would flash between blue and red.
            return Overlay(max(cc.Team, key=self.view.position.score), both_targets=True)
        hint = self.advice.hint if self.view.ply == self.view.plies else None
        arrows = [Arrow(hint.move)] if hint else []
        return Overlay(self.outlined, self.desktop.switches["both_targets"], arrows)

    def draw_panel(self, painter: Painter, area: pygame.Rect) -> None:
        """The sides, the turn or the result, the moves, and the buttons."""
        px, session, table, view = painter.px, self.session, self.session.table, self.view
        listed = commands(self)
        heading = take_top(area, px(30))
        rows = [(take_bottom(area, px(26), px(5)), names) for names in self._button_rows()[::-1]]
        draw_sides(painter, area, view, self.board, self._clocks)
        painter.box(area, theme.CARD)
        area.inflate_ip(-px(18), -px(12))
        rows.append((take_bottom(area, px(22), px(4)), "start back forward end"))
        if self.finale and view.outcome:
            panel.draw_finale(painter, area, self.finale, view.outcome.winner)
            first, *others = self._next_steps()
            self.draw_commands(painter, take_top(area, px(34), px(5)), listed, first, primary=True)
            self.draw_commands(painter, take_top(area, px(26), px(8)), listed, " ".join(others))
        else:
            self._draw_turn(painter, area, listed)
        if session.failure:
            self.buttons(painter, take_bottom(area, px(28), px(4)), self._ways_to_go_on())
        draw_notes(painter, area, self._notes())
        draw_moves(painter, area, self, table.history, view.ply, self.go_to)
        for place, names in reversed(rows):
            self.draw_commands(painter, place, listed, names)
        menu = Button("Menu", self.desktop.show_setup)
        self.draw_heading(painter, heading, texts.setting(table), menu)

    def _draw_turn(
        self, painter: Painter, area: pygame.Rect, listed: Mapping[str, Command]
    ) -> None:
        px, session, view = painter.px, self.session, self.view
        if session.table.finishing:
            # Without the die, which would flash between blue and red.
            painter.label(view.status, take_top(area, px(54), px(2)), 13, theme.TEXT)
            self.draw_commands(painter, take_top(area, px(26), px(6)), listed, "stop")
            return
        if session.awaits_roll:
            self.controls["die"] = Control(pygame.Rect(area.topleft, (px(54), px(54))), self._roll)
        draw_turn(painter, area, view, view.prompt(session.people, failed=bool(session.failure)))
        if self.offer.stands and not self.finale:
            self.draw_commands(painter, take_top(area, px(26), px(6)), listed, "finish")
        if self.advice.shows_bar and self.advice.chances and view.ply == view.plies:
            panel.draw_chances(painter, area, self.advice.chances)

    def _next_steps(self) -> list[str]:
        """What the ending offers, the likeliest first."""
        climb = ["climb"] if self.finale and self.finale.next_opponent else []
        review = ["review"] if self.session.may_ask else []
        return [*climb, "rematch", *review, "new"]

    def _button_rows(self) -> list[str]:
        review = " review" if self.session.may_ask else ""
        if self.view.outcome:
            return ["target sound", "flip rules keys"]
        if self.finale:
            return [f"rematch{review}", "target sound", "flip rules keys"]
        bar = ["bar"] if review else []
        if not self.session.people:
            return [f"pause slower faster{review}", *bar, "target sound", "flip rules keys"]
        advice = f" hint{review}" if review else ""
        return [f"undo redo{advice}", *bar, "target auto sound", "flip resign rules keys"]

    def _ways_to_go_on(self) -> list[Button]:
        session, registry = self.session, self.desktop.registry
        others = (
            spec.id for spec in registry.opponents() if spec.id != session.table.agent_to_move
        )
        stand_in = registry.player(next(others, cc.HUMAN))
        label = "Take over" if stand_in.is_human else f"Use {stand_in.name}"
        return [
            Button("Try again", session.retry),
            Button(label, functools.partial(session.replace_agent, stand_in.agent)),
        ]

    def _notes(self) -> list[Note]:
        session, view = self.session, self.view
        if session.failure:
            return [(session.failure, theme.DANGER)]
        is_present = view.ply == view.plies and not session.table.finishing
        pace = "Paused." if session.paused else f"Speed {session.speed:g}x." * (session.speed != 1)
        return [
            (self.refusal, theme.DANGER),
            ("This match is not saved." * session.unsaved, theme.DANGER),
            (self.remark, theme.TEXT),
            (view.warning, theme.AMBER),
            (self.advice.sentence * is_present, theme.GOOD),
            (self.advice.standing * is_present, theme.GOOD),
            (self.offer.text * is_present, theme.MUTED),
            (
                "Click the die, or press Space."
                * (session.awaits_roll and not self.desktop.switches["auto_roll"]),
                theme.GOOD,
            ),
            (pace, theme.TEXT),
            (view.notice, theme.MUTED),
        ]

    def _roll(self) -> bool:
        due = self.session.awaits_roll and self.view.ply == self.view.plies
        if due:
            self.session.roll()
            self.catch_up()
        return due

    def catch_up(self, *, dropped: bool = False) -> None:
        """Show what has happened in the match, and its ending."""
        table, before = self.session.table, self.view
        state = self.session.match.revision, self.session.failure
        if state == self._seen:
            return
        self._seen = state
        # Someone who is looking back stays there while the match goes on.
        self._move_on(table.view(None if before.ply == before.plies else before.ply), dropped)
        if table.outcome and not self.finale:
            self.finale = self.desktop.store.finale(self.session.match)
            assert self.finale
            self.remark = self.desktop.store.uncounted(self.session.match)
            self.hand.cursor = None
            self.go_to(self.view.plies)
            self.light_up(self.finale.lit, self.finale.sound)

    def _move_on(self, view: cc.View, dropped: bool = False) -> None:
        # A refusal stays until the next press, since the computer moves too soon to read it.
        self.remark = ""
        self.show(view, self.session.beat, dropped=dropped)
