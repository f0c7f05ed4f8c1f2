"""The match: the board and the panel, laid out for the window."""

import functools
from pathlib import Path

import pygame

import creator_core as cc
from creator_frontend_pygame.desktop import Desktop
from creator_frontend_pygame.game import panel
from creator_frontend_pygame.game.advice import Advice
from creator_frontend_pygame.game.animation import Flight, flights
from creator_frontend_pygame.game.board import draw_board
from creator_frontend_pygame.game.commands import commands
from creator_frontend_pygame.game.geometry import Geometry
from creator_frontend_pygame.game.hand import Hand
from creator_frontend_pygame.game.session import Session
from creator_frontend_pygame.ui import sprites, theme
from creator_frontend_pygame.ui.painter import Painter, take_bottom, take_left, take_top
from creator_frontend_pygame.ui.screen import ARROWS, ENTER_KEYS, Button, Control, Screen

_PANEL_UNITS = (250, 320)
_TYPED_KEYS = {"?": pygame.K_F1, "+": pygame.K_EQUALS, "-": pygame.K_MINUS}


class GameScreen(Screen):
    """Draws the table's view, and sends back what the player means to do."""

    def __init__(self, desktop: Desktop, table: cc.Table, path: Path) -> None:
        super().__init__()
        self.desktop = desktop
        self.session = Session(desktop, table, path)
        self.advice = Advice(desktop, lambda: self.session.table)
        self.hand = Hand(self._attempt)
        self.view = table.view()
        self.flipped = self.session.people == [cc.Team.RED]
        self.board = Geometry.fitting(pygame.Rect(0, 0, 0, 0), self.flipped)
        self.refusal = ""
        self._flights: list[Flight] = []
        self._seen = table.revision, ""

    def go_to(self, ply: int) -> None:
        """Show the match after `ply` turns."""
        before, self.view = self.view, self.session.table.view(max(0, ply))
        self._moved_on(before)

    def update(self) -> None:
        """Let the match go on, and notice what has changed."""
        self.session.update()
        self._catch_up()
        self.stale |= self.advice.update()
        now = self.desktop.clock()
        if any(flight.lands_at <= now for flight in self._flights):
            self._flights = [flight for flight in self._flights if flight.lands_at > now]
            self.stale = True

    def handle(self, event: pygame.event.Event) -> None:
        """Take an event, and show its effect before the next."""
        super().handle(event)
        self._catch_up()

    def on_key(self, event: pygame.event.Event) -> None:
        """Steer the cursor, or run a command."""
        key = _TYPED_KEYS.get(getattr(event, "unicode", ""), event.key)
        if key in ARROWS:
            self.hand.steer(*ARROWS[key], self.view, self.board)
        elif key in (*ENTER_KEYS, pygame.K_SPACE):
            if not self._roll():
                self.hand.confirm(self.view)
        elif key == pygame.K_ESCAPE:
            self.go_to(self.view.plies)
        for command in commands(self).values():
            if command.key == key and command.enabled:
                command.run()

    def on_pointer(self, event: pygame.event.Event) -> None:
        """Pick up, drag or put down. Touching the board rolls, if a roll is due."""
        if event.type == pygame.MOUSEBUTTONDOWN and self.board.square_at(event.pos):
            self._roll()
        self.stale |= self.hand.pointer(event, self.view, self.board)

    def on_wheel(self, down: int) -> None:
        """Step through the match."""
        self.go_to(self.view.ply + down)

    def draw(self, painter: Painter) -> None:
        """The board, as large as it can be, and the panel beside it."""
        px = painter.px
        area = painter.area.inflate(-px(16), -px(16))
        narrowest, widest = map(px, _PANEL_UNITS)
        side = min(area.height, area.width - narrowest - px(8))
        area.inflate_ip(
            min(0, side + px(8) + widest - area.width), min(0, max(side, px(584)) - area.height)
        )
        self.board = Geometry.fitting(take_left(area, side, px(8)), self.flipped)
        in_motion = {flight.end for flight in self._flights}
        if self.hand.dragged_to:
            in_motion.add(self.hand.selected)
        advice = self._advice_shown()
        draw_board(
            painter,
            self.board,
            self.view,
            self.hand,
            in_motion=in_motion,
            suggested=advice.move if advice else None,
        )
        self._draw_panel(painter, area)

    def draw_moving(self, surface: pygame.Surface) -> list[pygame.Rect]:
        """Pawns in flight, and the one being dragged."""
        covered = [
            flight.draw(surface, self.board, self.desktop.clock()) for flight in self._flights
        ]
        if self.hand.dragged_to:
            pawn = sprites.pawn(self.view.position.to_move, self.board.cell * 6 // 5)
            covered.append(surface.blit(pawn, pawn.get_rect(center=self.hand.dragged_to)))
        return covered

    def _draw_panel(self, painter: Painter, area: pygame.Rect) -> None:
        px, session, table = painter.px, self.session, self.session.table
        top, bottom = reversed(cc.Team) if self.flipped else cc.Team
        title = f"{table.formation.name} · {table.variant.name}"
        painter.text(
            title, take_top(area, px(18), px(3)), 12, theme.MUTED, bold=True, align="center"
        )
        panel.draw_side(painter, take_top(area, px(62), px(6)), self.view, top, self.board)
        rows = self._button_rows()
        places = [take_bottom(area, px(26), px(5)) for _ in rows][::-1]
        panel.draw_side(painter, take_bottom(area, px(62), px(6)), self.view, bottom, self.board)
        painter.box(area, theme.CARD)
        area.inflate_ip(-px(18), -px(12))
        steps = take_bottom(area, px(22), px(4))
        if session.awaits_roll:
            self.controls["die"] = Control(pygame.Rect(area.topleft, (px(54), px(54))), self._roll)
        recovery = take_bottom(area, px(28), px(4)) if session.failure else None
        panel.draw_turn(painter, area, self.view, self._notes())
        if recovery:
            self.buttons(painter, recovery, self._ways_to_go_on())
        panel.draw_moves(painter, area, table.history, self.view.ply, self.advice, self, self.go_to)
        listed = commands(self)
        for place, names in zip([*places, steps], [*rows, "start back forward end"], strict=True):
            self.buttons(painter, place, [listed[name].button() for name in names.split()])

    def _button_rows(self) -> list[str]:
        session = self.session
        ending = "rematch" if session.table.outcome else "resign" if session.people else ""
        first = "undo flip auto" if session.people else "pause slower faster flip"
        advice = "hint review" if session.people else "review"
        return [
            first,
            f"{advice if self.advice.analyst else ''} {ending}".strip() or "rematch",
            "new rules keys",
        ]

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

    def _notes(self) -> list[panel.Note]:
        session, view, advice = self.session, self.view, self._advice_shown()
        if session.failure:
            return [(session.failure, theme.DANGER)]
        looking_back = view.ply < view.plies
        pace = "Paused." if session.paused else f"Speed {session.speed:g}x." * (session.speed != 1)
        return [
            (self.refusal, theme.DANGER),
            ("This match is not saved." * session.unsaved, theme.DANGER),
            (view.warning, theme.AMBER),
            (
                f"Better next: {advice.move}. {advice.reason}"
                if looking_back and advice
                else self.advice.sentence,
                theme.GOOD,
            ),
            (
                "Click the die, or press Space." * (session.awaits_roll and not session.auto_roll),
                theme.GOOD,
            ),
            (pace, theme.TEXT),
            (view.notice, theme.MUTED),
        ]

    def _advice_shown(self) -> cc.Hint | None:
        if self.view.ply == self.view.plies:
            return self.advice.hint
        judged = (
            self.advice.judgement(self.view.ply)
            if self.view.ply < len(self.session.table.history)
            else None
        )
        return judged.better if judged else None

    def _roll(self) -> bool:
        due = self.session.awaits_roll and self.view.ply == self.view.plies
        if due:
            self.session.roll()
            self._catch_up()
        return due

    def _attempt(self, move: cc.Move, dropped: bool) -> None:
        try:
            self.session.play(move)
        except cc.IllegalMoveError as error:
            self.refusal = f"Not allowed: {error}."
        else:
            self._catch_up(dropped=dropped)

    def _catch_up(self, *, dropped: bool = False) -> None:
        table, before = self.session.table, self.view
        state = table.revision, self.session.failure
        if state != self._seen:
            self._seen = state
            # Someone who is looking back stays there while the match goes on.
            self.view = table.view(None if before.ply == before.plies else before.ply)
            self._moved_on(before, dropped=dropped)

    def _moved_on(self, before: cc.View, *, dropped: bool = False) -> None:
        view = self.view
        self.hand.clear()
        self.refusal, self.stale = "", True
        if view.ply == before.ply + 1 and view.last:
            self._flights = flights(
                view.last, self.desktop.clock(), self.session.beat, dropped=dropped
            )
        elif view.ply != before.ply:
            self._flights = []
