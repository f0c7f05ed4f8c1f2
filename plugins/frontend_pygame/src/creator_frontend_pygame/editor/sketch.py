"""The squares that have been drawn, and the way back. Nothing here needs a screen."""

from collections.abc import Iterable

import creator_core as cc

Cell = tuple[int, int]
"""A row and a column of the board."""

ROWS = range(2, cc.BOARD_SIZE - 2)
"""Those between the homes."""
COLUMNS = range(cc.BOARD_SIZE)


def is_drawable(cell: Cell) -> bool:
    """Whether a formation may have this square."""
    return cell[0] in ROWS and cell[1] in COLUMNS


def _centred(length: int) -> range:
    """The rows or columns where the rules put a grid of this length."""
    start = (cc.BOARD_SIZE - length) // 2
    return range(start, start + length)


def _span(lines: Iterable[int]) -> range:
    """The shortest centred run that holds these rows or columns."""
    wanted = set(lines)
    runs = map(_centred, range(1, cc.BOARD_SIZE + 1))
    return next(run for run in runs if wanted <= set(run))


class Sketch:
    """BLUE's target, where it will stand on the board."""

    def __init__(self, start: cc.Formation | None = None) -> None:
        squares = start.targets(cc.Team.BLUE) if start else ()
        self.cells = self._first = frozenset((square.row, square.col) for square in squares)
        self._start = start
        self.past: list[frozenset[Cell]] = []
        self.future: list[frozenset[Cell]] = []

    @property
    def grid(self) -> tuple[tuple[int, ...], ...]:
        """The smallest grid that gives these squares; or the first, if they are unchanged."""
        if self._start and self.cells == self._first:
            return self._start.grid
        rows, columns = (_span(cell[axis] for cell in self.cells) for axis in (0, 1))
        return tuple(tuple(int((row, col) in self.cells) for col in columns) for row in rows)

    def paint(self, cells: Iterable[Cell], *, filled: bool, same_stroke: bool = False) -> None:
        """Fill or empty squares. A whole stroke is undone at once."""
        touched = frozenset(filter(is_drawable, cells))
        after = self.cells | touched if filled else self.cells - touched
        if same_stroke:
            self.cells = after
        else:
            self._change(after)

    def clear(self) -> None:
        """Empty every square."""
        self._change(frozenset())

    def shift(self, down: int, right: int) -> None:
        """Move the whole drawing, unless some of it would be lost."""
        moved = frozenset((row + down, col + right) for row, col in self.cells)
        if all(map(is_drawable, moved)):
            self._change(moved)

    def centre(self) -> None:
        """Move the drawing to the middle of the board."""
        if self.cells:
            axes = zip(*self.cells, strict=True)
            self.shift(*(_centred(max(at) - min(at) + 1).start - min(at) for at in axes))

    def undo(self) -> None:
        """Take back the last change."""
        if self.past:
            self.future.append(self.cells)
            self.cells = self.past.pop()

    def redo(self) -> None:
        """Make again the change that was taken back."""
        if self.future:
            self.past.append(self.cells)
            self.cells = self.future.pop()

    def _change(self, cells: frozenset[Cell]) -> None:
        if cells != self.cells:
            self.past.append(self.cells)
            self.cells, self.future = cells, []
