"""The graph of the winning chances through a match."""

import itertools
from collections.abc import Iterator

import attrs
import pygame

import creator_core as cc
from creator_frontend_pygame.ui import sprites, theme
from creator_frontend_pygame.ui.painter import Painter, take_left

_DOT_UNITS, _AXIS_UNITS = 9, 30
_EVEN = cc.Message("{chance:.0%}", {"chance": 0.5})


@attrs.frozen
class Graph:
    """Each turn has an equal strip of `plot`. BLUE's certain win is at the top."""

    report: cc.Report
    plot: pygame.Rect
    dot: int

    @classmethod
    def fitting(cls, painter: Painter, area: pygame.Rect, report: cc.Report) -> "Graph":
        """With room in `area` for the axis, and for a dot at any edge."""
        dot = painter.px(_DOT_UNITS)
        take_left(area, painter.px(_AXIS_UNITS))
        return cls(report, area.inflate(-dot, -dot), dot)

    def point(self, number: int, chance: float = 0.5) -> tuple[int, int]:
        """Where a turn is drawn."""
        share = min((number - 0.5) / self.report.total, 1)
        plot = self.plot
        return plot.left + round(share * plot.width), plot.bottom - round(chance * plot.height)

    def turn_at(self, point: tuple[int, int]) -> int | None:
        """The turn under a point. An error's dot counts, though it is wider than its strip."""
        if not self.plot.inflate(self.dot, self.dot).collidepoint(point):
            return None
        for number, centre in self._dots():
            if pygame.Vector2(centre).distance_to(point) <= self.dot / 2:
                return number
        strip = (point[0] - self.plot.left) * self.report.total // max(1, self.plot.width)
        return max(1, min(strip + 1, self.report.total))

    def draw(self, painter: Painter, current: int) -> None:
        """The curve, the turn that is on the board, and the errors."""
        plot, thin = self.plot, painter.px(1)
        painter.fill(plot, theme.PAGE)
        painter.fill(pygame.Rect(plot.left, plot.centery, plot.width, thin), theme.HOVER)
        for run in self._runs():
            self._draw_run(painter.surface, run)
        self._draw_axis(painter)
        x, _ = self.point(current)
        painter.fill(pygame.Rect(x - thin, plot.top, 2 * thin, plot.height), theme.WHITE)
        for number, centre in self._dots():
            grade = self.report.review.turns[number - 1].grade or ""
            painter.stamp(sprites.disc(self.dot, theme.PAGE), centre)
            painter.stamp(sprites.disc(self.dot - 2 * thin, theme.GRADE[grade]), centre)

    def _draw_axis(self, painter: Painter) -> None:
        axis = self.plot.inflate(0, self.dot).move(-painter.px(_AXIS_UNITS) - self.dot // 2, 0)
        painter.text(_EVEN, axis, 10, theme.MUTED)
        for team, corner in zip(cc.Team, ("topleft", "bottomleft"), strict=True):
            name, inside = self.report.names.sides[team], self.plot.inflate(-self.dot, 0)
            painter.text(name, inside, 10, theme.TEAM_TEXT[team], bold=True, align=corner)

    def _dots(self) -> Iterator[tuple[int, tuple[int, int]]]:
        for number in self.report.errors:
            if (chance := self.report.curve[number - 1]) is not None:
                yield number, self.point(number, chance)

    def _runs(self) -> Iterator[list[tuple[int, int]]]:
        """The stretches between the gaps."""
        points = (
            None if chance is None else self.point(number, chance)
            for number, chance in enumerate(self.report.curve, 1)
        )
        for is_known, run in itertools.groupby(points, bool):
            if is_known:
                yield list(filter(None, run))

    def _draw_run(self, surface: pygame.Surface, run: list[tuple[int, int]]) -> None:
        # Out to the edges of its strips, so that a single turn can be seen.
        half, middle = max(1, self.plot.width // self.report.total // 2), self.plot.centery
        line = [(run[0][0] - half, run[0][1]), *run, (run[-1][0] + half, run[-1][1])]
        for team, level in zip(cc.Team, (min, max), strict=True):
            lead = [(x, level(y, middle)) for x, y in _with_crossings(line, middle)]
            area = [(line[0][0], middle), *lead, (line[-1][0], middle)]
            pygame.draw.polygon(surface, theme.mix(theme.CARD, theme.PAWN[team], 0.65), area)
        pygame.draw.aalines(surface, theme.TEXT, False, line)


def _with_crossings(line: list[tuple[int, int]], level: int) -> Iterator[tuple[int, int]]:
    yield line[0]
    for (x, y), (next_x, next_y) in itertools.pairwise(line):
        if (y - level) * (next_y - level) < 0:
            yield x + (next_x - x) * (level - y) // (next_y - y), level
        yield next_x, next_y
