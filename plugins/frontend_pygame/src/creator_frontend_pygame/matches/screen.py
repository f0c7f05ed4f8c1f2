"""My matches."""

import datetime
import functools

import pygame

import creator_core as cc
from creator_core import tr, trc, trn
from creator_core.frontend import ListedMatch
from creator_frontend_pygame import texts
from creator_frontend_pygame.desktop import CREATOR, Desktop
from creator_frontend_pygame.matches import files
from creator_frontend_pygame.ui import theme
from creator_frontend_pygame.ui.painter import Painter, take_bottom, take_left, take_right, take_top
from creator_frontend_pygame.ui.screen import ENTER_KEYS, Button, Control, Screen

PAGE_SIZE = 8
_KEYS = (
    (tr("Up, Down"), tr("Choose a match")),
    (trc("key", "Enter"), tr("Reopen it")),
    ("S", tr("Save a copy of it")),
    (trc("key", "Delete"), tr("Remove it from this list")),
    ("U", tr("Restore the match removed last")),
    (trc("key", "Shift+Delete"), tr("Delete the match removed last, for good")),
    (tr("Left, Right"), tr("Turn the page")),
    ("O", tr("Open a record file")),
    (trc("key", "Escape"), tr("Home")),
    *texts.COMMON_KEYS,
    tr("This is the same list as in the browser, which also restores matches removed earlier."),
)


