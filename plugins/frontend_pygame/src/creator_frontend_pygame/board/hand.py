"""Picking a pawn up and putting it down, by clicks, by a drag or by the keyboard."""

from collections.abc import Callable

import pygame

import creator_core as cc
from creator_frontend_pygame.board.geometry import Geometry

_FIRST_CURSOR = cc.Square.parse("h2")


class Hand:
    """Turns input into attempts to move. The table says whether they are legal."""

    def __init__(self, attempt: Callable[[cc.Move, bool], None]) -> None:
        self._attempt = attempt
        self.selected: cc.Square | None = None
        self.dragged_to: tuple[int, int] | None = None
        self.cursor: cc.Square | None = None
        """Where the keyboard is; None until it is used."""
        self._holding = self._was_selected = False

    def clear(self) -> None:
        """Put the pawn back."""
        self.selected, self.dragged_to, self._holding = None, None, False

    def is_called_off_by(self, event: pygame.event.Event) -> bool:
        """Whether this puts the pawn back: another button, or Escape while it is held."""
        if event.type == pygame.MOUSEBUTTONDOWN:
            return event.button in (pygame.BUTTON_MIDDLE, pygame.BUTTON_RIGHT)
        return self._holding and event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE

    def pointer(self, event: pygame.event.Event, view: cc.View, board: Geometry) -> bool:
        """Follow the mouse, and say whether more than the dragged pawn has changed."""
        square = board.square_at(event.pos)
        if event.type == pygame.MOUSEMOTION:
            lifted = self._holding and not self.dragged_to and square != self.selected
            if lifted or self.dragged_to:
                self.dragged_to = event.pos
            return lifted
        if event.type == pygame.MOUSEBUTTONDOWN:
            self.cursor, self._was_selected = None, square == self.selected
            self._touch(square, view)
            self._holding = square is not None and square == self.selected
        elif self._holding and self.selected:
            self._release(self.selected, square)
        return True

    def steer(self, down: int, right: int, view: cc.View, board: Geometry) -> None:
        """Move the keyboard's cursor on the screen."""
        at, last = board.shown(self._cursor(view)), cc.BOARD_SIZE - 1
        row, col = max(0, min(at.row + down, last)), max(0, min(at.col + right, last))
        self.cursor = board.shown(cc.Square(row, col))

    def confirm(self, view: cc.View) -> None:
        """Pick up, put down or put back at the cursor."""
        self.cursor = self._cursor(view)
        if self.cursor == self.selected:
            self.clear()
        else:
            self._touch(self.cursor, view)

    def _cursor(self, view: cc.View) -> cc.Square:
        is_blue = view.position.to_move is cc.Team.BLUE
        return (
            self.cursor or self.selected or (_FIRST_CURSOR if is_blue else _FIRST_CURSOR.mirrored())
        )

    def _touch(self, square: cc.Square | None, view: cc.View) -> None:
        if square is None or not view.destinations:
            self.clear()
        elif view.position.team_at(square) is view.position.to_move:
            self.selected = square
        elif self.selected:
            self._attempt(cc.Move(self.selected, square), False)

    def _release(self, origin: cc.Square, square: cc.Square | None) -> None:
        self._holding, self.dragged_to = False, None
        if square == origin and self._was_selected:
            self.clear()
        elif square and square != origin:
            self._attempt(cc.Move(origin, square), True)
