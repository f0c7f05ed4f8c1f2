"""A move from one square to another."""

from __future__ import annotations

import re

import attrs

from creator_core._board.square import Square
from creator_core._errors import NotationError
from creator_core._message import tr

_MOVE_TEXT = re.compile(r"([a-z][0-9]+)\s*[-x]?\s*([a-z][0-9]+)")


@attrs.frozen(order=True, repr=False, slots=False)  # Quicker to create, as for Position.
class Move:
    """Two squares. Whether the move is legal is for a variant to say."""

    origin: Square
    destination: Square

    @classmethod
    def parse(cls, text: str) -> Move:
        """Read `e2-e6`; also `e2xe6`, `e2e6` and `E2 E6`."""
        found = _MOVE_TEXT.fullmatch(text.strip().lower())
        if not found:
            raise NotationError(tr("{text} is not a move: write one as e2-e6", text=repr(text)))
        return cls(Square.parse(found[1]), Square.parse(found[2]))

    @property
    def distance(self) -> int:
        """The length in squares; a diagonal step counts as one."""
        return max(self._span())

    @property
    def is_straight(self) -> bool:
        """Whether the move runs along a row, a column or a diagonal."""
        rows, cols = self._span()
        return rows == 0 or cols == 0 or rows == cols

    def _span(self) -> tuple[int, int]:
        origin, destination = self.origin, self.destination
        return abs(destination.row - origin.row), abs(destination.col - origin.col)

    def __str__(self) -> str:
        return f"{self.origin}-{self.destination}"

    def __repr__(self) -> str:
        return f"Move.parse('{self}')"
