"""The formations to choose from. Only those in sight are drawn, so thousands cost no more."""

import functools
import itertools
from collections import defaultdict
from collections.abc import Callable

import pygame

import creator_core as cc
from creator_core import tr, trn
from creator_core.frontend import Tile
from creator_frontend_pygame.desktop import Desktop
from creator_frontend_pygame.setup.settings import Settings
from creator_frontend_pygame.ui import sprites, theme
from creator_frontend_pygame.ui.painter import (
    Painter,
    columns,
    take_bottom,
    take_left,
    take_right,
    take_top,
)
from creator_frontend_pygame.ui.screen import Button, Control, Screen, row_width

_TILE_UNITS, _HEADING_UNITS, _GAP_UNITS = 86, 28, 6
_FIRST_CATEGORIES = ("Shapes", "Symbols")


def _group(formation: cc.Formation) -> tuple[str, str]:
    """A pack stays apart from a category of the same name."""
    return formation.group, formation.pack


class Gallery:
    """Tiles under headings, which can be searched, scrolled and walked with the arrow keys."""

    def __init__(self, desktop: Desktop, settings: Settings) -> None:
        self._desktop, self._store, self._settings = desktop, desktop.store, settings
        self.query = ""
        self._formations: list[cc.Formation] = []
        self.found: list[cc.Formation] = []
        self._per_row, self.rows_in_sight, self._first_row = 1, 1, 0
        self._follow_choice = self._is_choice_in_sight = False
        self._refresh()

    def search(self, query: str) -> None:
        """Keep the formations that match, and choose the best of them."""
        self.query = query
        self._find()
        if query and self.found:
            self.choose(self.found[0])

    def choose(self, formation: cc.Formation) -> None:
        """Make this the formation to play."""
        self._settings.choose("formation", formation.id)

    def reveal(self, formation: cc.Formation) -> None:
        """Choose a formation, and bring it into sight."""
        self.choose(formation)
        self.search("")

    def walk(self, down: int, right: int) -> None:
        """Choose a neighbouring tile."""
        if rows := self._rows():
            row, column = self._chosen_place(rows)
            tiles = rows[max(0, min(row + down, len(rows) - 1))]
            at = self.found.index(tiles[min(column, len(tiles) - 1)]) + right
            self.choose(self.found[max(0, min(at, len(self.found) - 1))])
            self._follow_choice = True

    def scroll(self, rows: int) -> None:
        """Move the view, and leave the choice as it is."""
        self._first_row += rows

    def draw(
        self,
        painter: Painter,
        area: pygame.Rect,
        screen: Screen,
        pack_buttons: Callable[[str], list[Button]],
    ) -> None:
        """The tiles in sight, under their headings, and a scroll bar."""
        px = painter.px
        self._refresh()
        if not self.found:
            painter.text(tr("No formation has that name."), area, 14, theme.MUTED, align="center")
            return
        track = take_right(area, px(4), px(6))
        layout = self._per_row, self.rows_in_sight
        self._per_row = max(1, area.width // self._tile_width(painter))
        # Counted as if each had a heading. Any room that is left shows some of the next.
        self.rows_in_sight = max(1, area.height // px(_TILE_UNITS + _HEADING_UNITS + _GAP_UNITS))
        if layout != (self._per_row, self.rows_in_sight) and self._is_choice_in_sight:
            self._follow_choice = True
        rows, group = self._rows(), None
        self._settle(rows)
        self._is_choice_in_sight = False
        painter.surface.set_clip(area)
        for row in rows[self._first_row :]:
            is_new_group, group = _group(row[0]) != group, _group(row[0])
            if area.height < px(_HEADING_UNITS * is_new_group + _GAP_UNITS):
                break
            if is_new_group:
                heading = take_top(area, px(_HEADING_UNITS)).inflate(0, -px(6))
                if pack := row[0].pack:
                    buttons = pack_buttons(pack)
                    place = take_right(heading, row_width(painter, buttons, 92), px(8))
                    screen.buttons(painter, place, buttons)
                painter.text(row[0].group or tr("Other"), heading, 12, theme.MUTED, bold=True)
            places = columns(take_top(area, px(_TILE_UNITS), px(_GAP_UNITS)), self._per_row, px(6))
            tiles = self._store.tiles(self._settings.choices, row)
            for rect, tile in zip(places, tiles, strict=False):
                self._tile(painter, rect, tile, screen)
        painter.surface.set_clip(None)
        in_sight = range(self._first_row, self._first_row + self.rows_in_sight)
        screen.scroll_bar(painter, track, in_sight, len(rows), self.scroll)

    def _tile_width(self, painter: Painter) -> int:
        """With its gap. A language with longer words gets fewer tiles in a row."""
        longest = trn("about {count} min", "about {count} min", 10)
        return max(painter.px(88), painter.width(longest, 10) + painter.px(20))

    def _refresh(self) -> None:
        """Take in what has been added or deleted. The player's own come first."""
        own, gallery = self._store.formations.all(), self._store.formations.registry().formations

        def place(each: cc.Formation) -> tuple[bool, list[bool]]:
            is_own = each.id in own
            return not is_own, [is_own or each.category != it for it in _FIRST_CATEGORIES]

        formations = sorted(gallery.values(), key=place)
        if formations != self._formations:
            self._formations = formations
            self._find()

    def _find(self) -> None:
        groups = defaultdict[tuple[str, str], list[cc.Formation]](list)
        for formation in cc.search_formations(self._formations, self.query, self._desktop.language):
            groups[_group(formation)].append(formation)
        self.found = [formation for group in groups.values() for formation in group]
        # The journey's step has its own picture, so the list need not leave its top for it.
        self._follow_choice = not self._settings.step

    def _rows(self) -> list[list[cc.Formation]]:
        groups = (list(group) for _, group in itertools.groupby(self.found, _group))
        wide = self._per_row
        return [group[at : at + wide] for group in groups for at in range(0, len(group), wide)]

    def _settle(self, rows: list[list[cc.Formation]]) -> None:
        if self._follow_choice:
            row, _ = self._chosen_place(rows)
            self._first_row = min(row, max(self._first_row, row - self.rows_in_sight + 1))
            self._follow_choice = False
        self._first_row = max(0, min(self._first_row, len(rows) - self.rows_in_sight))

    def _tile(self, painter: Painter, rect: pygame.Rect, tile: Tile, screen: Screen) -> None:
        px, formation = painter.px, tile.formation
        name = f"formation {formation.id}"
        shown = rect.clip(painter.surface.get_clip())
        screen.controls[name] = Control(shown, functools.partial(self.choose, formation))
        accent = theme.CHOSEN if formation.id == self._settings.formation_id else None
        self._is_choice_in_sight |= bool(accent)
        painter.box(rect, theme.RAISED if screen.hover == name else theme.CARD, accent)
        inside = rect.inflate(-px(8), -px(10))
        foot = take_bottom(inside, px(14))
        if tile.beaten:
            painter.box(foot, theme.GOLD)
            painter.stamp(sprites.tick(px(9), theme.INK), take_left(foot, px(20)).center)
            painter.text(tile.beaten.name, foot, 10, theme.INK, bold=True)
        else:
            ink = theme.AMBER if tile.rules.outlook.verdict == "rarely ends" else theme.MUTED
            painter.text(tile.rules.length, foot, 10, ink, align="center")
        if formation.maker:
            by = take_bottom(inside, px(13))
            painter.text(
                tr("by {maker}", maker=formation.maker), by, 10, theme.MUTED, align="center"
            )
        painter.text(formation.title, take_bottom(inside, px(15)), 10.5, bold=True, align="center")
        painter.formation(formation, inside.inflate(0, -px(6)), accent or theme.MUTED)

    def _chosen_place(self, rows: list[list[cc.Formation]]) -> tuple[int, int]:
        chosen = self._settings.formation_id
        places = (
            (row, column)
            for row, tiles in enumerate(rows)
            for column, each in enumerate(tiles)
            if each.id == chosen
        )
        return next(places, (0, 0))
