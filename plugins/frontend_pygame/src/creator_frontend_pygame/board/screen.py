"""A screen with a board to play on, and a panel beside it."""

from collections.abc import Mapping

import pygame

import creator_core as cc
from creator_frontend_pygame.board.animation import Flight, Glow, flights
from creator_frontend_pygame.board.commands import Command
from creator_frontend_pygame.board.drawing import Overlay, draw_board
from creator_frontend_pygame.board.geometry import Geometry
from creator_frontend_pygame.board.hand import Hand
from creator_frontend_pygame.desktop import Desktop
from creator_frontend_pygame.ui import sprites, theme
from creator_frontend_pygame.ui.painter import Painter, take_left, take_top
from creator_frontend_pygame.ui.screen import ARROWS, ENTER_KEYS, Button, Screen, row_width

BEAT_SECONDS = 0.35
"""Long enough to follow a move, or to read the computer's roll."""

_PRESSES = (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.MOUSEWHEEL)
_PANEL_UNITS = (250, 320)
# Any faster, and the sounds would be a rattle.
_SHORTEST_HEARD_BEAT = 0.1


class BoardScreen(Screen):
    """Shows a view, with its motion and sounds. Subclasses say what a move does."""

    KEEPS_REFUSAL = False
    """Whether a refusal outlasts the next press."""

    def __init__(self, desktop: Desktop, view: cc.View, *, flipped: bool) -> None:
        super().__init__()
        self.desktop, self.view, self.flipped = desktop, view, flipped
        self.hand = Hand(self.attempt)
        self.board = Geometry.fitting(pygame.Rect(0, 0, 0, 0), flipped)
        self.glow: Glow | None = None
        self.refusal = ""
        self._flights: list[Flight] = []
        self._cues: list[tuple[float, str]] = []
        self._was_glowing = False

    def attempt(self, move: cc.Move, dropped: bool) -> None:
        """The player has put a pawn down; after a drag, if `dropped`."""
        raise NotImplementedError

    def overlay(self) -> Overlay:
        """What to mark on the board."""
        raise NotImplementedError

    def draw_panel(self, painter: Painter, area: pygame.Rect) -> None:
        """Draw what stands beside the board."""
        raise NotImplementedError

    @property
    def still_at(self) -> float:
        """When the last pawn lands."""
        return max([self.desktop.clock(), *(flight.lands_at for flight in self._flights)])

    @property
    def outlined(self) -> cc.Team:
        """Whose target matters now: the mover's, or at the end the winner's."""
        return (self.view.outcome and self.view.outcome.winner) or self.view.position.to_move

    def refuse(self, reason: str) -> None:
        """Say why nothing happened."""
        self.refusal = reason

    def catch_up(self, *, dropped: bool = False) -> None:
        """`show` what has changed, if the view is kept elsewhere."""

    def handle(self, event: pygame.event.Event) -> None:
        """Take an event, and show its effect before the next."""
        if event.type in _PRESSES and not self.KEEPS_REFUSAL:
            self.refusal = ""
        if self.hand.is_called_off_by(event):
            self.hand.clear()
            self.stale = True
        else:
            super().handle(event)
        self.catch_up()

    def show(self, view: cc.View, beat: float = BEAT_SECONDS, *, dropped: bool = False) -> None:
        """Go on to another view. The turn that leads to it, if one does, is seen and heard."""
        before, self.view, now = self.view, view, self.desktop.clock()
        self.hand.clear()
        self.stale, cues = True, []
        if view.ply == before.ply + 1 and view.last:
            self._flights = flights(view.last, now, beat, dropped=dropped)
            if view.last.move:
                cues = [
                    (now if dropped else now + beat, "capture" if view.last.captured else "move")
                ]
        elif view.ply != before.ply:
            self._flights, self._cues = [], []
        elif view.roll and not before.roll:
            cues = [(now, "roll")]
        if beat >= _SHORTEST_HEARD_BEAT:
            self._cues += cues

    def light_up(self, squares: tuple[cc.Square, ...], sound: str) -> None:
        """Mark the end, once the pawns have landed."""
        self.glow = Glow(squares, self.still_at)
        self._cues.append((self.still_at, sound))

    def update(self) -> None:
        """Land the pawns, and play the sounds, whose time has come."""
        now = self.desktop.clock()
        if any(flight.lands_at <= now for flight in self._flights):
            self._flights = [flight for flight in self._flights if flight.lands_at > now]
            self.stale = True
        due = [name for at, name in self._cues if at <= now]
        self._cues = [(at, name) for at, name in self._cues if at > now]
        for name in due:
            self.desktop.sound(name)
        glowing = bool(self.glow and self.glow.is_spreading(now))
        self.stale |= glowing != self._was_glowing
        self._was_glowing = glowing

    def on_key(self, event: pygame.event.Event) -> None:
        """Steer the cursor; pick up and put down."""
        if event.key in ARROWS:
            self.hand.steer(*ARROWS[event.key], self.view, self.board)
        elif event.key in (*ENTER_KEYS, pygame.K_SPACE):
            self.hand.confirm(self.view)

    def on_pointer(self, event: pygame.event.Event) -> None:
        """Pick up, drag or put down."""
        self.stale |= self.hand.pointer(event, self.view, self.board)

    def lay_out(self, painter: Painter, area: pygame.Rect) -> pygame.Rect:
        """Cut the largest place for the board off `area`, which becomes the panel's."""
        px = painter.px
        narrowest, widest = map(px, _PANEL_UNITS)
        side = min(area.height, area.width - narrowest - px(8))
        area.inflate_ip(
            min(0, side + px(8) + widest - area.width), min(0, max(side, px(584)) - area.height)
        )
        return take_left(area, side, px(8))

    def draw(self, painter: Painter) -> None:
        """The board, and the panel beside it."""
        area = painter.area.inflate(-painter.px(16), -painter.px(16))
        self.board = Geometry.fitting(self.lay_out(painter, area), self.flipped)
        in_motion = {flight.end for flight in self._flights}
        if self.hand.dragged_to:
            in_motion.add(self.hand.selected)
        draw_board(painter, self.board, self.view, self.hand, self.overlay(), in_motion)
        if glow := self._glow_shown():
            glow.draw_still(painter, self.board, self.view, self.desktop.clock())
        self.draw_panel(painter, area)

    def draw_moving(self, surface: pygame.Surface) -> list[pygame.Rect]:
        """Pawns in flight, the one being dragged, and a formation that is lighting up."""
        now, glow = self.desktop.clock(), self._glow_shown()
        covered = [flight.draw(surface, self.board, now) for flight in self._flights]
        if self.hand.dragged_to:
            pawn = sprites.pawn(self.view.position.to_move, self.board.cell * 6 // 5)
            covered.append(surface.blit(pawn, pawn.get_rect(center=self.hand.dragged_to)))
        if glow and self._was_glowing:
            covered += glow.draw(surface, self.board, self.view, now)
        return covered

    def draw_commands(
        self,
        painter: Painter,
        row: pygame.Rect,
        listed: Mapping[str, Command],
        names: str,
        primary: bool = False,
    ) -> None:
        """Some of the `listed` commands as a row of buttons."""
        buttons = [listed[name].button(self.refuse, primary=primary) for name in names.split()]
        self.buttons(painter, row, buttons)

    def draw_heading(self, painter: Painter, area: pygame.Rect, title: str, leave: Button) -> None:
        """The way back and a title, off the top of `area`."""
        px = painter.px
        row = take_top(area, px(24), px(6))
        self.buttons(painter, take_left(row, row_width(painter, [leave], 58), px(8)), [leave])
        if painter.width(title, painter.size_to_fit(title, row.width, 12, True), True) > row.width:
            painter.label(title, row.inflate(0, px(4)), 12, theme.MUTED)
        else:
            painter.text(title, row, 12, theme.MUTED, bold=True, align="midright")

    def _glow_shown(self) -> Glow | None:
        return self.glow if self.view.outcome and not self._flights else None
