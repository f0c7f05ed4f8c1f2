"""Where the board's squares are in the window."""

import attrs
import pygame

import creator_core as cc

_FRAME_CELLS = 0.6


@attrs.frozen
class Geometry:
    """A board of whole-pixel squares inside a frame."""

    frame: pygame.Rect
    squares: pygame.Rect
    flipped: bool

    @classmethod
    def fitting(cls, area: pygame.Rect, flipped: bool) -> "Geometry":
        """The largest board that fits `area`, in its middle."""
        cell = max(1, int(min(area.size) / (cc.BOARD_SIZE + 2 * _FRAME_CELLS)))
        squares = pygame.Rect(0, 0, cell * cc.BOARD_SIZE, cell * cc.BOARD_SIZE)
        squares.center = area.center
        border = 2 * int(cell * _FRAME_CELLS)
        return cls(squares.inflate(border, border), squares, flipped)

    @property
    def cell(self) -> int:
        """A square's side."""
        return self.squares.width // cc.BOARD_SIZE

    def shown(self, square: cc.Square) -> cc.Square:
        """The square's row and column on the screen; or the reverse, which is the same."""
        return square.mirrored() if self.flipped else square

    def rect(self, square: cc.Square) -> pygame.Rect:
        """Where a square is drawn."""
        at, cell = self.shown(square), self.cell
        return pygame.Rect(
            self.squares.left + at.col * cell, self.squares.top + at.row * cell, cell, cell
        )

    def square_at(self, point: tuple[int, int]) -> cc.Square | None:
        """The square under a point."""
        if not self.squares.collidepoint(point):
            return None
        row, col = (
            (point[1] - self.squares.top) // self.cell,
            (point[0] - self.squares.left) // self.cell,
        )
        return self.shown(cc.Square(row, col))
