"""Squares, and sets of squares as bit masks."""

from __future__ import annotations

import re
from collections.abc import Iterable

import attrs

from creator_core._errors import NotationError
from creator_core._message import tr

BOARD_SIZE = 16
COLUMN_LETTERS = "abcdefghijklmnop"
WHOLE_BOARD = (1 << BOARD_SIZE**2) - 1

_SQUARE_TEXT = re.compile(r"([a-p])(1[0-6]|[1-9])")


@attrs.frozen(order=True, repr=False)
class Square:
    """A square by row and column, 0-15. `a1` is (0, 0), at the top left."""

    row: int
    col: int
    index: int = attrs.field(init=False, eq=False)
    """`16 * row + col`: this square's bit in a mask, and its place in `SQUARES`."""

    def __attrs_post_init__(self) -> None:
        if not (0 <= self.row < BOARD_SIZE and 0 <= self.col < BOARD_SIZE):
            raise NotationError(f"row {self.row}, column {self.col} is off the board (0-15)")
        object.__setattr__(self, "index", int(self.row) * BOARD_SIZE + int(self.col))

    @classmethod
    def parse(cls, text: str) -> Square:
        """Read `e2`, in either letter case."""
        found = _SQUARE_TEXT.fullmatch(text.strip().lower())
        if not found:
            raise NotationError(
                tr("{text} is not a square: they run from a1 to p16", text=repr(text))
            )
        return cls(int(found[2]) - 1, COLUMN_LETTERS.index(found[1]))

    @property
    def mask(self) -> int:
        """The mask that holds this square alone."""
        return 1 << self.index

    def mirrored(self) -> Square:
        """The same square with the board flipped top to bottom."""
        return SQUARES[(BOARD_SIZE - 1 - self.row) * BOARD_SIZE + self.col]

    def __str__(self) -> str:
        return f"{COLUMN_LETTERS[self.col]}{self.row + 1}"

    def __repr__(self) -> str:
        return f"Square.parse('{self}')"


SQUARES = tuple(Square(row, col) for row in range(BOARD_SIZE) for col in range(BOARD_SIZE))


def squares_of(mask: int) -> tuple[Square, ...]:
    """The squares in a mask, in reading order."""
    squares = []
    while mask:
        lowest = mask & -mask
        squares.append(SQUARES[lowest.bit_length() - 1])
        mask ^= lowest
    return tuple(squares)


def mask_of(squares: Iterable[Square]) -> int:
    """The mask that holds these squares."""
    mask = 0
    for square in squares:
        mask |= 1 << square.index
    return mask
