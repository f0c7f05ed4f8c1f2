"""The keys and the panel of a match."""

import functools
from collections.abc import Mapping

import pygame

import creator_core as cc
from creator_core import tr
from creator_frontend_pygame import texts
from creator_frontend_pygame.board.commands import Command, obey, open_menu
from creator_frontend_pygame.board.moves import draw_moves
from creator_frontend_pygame.board.sides import draw_sides
from creator_frontend_pygame.board.turn import Note, draw_notes, draw_turn
from creator_frontend_pygame.game import panel
from creator_frontend_pygame.game.board import GameBoard
from creator_frontend_pygame.game.commands import commands
from creator_frontend_pygame.ui import theme
from creator_frontend_pygame.ui.painter import Painter, take_bottom, take_top
from creator_frontend_pygame.ui.screen import ENTER_KEYS, Button, Control

# The menu's order. It leaves out what has a button, and what cannot be done now.
_MENU = "redo review rematch bar analyst target flip auto sound rules keys new"


class GameScreen(GameBoard):
    """The match's board, with its keys and its panel."""

    def on_key(self, event: pygame.event.Event) -> None:
        """Play, or run a command."""
        confirms = event.key in (*ENTER_KEYS, pygame.K_SPACE)
        if confirms and self.view.outcome:
            # Not sooner, or one press too many on the last move would skip the ending.
            if self.glow and not self.glow.is_spreading(self.desktop.clock()):
                commands(self)[self._way_on()].run()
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
        foot = take_bottom(area, px(32), px(6))
        way_on = take_bottom(area, px(42), px(6)) if self.finale else None
        draw_sides(painter, area, view, self.board, self.clocks)
        painter.box(area, theme.CARD)
        area.inflate_ip(-px(18), -px(12))
        steps = take_bottom(area, px(22), px(4))
        if self.finale and view.outcome:
            panel.draw_headline(painter, area, self.finale, view.outcome.winner)
            take_top(area, painter.paragraph(self.finale.detail, area, 13), px(8))
        else:
            self._draw_turn(painter, area, listed)
        if self.help.uncounted:
            panel.draw_mark(painter, area, self.help.uncounted)
        if session.failure:
            self.buttons(painter, take_bottom(area, px(28), px(4)), self._ways_to_go_on())
        draw_notes(painter, area, self._notes())
        draw_moves(painter, area, self, table.history, view.ply, self.go_to)
        if way_on:
            self.draw_commands(painter, way_on, listed, self._way_on(), primary=True)
        self.draw_commands(painter, foot, listed, " ".join(self._buttons()))
        if table.history:
            self.draw_commands(painter, steps, listed, "start back forward end")
        menu = Button(tr("Menu"), self._open_menu)
        self.draw_heading(painter, heading, texts.setting(table), menu)

    def _draw_turn(
        self, painter: Painter, area: pygame.Rect, listed: Mapping[str, Command]
    ) -> None:
        px, session, view = painter.px, self.session, self.view
        if session.table.finishing:
            # The die would flash between blue and red. Stop is clear of where Quick finish was.
            self.draw_commands(painter, take_top(area, px(26), px(2)), listed, "stop")
            painter.label(view.status, take_top(area, px(54), px(6)), 13, theme.TEXT)
            return
        if session.awaits_roll:
            self.controls["die"] = Control(pygame.Rect(area.topleft, (px(54), px(54))), self.roll)
        prompt = view.prompt(session.people, failed=isinstance(session.failure, cc.AgentError))
        draw_turn(painter, area, view, session.names.retold(prompt))
        if self.offer.stands and not self.finale:
            self.draw_commands(painter, take_top(area, px(26), px(6)), listed, "finish")
        if self.advice.shows_bar and self.advice.chances and view.ply == view.plies:
            panel.draw_chances(painter, area, self.advice.chances, view)

    def _way_on(self) -> str:
        """The one command that leads on from the ending."""
        if self.finale and self.finale.onward:
            return "climb"
        return "new" if self.session.match.by_link else "rematch"

    def _buttons(self) -> list[str]:
        """The commands at the foot of the panel."""
        may_ask = self.session.may_ask
        if self.finale:
            return ["share", "review"] if may_ask else ["share"]
        if not self.session.people:
            return ["pause", "slower", "faster"]
        return ["undo", "hint", "resign"] if may_ask else ["undo", "resign"]

    def _open_menu(self) -> None:
        listed, left_out = commands(self), self._buttons()
        if self.finale:
            left_out += [self._way_on(), "bar"]
        if self.finale or not self.session.people:
            left_out.append("auto")
        names = (name for name in _MENU.split() if name in listed and name not in left_out)
        open_menu(self.desktop, (listed[name] for name in names))

    def _ways_to_go_on(self) -> list[Button]:
        session, registry = self.session, self.desktop.registry
        if not isinstance(session.failure, cc.AgentError):
            return [Button(tr("Try again"), session.retry)]
        failed = session.table.agent_to_move
        others = (rung.id for rung in registry.ladder() if rung.spec.id != failed)
        stand_in = registry.player(next(others, cc.HUMAN))
        label = tr("Take over") if stand_in.is_human else tr("Use {name}", name=stand_in.name)
        replace = functools.partial(session.replace_agent, stand_in.agent)
        return [
            Button(tr("Try again"), session.retry),
            Button(label, self.help.asking(replace)),
        ]

    def _notes(self) -> list[Note]:
        session, view = self.session, self.view
        if session.failure:
            return [(str(session.failure), theme.DANGER)]
        is_present = view.ply == view.plies and not session.table.finishing
        speed = tr("Speed {speed}\N{MULTIPLICATION SIGN}", speed=f"{session.speed:g}")
        must_roll = session.awaits_roll and not self.desktop.switches["auto_roll"]
        notes = [
            (self.refusal, theme.DANGER, True),
            (tr("This match is not kept."), theme.DANGER, self.desktop.store.unkept),
            (self.remark, theme.TEXT, True),
            (view.warning, theme.AMBER, True),
            (self.advice.sentence, theme.GOOD, is_present),
            (self.advice.standing, theme.GOOD, is_present),
            (self.offer.text, theme.MUTED, is_present),
            (tr("Click the die, or press Space."), theme.GOOD, must_roll),
            (
                tr("Paused.") if session.paused else speed,
                theme.TEXT,
                session.paused or session.speed != 1,
            ),
            (view.notice, theme.MUTED, True),
        ]
        return [(text, ink) for text, ink, applies in notes if applies]
