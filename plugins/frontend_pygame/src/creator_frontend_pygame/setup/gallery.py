"""The formations to choose from. Only those in sight are drawn, so thousands cost no more."""

import functools

import pygame

import creator_core as cc
from creator_frontend_pygame.choices import Choices
from creator_frontend_pygame.ui import theme
from creator_frontend_pygame.ui.painter import Painter, columns, take_bottom, take_top
from creator_frontend_pygame.ui.screen import Control, Screen


def draw_formation(
    painter: Painter, formation: cc.Formation, rect: pygame.Rect, colour: theme.Colour
) -> None:
    """A formation's cells."""
    painter.cells({(at.row, at.col): colour for at in formation.targets(cc.Team.BLUE)}, rect)


def _searchable(text: str) -> str:
    return text.casefold().replace("_", " ").strip()


class Gallery:
    """A grid of tiles that can be searched, scrolled and walked with the arrow keys."""

    def __init__(self, registry: cc.Registry, choices: Choices) -> None:
        self._registry, self._choices = registry, choices
        self.query = ""
        self.found = list(registry.formations.values())
        self._per_row, self.rows_in_sight, self._first_row = 1, 1, 0
        self._follow_choice = True

    def search(self, query: str) -> None:
        """Keep the formations that match, and choose the best of them."""
        self.query, wanted = query, _searchable(query)
        everything = self._registry.formations.values()
        found = [f for f in everything if wanted in _searchable(f"{f.category} {f.name}")]
        self.found = sorted(found, key=lambda formation: _searchable(formation.name) != wanted)
        if wanted and self.found:
            self.choose(self.found[0])
        self._follow_choice = True

    def choose(self, formation: cc.Formation) -> None:
        """Make this the formation to play."""
        self._choices.formation = formation

    def walk(self, down: int, right: int) -> None:
        """Choose a neighbouring tile."""
        if self.found:
            at = self._chosen_index() + down * self._per_row + right
            self.choose(self.found[max(0, min(at, len(self.found) - 1))])
            self._follow_choice = True

    def scroll(self, rows: int) -> None:
        """Move the view, and leave the choice as it is."""
        self._first_row += rows

    def draw(self, painter: Painter, area: pygame.Rect, screen: Screen) -> None:
        """The tiles in sight, and a scroll bar."""
        px = painter.px
        if not self.found:
            painter.text("No formation has that name.", area, 14, theme.MUTED, align="center")
            return
        track = pygame.Rect(area.right - px(4), area.top, px(4), area.height)
        area = pygame.Rect(area.topleft, (area.width - px(10), area.height + px(6)))
        self._per_row, self.rows_in_sight = (
            max(1, area.width // px(86)),
            max(1, area.height // px(98)),
        )
        rows = -(-len(self.found) // self._per_row)
        if self._follow_choice:
            row = self._chosen_index() // self._per_row
            self._first_row = min(row, max(self._first_row, row - self.rows_in_sight + 1))
            self._follow_choice = False
        self._first_row = max(0, min(self._first_row, rows - self.rows_in_sight))
        height = area.height // self.rows_in_sight - px(6)
        for row in range(self._first_row, min(rows, self._first_row + self.rows_in_sight)):
            places = columns(take_top(area, height, px(6)), self._per_row, px(6))
            start = row * self._per_row
            for rect, formation in zip(
                places, self.found[start : start + self._per_row], strict=False
            ):
                self._tile(painter, rect, formation, screen)
        if rows > self.rows_in_sight:
            top, length = (
                track.top + track.height * self._first_row // rows,
                track.height * self.rows_in_sight // rows,
            )
            painter.box(pygame.Rect(track.left, top, track.width, max(px(12), length)), theme.HOVER)

    def _tile(
        self, painter: Painter, rect: pygame.Rect, formation: cc.Formation, screen: Screen
    ) -> None:
        px, name = painter.px, f"formation {formation.id}"
        screen.controls[name] = Control(rect, functools.partial(self.choose, formation))
        accent = theme.TEAM_TEXT[cc.Team.BLUE] if formation == self._choices.formation else None
        painter.box(rect, theme.RAISED if screen.hover == name else theme.CARD, accent)
        inside = rect.inflate(-px(6), -px(10))
        verdict = self._choices.outlook(self._registry, formation).verdict
        foot = take_bottom(inside, px(14))
        if verdict in theme.VERDICT:
            colour = theme.GOOD if verdict == "quick" else theme.MUTED
            painter.text(verdict, foot, 10, colour, align="center")
        painter.text(formation.name, take_bottom(inside, px(15)), 10.5, bold=True, align="center")
        draw_formation(painter, formation, inside.inflate(0, -px(6)), accent or theme.MUTED)

    def _chosen_index(self) -> int:
        chosen = self._choices.formation
        return self.found.index(chosen) if chosen in self.found else 0
