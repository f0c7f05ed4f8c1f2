"""What an import would add, and each file that it could not read."""

from collections.abc import Mapping, Sequence

import attrs
import pygame

import creator_core as cc
from creator_core import tr, trn
from creator_core.frontend import bring_matches
from creator_frontend_pygame import texts
from creator_frontend_pygame.desktop import Desktop
from creator_frontend_pygame.matches.screen import MatchesScreen
from creator_frontend_pygame.ui import theme
from creator_frontend_pygame.ui.dialog import SCROLL_KEYS, Modal
from creator_frontend_pygame.ui.painter import Painter, take_left, take_top
from creator_frontend_pygame.ui.screen import ENTER_KEYS, Button

_ROW_UNITS = 54
_MOST_ROWS = 7


class ImportPreview(Modal):
    """Nothing is kept before Add is pressed."""

    def __init__(
        self,
        desktop: Desktop,
        imports: Sequence[cc.FormationImport],
        problems: Sequence[str],
        notes: Sequence[str],
        records: Mapping[str, bytes],
    ) -> None:
        placed = desktop.store.formations.preview(*imports)
        formations = [each for each, _ in placed]
        self._new = [each for each, is_new in placed if is_new]
        packs = {each.pack for each in formations}
        pack = packs.pop() if len(packs) == 1 else ""
        title = tr("Import the pack {pack}", pack=pack) if pack else tr("Import")
        self._records, self._has_any = records, bool(formations or records)
        super().__init__(title if self._has_any else tr("Nothing to import"), desktop.close_dialog)
        self._desktop, self._formations, self._problems = desktop, formations, problems
        self._rows: list[str | cc.Formation] = [*problems, *notes, *formations]
        if records:
            store, news = desktop.store, tr("The matches will be added to My matches.")
            if bring_matches(store.host, store.player, records, keep=False).new:
                self._rows.insert(len(problems), news)
            elif not formations:
                self._rows.insert(len(problems), tr("You have all of these already."))
        self._first = 0

    def draw(self, painter: Painter) -> None:
        """The bad files first, so that none goes unseen."""
        px, rows, height = painter.px, self._rows, painter.px(_ROW_UNITS)
        room = min(len(rows), _MOST_ROWS)
        self._first = max(0, min(self._first, len(rows) - room))
        counts = [trn("{count} formation", "{count} formations", len(self._formations))]
        if count := len(self._records):
            counts.append(trn("{count} match", "{count} matches", count))
        note = cc.listed(counts if self._formations else counts[-1:])
        if count := len(self._problems):
            unread = trn("{count} could not be read", "{count} could not be read", count)
            note = cc.joined([note, unread], "; ")
        add = Button(tr("Add"), self._add, primary=True) if self._has_any else None
        area = self.frame(painter, px(540), room * height, add, note)
        in_sight = range(self._first, self._first + room)
        track = pygame.Rect(area.right + px(6), area.top, px(5), area.height)
        self.scroll_bar(painter, track, in_sight, len(rows), self.on_wheel)
        for row in rows[in_sight.start : in_sight.stop]:
            rect = take_top(area, height - px(4), px(4))
            painter.box(rect, theme.PAGE)
            inside = rect.inflate(-px(16), -px(4))
            if isinstance(row, str):
                needed = len(painter.wrap(row, inside.width, 11.5)) * painter.line_height(11.5)
                place = inside.inflate(0, min(0, needed - inside.height))
                ink = theme.DANGER if row in self._problems else theme.AMBER
                painter.paragraph(row, place, 11.5, ink)
            else:
                self._draw_formation(painter, inside, row)

    def on_key(self, event: pygame.event.Event) -> None:
        """Close, add or scroll."""
        super().on_key(event)
        if event.key in ENTER_KEYS:
            self._add() if self._has_any else self.close()
        self._first += max(-_MOST_ROWS, min(SCROLL_KEYS.get(event.key, 0), _MOST_ROWS))

    def on_wheel(self, down: int) -> None:
        """Scroll."""
        self._first += down

    def _draw_formation(self, painter: Painter, area: pygame.Rect, formation: cc.Formation) -> None:
        px = painter.px
        painter.formation(formation, take_left(area, area.height, px(12)), theme.CHOSEN)
        painter.text(formation.title, take_top(area, px(25)), 13, bold=True)
        detail, ink = texts.size(formation), theme.MUTED
        if not any(formation is each for each in self._new):
            detail = cc.joined([detail, tr("Already yours")], " · ")
        elif self._desktop.store.formations.is_taken(formation.title):
            detail, ink = cc.joined([detail, tr("Name in use")], " · "), theme.AMBER
        painter.text(detail, take_top(area, px(16)), 11.5, ink)

    def _in_the_gallery(self, sent: cc.Formation) -> cc.Formation:
        """A friend's shape is chosen even if the player has it already."""
        gallery = self._desktop.store.formations.registry().formations.values()
        return max(gallery, key=lambda each: (each.grid == sent.grid, each.name == sent.name))

    def _add(self) -> None:
        store = self._desktop.store
        added = store.formations.add(self._new)
        remark = trn("Added {count} formation.", "Added {count} formations.", len(added))
        if known := len(self._formations) - len(added):
            had = trn("You had {count} already.", "You had {count} already.", known)
            remark = cc.joined([remark, had]) if added else tr("You have all of these already.")
        if self._formations:
            chosen = added[0] if added else self._in_the_gallery(self._formations[0])
            store.remember(attrs.evolve(store.choices(), formation=chosen.id))
        brought = bring_matches(store.host, store.player, self._records)
        if self._records:
            of_matches = tr(
                "Matches added: {added}. Duplicates left out: {duplicates}.",
                added=brought.new,
                duplicates=brought.known,
            )
            remark = cc.joined([remark, of_matches]) if self._formations else of_matches

        def show() -> None:
            if self._formations:
                self._desktop.show_setup(remark)
            else:
                self._desktop.show(MatchesScreen(self._desktop, remark))
            if brought.problems:
                self._desktop.say(tr("Some matches were not added"), [remark, *brought.problems])

        self.close()
        self._desktop.leave(show)
