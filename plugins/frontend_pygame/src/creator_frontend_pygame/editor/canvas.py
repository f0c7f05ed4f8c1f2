"""The board that is drawn on, by mouse and by keyboard."""

import pygame

import creator_core as cc
from creator_core import tr
from creator_frontend_pygame.editor.sketch import COLUMNS, ROWS, Cell, Sketch, is_drawable
from creator_frontend_pygame.ui import sprites, theme
from creator_frontend_pygame.ui.keyboard import shortcut
from creator_frontend_pygame.ui.painter import Painter
from creator_frontend_pygame.ui.screen import ARROWS, ENTER_KEYS

_ENDS = {pygame.K_HOME: (0, -cc.BOARD_SIZE), pygame.K_END: (0, cc.BOARD_SIZE)}


def _line(start: Cell, end: Cell) -> list[Cell]:
    """A quick hand passes several squares between two events."""
    down, right = end[0] - start[0], end[1] - start[1]
    steps = max(abs(down), abs(right), 1)
    return [
        (start[0] + round(down * step / steps), start[1] + round(right * step / steps))
        for step in range(steps + 1)
    ]


class Canvas:
    """Shows a sketch as BLUE's target, with RED's mirror image of it."""

    def __init__(self, sketch: Sketch) -> None:
        self._sketch = sketch
        self.cursor: Cell = (cc.BOARD_SIZE // 2 - 1, cc.BOARD_SIZE // 2 - 1)
        self._corner, self._pitch = (0, 0), 1
        self._stroke: tuple[Cell, bool] | None = None
        """Where the held mouse was last, and whether it fills."""

    def rect(self, cell: Cell) -> pygame.Rect:
        """Where a square is drawn."""
        (left, top), pitch = self._corner, self._pitch
        return pygame.Rect(left + cell[1] * pitch, top + cell[0] * pitch, pitch, pitch)

    def draw(self, painter: Painter, area: pygame.Rect, *, active: bool) -> None:
        """With the cursor, while it is `active`."""
        px, cells, blue, red = painter.px, self._sketch.cells, *theme.PAWN.values()
        self._pitch = max(1, (min(area.size) - px(12)) // cc.BOARD_SIZE)
        board = pygame.Rect(0, 0, *[self._pitch * cc.BOARD_SIZE] * 2)
        board.center = area.center
        self._corner = board.topleft
        painter.box(board.inflate(px(12), px(12)), theme.FRAME)
        for square in cc.SQUARES:
            cell, mirrored = (square.row, square.col), square.mirrored()
            if is_drawable(cell):
                painter.fill(self.rect(cell), theme.SQUARES[sum(cell) % 2])
            if cell in cells:
                painter.box(self.rect(cell).inflate(-px(2), -px(2)), blue)
            if (mirrored.row, mirrored.col) in cells:
                ink = theme.GOLD if cell in cells else theme.mix(theme.SQUARES[0], red, 0.55)
                painter.stamp(sprites.disc(max(1, self._pitch // 3), ink), self.rect(cell).center)
        for team, row in zip(cc.Team, (0, ROWS.stop), strict=True):
            home = self.rect((row, 0)).union(self.rect((row + ROWS.start - 1, COLUMNS[-1])))
            painter.fill(home, theme.mix(theme.FRAME, theme.PAWN[team], 0.25))
            painter.text(tr("{side}'s home", side=team), home, 12, theme.MUTED, align="center")
        if active:
            pygame.draw.rect(painter.surface, theme.INK, self.rect(self.cursor), px(4))
            pygame.draw.rect(painter.surface, theme.AMBER, self.rect(self.cursor), px(2))

    def on_pointer(self, event: pygame.event.Event) -> bool:
        """Draw with the held mouse, and say whether anything changed."""
        row, col = ((event.pos[axis] - self._corner[axis]) // self._pitch for axis in (1, 0))
        cell, sketch = (row, col), self._sketch
        if event.type == pygame.MOUSEBUTTONDOWN and is_drawable(cell):
            filled = cell not in sketch.cells
            sketch.paint([cell], filled=filled)
        elif event.type != pygame.MOUSEMOTION or not event.buttons[0]:
            self._stroke = None
            return False
        elif self._stroke and self._stroke[0] != cell:
            last, filled = self._stroke
            sketch.paint(_line(last, cell), filled=filled, same_stroke=True)
        else:
            return False
        self._stroke = cell, filled
        self.cursor = cell if is_drawable(cell) else self.cursor
        return True

    def take(self, press: pygame.event.Event) -> bool:
        """Act on a key, and say whether it was one for drawing."""
        sketch, step = self._sketch, (ARROWS | _ENDS).get(press.key)
        if shortcut(press) in ARROWS:
            sketch.shift(*ARROWS[press.key])
        elif step:
            row = max(ROWS[0], min(self.cursor[0] + step[0], ROWS[-1]))
            col = max(COLUMNS[0], min(self.cursor[1] + step[1], COLUMNS[-1]))
            if press.mod & pygame.KMOD_SHIFT:
                sketch.paint(_line(self.cursor, (row, col)), filled=True)
            self.cursor = row, col
        elif press.key in (*ENTER_KEYS, pygame.K_SPACE):
            sketch.paint([self.cursor], filled=self.cursor not in sketch.cells)
        elif press.key in (pygame.K_DELETE, pygame.K_BACKSPACE):
            sketch.paint([self.cursor], filled=False)
        else:
            return False
        return True