class MatchesScreen(Screen):
    """A page of the player's matches, the unfinished ones first."""

    def __init__(self, desktop: Desktop, remark: str = "") -> None:
        super().__init__()
        self._desktop = desktop
        (self.page, self.cursor), self.remark = desktop.place_in_matches, remark
        desktop.place_in_matches = 1, 0
        self._removed: list[tuple[str, str]] = []
        self._load()

    def draw(self, painter: Painter) -> None:
        """The heading, the rows, and the pages."""
        px, desktop = painter.px, self._desktop
        area = painter.area.inflate(-px(28), -px(24))
        area.inflate_ip(min(0, px(900) - area.width), min(0, px(700) - area.height))
        head, foot = take_top(area, px(34), px(10)), take_bottom(area, px(30), px(4))
        self.buttons(
            painter, take_left(head, px(70), px(14)), [Button(tr("Home"), desktop.show_setup)]
        )
        opening = Button(tr("Open a file"), lambda: files.ask_to_open(desktop))
        self.buttons(
            painter, take_right(head, px(210)), [opening, Button(tr("Keys"), self._show_keys)]
        )
        if count := len(desktop.notices):
            label = trn("{count} problem", "{count} problems", count)
            problems = Button(label, self._show_notices, name="problems")
            self.buttons(painter, take_right(head, px(120), px(5)).move(-px(5), 0), [problems])
        painter.text(tr("My matches"), head, 22, bold=True)
        if not self.ids:
            nothing = tr("No matches yet. Each one that you play is kept here.")
            painter.label(desktop.store.unkept or nothing, area, 14, theme.MUTED)
        height = area.height // PAGE_SIZE - px(6)
        for at, match_id in enumerate(self.ids):
            self._draw_row(painter, take_top(area, height, px(6)), at, match_id)
        self._draw_foot(painter, foot)

    def on_key(self, event: pygame.event.Event) -> None:
        """Walk the list, or act on the chosen match."""
        desktop, key = self._desktop, event.key
        anywhere = {
            pygame.K_ESCAPE: desktop.show_setup,
            pygame.K_o: lambda: files.ask_to_open(desktop),
            pygame.K_u: self._restore,
            pygame.K_F1: self._show_keys,
        }
        on_a_match = {
            **dict.fromkeys(ENTER_KEYS, self._reopen),
            **dict.fromkeys((pygame.K_DELETE, pygame.K_BACKSPACE), self._remove),
            pygame.K_s: self._save_copy,
        }
        if key in (pygame.K_DELETE, pygame.K_BACKSPACE) and event.mod & pygame.KMOD_SHIFT:
            self._ask_to_delete()
        elif key in anywhere:
            anywhere[key]()
        elif key in on_a_match and self.ids:
            on_a_match[key](self.ids[self.cursor])
        elif key in (pygame.K_UP, pygame.K_DOWN):
            self._point_at(self.cursor + (1 if key == pygame.K_DOWN else -1))
        elif key in (pygame.K_LEFT, pygame.K_PAGEUP, pygame.K_RIGHT, pygame.K_PAGEDOWN):
            self._turn(1 if key in (pygame.K_RIGHT, pygame.K_PAGEDOWN) else -1)

    def _draw_row(self, painter: Painter, rect: pygame.Rect, at: int, match_id: str) -> None:
        px, name, match = painter.px, f"match {match_id}", self._matches.get(match_id)
        self.controls[name] = Control(rect, functools.partial(self._reopen, match_id))
        colour = theme.mix(theme.CARD, theme.WHITE, 0.04 * (self.hover == name))
        painter.box(rect, colour, theme.CHOSEN if at == self.cursor else None)
        inside = rect.inflate(-px(20), -px(14))
        copy, remove = (functools.partial(act, match_id) for act in (self._save_copy, self._remove))
        buttons = [
            Button(tr("Save a copy"), copy, match is not None, name=f"copy {match_id}"),
            Button(tr("Remove"), remove, name=f"remove {match_id}"),
        ]
        place = take_right(inside, px(180), px(10))
        self.buttons(painter, place.inflate(0, px(26) - place.height), buttons)
        if match is None:
            problem = self.listing.damaged[match_id]
            painter.paragraph(problem, inside, 11.5, theme.DANGER)
            return
        picture = take_left(inside, inside.height, px(12))
        if match.formation:
            painter.formation(
                match.formation, picture, theme.MUTED if match.finished else theme.CHOSEN
            )
        top = take_top(inside, inside.height // 2)
        date = tr("{when:moment}", when=datetime.datetime.fromtimestamp(match.updated).astimezone())
        top.width -= painter.text(date, top, 11.5, theme.MUTED, align="midright").width + px(8)
        painter.text(_heading(match), top, 13, bold=True)
        painter.text(_standing(match), inside, 12, theme.MUTED if match.finished else theme.GOOD)

    def _draw_foot(self, painter: Painter, area: pygame.Rect) -> None:
        px = painter.px
        if self.page > 1 or self.listing.more:
            pages = [
                Button(tr("Previous"), lambda: self._turn(-1), self.page > 1),
                Button(tr("Next"), lambda: self._turn(1), self.listing.more),
            ]
            self.buttons(painter, take_right(area, px(170), px(8)), pages)
            place = take_right(area, px(60), px(8))
            painter.text(
                tr("Page {number}", number=self.page), place, 12, theme.MUTED, align="midright"
            )
        if self._removed:
            ways = [
                Button(tr("Restore"), self._restore),
                Button(tr("Delete for good"), self._ask_to_delete),
            ]
            self.buttons(painter, take_left(area, px(240), px(10)), ways)
        painter.tail(self.remark, area, 12, theme.GOOD)

    def _load(self) -> None:
        self.listing = self._desktop.store.matches(self.page, PAGE_SIZE)
        self._matches = {match.id: match for match in self.listing.matches}
        self.ids = [*self._matches, *self.listing.damaged]
        self._point_at(self.cursor)
        if not self.ids:
            self._turn(-1)

    def _point_at(self, row: int) -> None:
        self.cursor = max(0, min(row, len(self.ids) - 1))

    def _turn(self, pages: int) -> None:
        if self.listing.more if pages > 0 else self.page > 1:
            self.page, self.cursor = self.page + pages, 0
            self._load()

    def _reopen(self, match_id: str) -> None:
        self._desktop.reopen(match_id)
        self._desktop.place_in_matches = self.page, self.ids.index(match_id)

    def _remove(self, match_id: str) -> None:
        match = self._matches.get(match_id)
        is_withdrawn = self._desktop.store.remove(match_id)
        title = match.title if match else ""
        self._removed.append((match_id, title))
        if not title:
            self.remark = tr("Removed the match.")
        elif is_withdrawn:
            self.remark = tr(
                "Removed the match on {formation}, and withdrew it from the lobby.", formation=title
            )
        else:
            self.remark = tr("Removed the match on {formation}.", formation=title)
        self._load()

    def _restore(self) -> None:
        self.remark = tr("Nothing was removed just now. The web game restores earlier ones.")
        if self._removed:
            self._desktop.store.restore(self._removed[-1][0])
            self._removed.pop()
            self.remark = tr("Restored.")
            self._load()

    def _ask_to_delete(self) -> None:
        self.remark = tr("Remove a match first.")
        if not self._removed:
            return
        desktop, (match_id, title), self.remark = self._desktop, self._removed[-1], ""

        def delete() -> None:
            desktop.store.delete(match_id)
            self._removed.pop()
            self.remark = news

        news = tr("Deleted the match.")
        warning = tr("Delete the match, with its moves and its review? This cannot be undone.")
        if title:
            news = tr("Deleted the match on {formation}.", formation=title)
            warning = tr(
                "Delete the match on {formation}, with its moves and its review? This cannot be "
                "undone.",
                formation=title,
            )
        desktop.say(tr("Delete for good"), [warning], Button(tr("Delete"), delete))

    def _save_copy(self, match_id: str) -> None:
        def tell(remark: str) -> None:
            self.remark = remark

        files.ask_to_save(self._desktop, match_id, tell)

    def _show_keys(self) -> None:
        self._desktop.say(tr("Keys"), _KEYS)

    def _show_notices(self) -> None:
        self._desktop.say(tr("Problems"), self._desktop.notices)


def _heading(match: ListedMatch) -> str:
    game = match.game_name if match.game != CREATOR else ""
    parts = game, match.title, match.variant_name, match.opponent
    return cc.joined(dict.fromkeys(parts), " · ")


def _standing(match: ListedMatch) -> str:
    is_elsewhere = match.game != CREATOR or (match.mode == "link" and not match.finished)
    parts = (
        match.state,
        "" if match.finished else texts.progress(match),
        tr("in the browser") if is_elsewhere else "",
    )
    return cc.joined(parts, " · ")
