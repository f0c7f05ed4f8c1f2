"""The first screen: learn, solve puzzles, play or continue."""

import functools
from collections.abc import Callable

import pygame

import creator_core as cc
from creator_frontend_pygame import texts
from creator_frontend_pygame.desktop import CREATOR, Desktop
from creator_frontend_pygame.exercises.lesson import learn
from creator_frontend_pygame.exercises.puzzle import pose
from creator_frontend_pygame.formations import actions
from creator_frontend_pygame.matches import files
from creator_frontend_pygame.matches.screen import MatchesScreen
from creator_frontend_pygame.setup.gallery import Gallery
from creator_frontend_pygame.setup.settings import Settings
from creator_frontend_pygame.ui import sprites, theme
from creator_frontend_pygame.ui.keyboard import shortcut
from creator_frontend_pygame.ui.painter import (
    Painter,
    columns,
    take_bottom,
    take_left,
    take_right,
    take_top,
)
from creator_frontend_pygame.ui.screen import ARROWS, ENTER_KEYS, Button, Control, Screen

_LONGEST_QUERY = 40
_MATCHES_TO_LOOK_AT = 20
_PITCH = "Roll the die, move a pawn, and be the first to build the shape."
_KEYS = (
    ("Type", "Search the formations; Escape clears the search"),
    ("Arrows", "Choose a formation, or change the setting that Tab has reached"),
    ("Enter", "Play"),
    *actions.KEYS,
    ("Ctrl+O", "Open a record file; or drop one on the window"),
    *texts.COMMON_KEYS,
)


