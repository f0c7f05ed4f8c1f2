"""The keys and the panel of a match."""

import functools
from collections.abc import Mapping

import pygame

import creator_core as cc
from creator_frontend_pygame import texts
from creator_frontend_pygame.board.commands import Command, obey
from creator_frontend_pygame.board.moves import draw_moves
from creator_frontend_pygame.board.sides import draw_sides
from creator_frontend_pygame.board.turn import Note, draw_notes, draw_turn
from creator_frontend_pygame.game import panel
from creator_frontend_pygame.game.board import GameBoard
from creator_frontend_pygame.game.commands import commands
from creator_frontend_pygame.ui import theme
from creator_frontend_pygame.ui.painter import Painter, take_bottom, take_top
from creator_frontend_pygame.ui.screen import ENTER_KEYS, Button, Control


class GameScreen(GameBoard):
    """The match's board, with its keys and its panel."""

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
        elif not (confirms and self.roll()):
            super().on_key(event)
            obey(commands(self), event, self.refuse)

    def draw_panel(self, painter: Painter, area: pygame.Rect) -> None:
        """The sides, the turn or the result, the moves, and the buttons."""
        px, session, table, view = painter.px, self.session, self.session.table, self.view
        listed = commands(self)
        heading = take_top(area, px(30))
        rows = [(take_bottom(area, px(26), px(5)), names) for names in self._button_rows()[::-1]]
        draw_sides(painter, area, view, self.board, self.clocks)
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
            self.controls["die"] = Control(pygame.Rect(area.topleft, (px(54), px(54))), self.roll)
        draw_turn(
            painter,
            area,
            view,
            view.prompt(session.people, failed=isinstance(session.failure, cc.AgentError)),
        )
        if self.offer.stands and not self.finale:
            self.draw_commands(painter, take_top(area, px(26), px(6)), listed, "finish")
        if self.advice.shows_bar and self.advice.chances and view.ply == view.plies:
            panel.draw_chances(painter, area, self.advice.chances)

    def _next_steps(self) -> list[str]:
        """What the ending offers, the likeliest first."""
        climb = ["climb"] if self.finale and self.finale.onward else []
        review = ["review"] if self.session.may_ask else []
        return [*climb, "rematch", *review, "share"]

    def _button_rows(self) -> list[str]:
        review = " review" if self.session.may_ask else ""
        if self.view.outcome:
            return ["target sound", "flip rules keys"]
        if self.finale:
            return [f"rematch{review}", "target sound", "flip rules keys"]
        bar = ["bar", *["analyst"] * bool(self.desktop.analyst.menu)] if review else []
        if not self.session.people:
            return [f"pause slower faster{review}", *bar, "target sound", "flip rules keys"]
        advice = f" hint{review}" if review else ""
        return [f"undo redo{advice}", *bar, "target auto sound", "flip resign rules keys"]

    def _ways_to_go_on(self) -> list[Button]:
        session, registry = self.session, self.desktop.registry
        if not isinstance(session.failure, cc.AgentError):
            return [Button("Try again", session.retry)]
        failed = session.table.agent_to_move
        others = (rung.id for rung in registry.ladder() if rung.spec.id != failed)
        stand_in = registry.player(next(others, cc.HUMAN))
        label = "Take over" if stand_in.is_human else f"Use {stand_in.name}"
        replace = functools.partial(session.replace_agent, stand_in.agent)
        return [
            Button("Try again", session.retry),
            Button(label, self.help.asking(replace)),
        ]

    def _notes(self) -> list[Note]:
        session, view = self.session, self.view
        if session.failure:
            return [(str(session.failure), theme.DANGER)]
        is_present = view.ply == view.plies and not session.table.finishing
        pace = "Paused." if session.paused else f"Speed {session.speed:g}x." * (session.speed != 1)
        return [
            (self.refusal, theme.DANGER),
            ("This match is not kept." * bool(self.desktop.store.unkept), theme.DANGER),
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
            (self.help.uncounted, theme.MUTED),
        ]
