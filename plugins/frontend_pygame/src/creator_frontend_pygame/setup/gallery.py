"""The formations to choose from. Only those in sight are drawn, so thousands cost no more."""

import functools

import pygame

import creator_core as cc
from creator_frontend_pygame.setup.settings import Settings
from creator_frontend_pygame.ui import sprites, theme
from creator_frontend_pygame.ui.painter import Painter, columns, take_bottom, take_left, take_top
from creator_frontend_pygame.ui.screen import Control, Screen


class Gallery:
    """A grid of tiles that can be searched, scrolled and walked with the arrow keys."""

    def __init__(self, store: cc.PlayerStore, settings: Settings) -> None:
        self._store, self._settings = store, settings
        self._formations = store.host.registry.formations.values()
        self.query = ""
        self.found = list(self._formations)
        self._per_row, self.rows_in_sight, self._first_row = 1, 1, 0
        self._follow_choice = True

    def search(self, query: str) -> None:
        """Keep the formations that match, and choose the best of them."""
        self.query, self.found = query, cc.search_formations(self._formations, query)
        if query and self.found:
            self.choose(self.found[0])
        self._follow_choice = True

    def choose(self, formation: cc.Formation) -> None:
        """Make this the formation to play."""
        self._settings.choose("formation", formation.id)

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
            max(1, area.width // px(88)),
            max(1, area.height // px(94)),
        )
        rows = -(-len(self.found) // self._per_row)
        if self._follow_choice:
            row = self._chosen_index() // self._per_row
            # With the next row in sight too, if there is room, to show that there is more.
            below = min(2, self.rows_in_sight)
            self._first_row = min(row, max(self._first_row, row - self.rows_in_sight + below))
            self._follow_choice = False
        self._first_row = max(0, min(self._first_row, rows - self.rows_in_sight))
        height = area.height // self.rows_in_sight - px(6)
        in_sight = range(self._first_row, min(rows, self._first_row + self.rows_in_sight))
        for row in in_sight:
            places = columns(take_top(area, height, px(6)), self._per_row, px(6))
            formations = self.found[row * self._per_row : (row + 1) * self._per_row]
            tiles = self._store.tiles(self._settings.choices, formations)
            for rect, tile in zip(places, tiles, strict=False):
                self._tile(painter, rect, tile, screen)
        screen.scroll_bar(painter, track, in_sight, rows, self.scroll)

    def _tile(self, painter: Painter, rect: pygame.Rect, tile: cc.Tile, screen: Screen) -> None:
        px, formation = painter.px, tile.formation
        name = f"formation {formation.id}"
        screen.controls[name] = Control(rect, functools.partial(self.choose, formation))
        accent = theme.CHOSEN if formation.id == self._settings.choices.formation else None
        painter.box(rect, theme.RAISED if screen.hover == name else theme.CARD, accent)
        inside = rect.inflate(-px(8), -px(10))
        ink = theme.AMBER if tile.rules.outlook.verdict == "rarely ends" else theme.MUTED
        painter.text(tile.rules.length, take_bottom(inside, px(14)), 10, ink, align="center")
        painter.text(formation.title, take_bottom(inside, px(15)), 10.5, bold=True, align="center")
        if tile.beaten:
            badge = take_top(inside, px(15))
            painter.box(badge, theme.GOLD)
            painter.stamp(sprites.tick(px(9), theme.INK), take_left(badge, px(20)).center)
            painter.text(tile.beaten.name, badge, 10, theme.INK, bold=True)
        painter.formation(formation, inside.inflate(0, -px(6)), accent or theme.MUTED)

    def _chosen_index(self) -> int:
        chosen = self._settings.choices.formation
        return next((at for at, each in enumerate(self.found) if each.id == chosen), 0)