class SetupScreen(Screen):
    """The ways in, over the settings and the gallery of the next match."""

    def __init__(self, desktop: Desktop, remark: str = "") -> None:
        super().__init__()
        self._desktop = desktop
        self.settings = Settings(desktop)
        self.gallery = Gallery(desktop, self.settings)
        self.actions = actions.FormationActions(desktop, self.gallery.reveal, remark)
        self._lessons = desktop.store.lessons()
        puzzles = desktop.store.puzzles
        self._daily = puzzles.of_the_day() if desktop.registry.puzzles() else None
        self._daily_result = puzzles.result(self._daily) if self._daily else None
        listed = desktop.store.matches(size=_MATCHES_TO_LOOK_AT, games=[CREATOR]).matches
        here = (match for match in listed if not (match.finished or match.mode == "link"))
        self._unfinished = next(here, None)

    def draw(self, painter: Painter) -> None:
        """Lay the screen out for the window's size, in the order that Tab takes."""
        px = painter.px
        area = painter.area.inflate(-px(28), -px(24))
        area.inflate_ip(min(0, px(1200) - area.width), 0)
        head = take_top(area, px(30), px(2))
        unkept = self._desktop.store.unkept
        ink = theme.DANGER if unkept else theme.MUTED
        painter.text(unkept or _PITCH, take_top(area, px(18), px(8)), 12.5, ink)
        self._draw_ways_in(painter, take_top(area, px(68), px(10)))
        settings = take_left(area, px(290), px(10))
        painter.box(settings, theme.CARD)
        self.settings.draw(painter, settings.inflate(-px(22), -px(20)), self)
        self._draw_formations(painter, area)
        self._draw_head(painter, head)

    def on_key(self, event: pygame.event.Event) -> None:
        """Walk the gallery, search it, or start."""
        gallery = self.gallery
        pages = {pygame.K_PAGEUP: -gallery.rows_in_sight, pygame.K_PAGEDOWN: gallery.rows_in_sight}
        if self.actions.take(event, self.settings.formation):
            return
        if event.key in ARROWS:
            gallery.walk(*ARROWS[event.key])
        elif event.key in pages:
            gallery.walk(pages[event.key], 0)
        elif event.key in ENTER_KEYS and gallery.found:
            self._play()
        elif event.key == pygame.K_F1:
            self._show_keys()
        elif shortcut(event) == pygame.K_o:
            files.ask_to_open(self._desktop)
        elif event.key in (pygame.K_BACKSPACE, pygame.K_ESCAPE):
            gallery.search(gallery.query[:-1] if event.key == pygame.K_BACKSPACE else "")
        elif event.unicode:
            self.focus = None
            gallery.search((gallery.query + event.unicode).lstrip()[:_LONGEST_QUERY])

    def on_wheel(self, down: int) -> None:
        """Scroll the gallery."""
        self.gallery.scroll(down)

    def _draw_formations(self, painter: Painter, area: pygame.Rect) -> None:
        px, chosen = painter.px, self.settings.formation
        search, foot = take_top(area, px(30), px(4)), take_bottom(area, px(28), px(6))
        self.buttons(painter, take_right(search, px(170), px(8)), self.actions.ways_to_add())
        painter.field(self.gallery.query, search, "Type to search the formations", theme.CARD)
        if self.actions.remark:
            self.actions.draw_remark(painter, take_bottom(area, px(22), px(4)), self)
        self.gallery.draw(painter, area, self, self.actions.for_pack)
        buttons = self.actions.for_formation(chosen)
        self.buttons(painter, take_right(foot, px(80 + 50 * len(buttons)), px(8)), buttons)
        painter.text(chosen.credit, foot, 13, theme.CHOSEN, bold=True, align="midright")

    def _draw_head(self, painter: Painter, area: pygame.Rect) -> None:
        px, desktop = painter.px, self._desktop
        for team in cc.Team:
            painter.stamp(sprites.pawn(team, px(28), placed=True), take_left(area, px(27)).center)
        painter.text("CREATOR", area.move(px(8), 0), 22, bold=True)
        small, large = take_right(area, px(200), px(5)), take_right(area, px(200))
        opening = Button("Open", lambda: files.ask_to_open(desktop))
        matches = Button("My matches", lambda: desktop.show(MatchesScreen(desktop)))
        self.buttons(painter, large, [matches, opening])
        mute = functools.partial(desktop.switches.toggle, "muted")
        sound = Button("Sound", mute, lit=not desktop.switches["muted"])
        rules, keys = Button("Rules", self._show_rules), Button("Keys", self._show_keys)
        self.buttons(painter, small, [sound, rules, keys])

    def _draw_ways_in(self, painter: Painter, area: pygame.Rect) -> None:
        tile, match, gap = self.settings.tile, self._unfinished, painter.px(10)
        card = functools.partial(self._draw_card, painter)
        # These two have less to say than the cards that name a match.
        narrow = area.width * 2 // 11 if self._lessons and self._daily else area.width * 8 // 25
        if self._lessons:
            self._draw_learn(painter, take_left(area, narrow, gap))
        if self._daily:
            following = "Then many more" if self._daily_result is None else "Solve more"
            lines = [texts.daily_puzzle(self._daily_result), following]
            solve = functools.partial(self._solve, self._daily)
            card(take_left(area, narrow, gap), "Puzzles", lines, solve, theme.RAISED)
        places = columns(area, 2, gap)
        what = filter(None, (tile.formation.title, tile.rules.variant.name, tile.rules.length))
        card(places[0], "Play", [self.settings.line_up, " · ".join(what)], self._play, theme.ACCENT)
        if match:
            lines = [
                f"{match.title} · {match.opponent}",
                f"{match.state} · {texts.progress(match)}",
            ]
            resume = functools.partial(self._desktop.reopen, match.id)
            card(places[1], "Continue", lines, resume, theme.RAISED)
        else:
            card(places[1], "Continue", ["No match is under way."], None, theme.CARD)

    def _draw_learn(self, painter: Painter, rect: pygame.Rect) -> None:
        solved, count = sum(self._lessons.values()), len(self._lessons)
        lines = ["New? Start here.", f"{count} short lessons"]
        if solved:
            lines = [f"{solved} of {count} lessons solved"]
            lines.append("Play them again" if solved == count else "Go on")
        colour = theme.RAISED if solved or self._unfinished else theme.PAWN[cc.Team.BLUE]
        self._draw_card(painter, rect, "Learn", lines, self._learn, colour)

    def _draw_card(
        self,
        painter: Painter,
        rect: pygame.Rect,
        title: str,
        lines: list[str],
        press: Callable[[], None] | None,
        colour: theme.Colour,
    ) -> None:
        px, ink = painter.px, theme.WHITE if press else theme.MUTED
        self.control_box(painter, title, rect, colour)
        inside = rect.inflate(-px(24), -px(12))
        top = take_top(inside, px(25))
        painter.text(title, top, 19, ink, bold=True)
        if press:
            self.controls[title] = Control(rect, press, tab_stop=True)
            painter.stamp(sprites.chevron(px(13), ink, 1), take_right(top, px(12)).center)
        for line in lines:
            size = painter.size_to_fit(line, inside.width, 11.5)
            painter.text(line, take_top(inside, px(15)), size, theme.mix(ink, colour, 0.1))

    def _learn(self) -> None:
        """The first lesson that is not solved; or, once all are, the first."""
        learn(self._desktop, min(self._lessons, key=self._lessons.__getitem__))

    def _solve(self, daily: cc.Exercise) -> None:
        """The puzzle of the day; or, once that is done, one at the player's level."""
        desktop, is_due = self._desktop, self._daily_result is None
        pose(desktop, daily if is_due else desktop.store.puzzles.next(after=daily.id))

    def _play(self) -> None:
        self._desktop.play(self._desktop.store.start(self.settings.choices))

    def _show_rules(self) -> None:
        self._desktop.say("Rules", texts.rules(self.settings.tile.rules.variant))

    def _show_keys(self) -> None:
        self._desktop.say("Keys", _KEYS)
