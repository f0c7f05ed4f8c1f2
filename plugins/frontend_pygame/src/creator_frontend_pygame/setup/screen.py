"""The first screen: learn, solve puzzles, play the journey's next step or choose another match."""

import functools
from collections.abc import Callable

import pygame

import creator_core as cc
from creator_core import tr, trc
from creator_core.frontend import ListedMatch
from creator_frontend_pygame import texts
from creator_frontend_pygame.desktop import CREATOR, Desktop
from creator_frontend_pygame.exercises.lesson import learn
from creator_frontend_pygame.exercises.puzzle import pose
from creator_frontend_pygame.formations import actions
from creator_frontend_pygame.matches import files
from creator_frontend_pygame.matches.screen import MatchesScreen
from creator_frontend_pygame.setup import journey
from creator_frontend_pygame.setup.gallery import Gallery
from creator_frontend_pygame.setup.progress import ProgressScreen
from creator_frontend_pygame.setup.settings import Settings
from creator_frontend_pygame.ui import sprites, theme
from creator_frontend_pygame.ui.keyboard import shortcut
from creator_frontend_pygame.ui.menu import Item, Menu
from creator_frontend_pygame.ui.painter import (
    Painter,
    columns,
    take_bottom,
    take_left,
    take_right,
    take_top,
)
from creator_frontend_pygame.ui.screen import (
    ARROWS,
    ENTER_KEYS,
    Button,
    Control,
    Screen,
    row_width,
)

_LONGEST_QUERY = 40
_MATCHES_TO_LOOK_AT = 20
_PITCH = tr("Roll the die, move a pawn, and be the first to build the shape.")
_KEYS = (
    (trc("key", "Type"), tr("Search the formations; Escape clears the search")),
    (tr("Arrows"), tr("Choose a formation, or change the setting that Tab has reached")),
    (trc("key", "Enter"), tr("Play")),
    *actions.KEYS,
    ("Ctrl+O", tr("Open a record file; or drop one on the window")),
    *texts.COMMON_KEYS,
)


class SetupScreen(Screen):
    """The match that Play starts, beside the other ways in and the gallery."""

    def __init__(self, desktop: Desktop, remark: str = "") -> None:
        super().__init__()
        self._desktop, store = desktop, desktop.store
        self._read_journey()
        # A remark is on a formation that was just added, and so chosen.
        self.settings = Settings(desktop, None if remark else self._journey.next)
        self.gallery = Gallery(desktop, self.settings)
        self.actions = actions.FormationActions(desktop, self.gallery.reveal, remark)
        self._lessons, self._today = store.lessons(), store.puzzles.today()
        listed = store.matches(size=_MATCHES_TO_LOOK_AT, games=[CREATOR]).matches
        self._unfinished = [each for each in listed if not (each.finished or each.mode == "link")]
        self._uncounted = functools.cache(self._read_uncounted)

    def update(self) -> None:
        """At midnight there is another puzzle of the day."""
        before, self._today = self._today, self._desktop.store.puzzles.today()
        self.stale |= before != self._today

    def draw(self, painter: Painter) -> None:
        """Lay the screen out for the window's size, in the order that Tab takes."""
        px = painter.px
        area = painter.area.inflate(-px(28), -px(24))
        area.inflate_ip(min(0, px(1200) - area.width), 0)
        head = take_top(area, px(30), px(2))
        unkept = self._desktop.store.unkept
        ink = theme.DANGER if unkept else theme.MUTED
        said = painter.paragraph(unkept or _PITCH, area, 12.5, ink)
        take_top(area, max(said, px(18)), px(8))
        self._draw_match(painter, take_left(area, px(290), px(10)))
        self._draw_ways_in(painter, area)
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
        ways = self.actions.ways_to_add()
        self.buttons(painter, take_right(search, row_width(painter, ways, 80), px(8)), ways)
        painter.field(self.gallery.query, search, tr("Type to search the formations"), theme.CARD)
        if self.actions.remark:
            self.actions.draw_remark(painter, take_bottom(area, px(22), px(4)), self)
        self.gallery.draw(painter, area, self, self.actions.for_pack)
        if self.settings.step:
            return  # The foot stays empty, so that a second click on a tile meets no button.
        buttons = self.actions.for_formation(chosen)
        self.buttons(painter, take_right(foot, row_width(painter, buttons, 70), px(8)), buttons)
        painter.text(chosen.credit, foot, 13, theme.CHOSEN, bold=True, align="midright")

    def _draw_head(self, painter: Painter, area: pygame.Rect) -> None:
        px, desktop = painter.px, self._desktop
        for team in cc.Team:
            painter.stamp(sprites.pawn(team, px(28), placed=True), take_left(area, px(27)).center)
        painter.text("CREATOR", area.move(px(8), 0), 22, bold=True)
        mute = functools.partial(desktop.switches.toggle, "muted")
        buttons = [
            Button(tr("My matches"), lambda: desktop.show(MatchesScreen(desktop))),
            Button(tr("Sound"), mute, lit=not desktop.switches["muted"]),
            Button(tr("Menu"), self._show_menu),
        ]
        has_languages = len(desktop.registry.language_menu()) > 1
        globe = take_right(area, px(36), px(5)) if has_languages else None
        self.buttons(painter, take_right(area, row_width(painter, buttons, 92)), buttons)
        if globe:
            self.globe(painter, globe, desktop.ask_language)

    def _draw_match(self, painter: Painter, rect: pygame.Rect) -> None:
        px, step = painter.px, self.settings.step
        painter.box(rect, journey.BACKGROUND if step else theme.CARD)
        area = rect.inflate(-px(22), -px(22))
        switch = take_bottom(area, px(28), px(8)) if self._journey.next else None
        play = take_bottom(area, px(44), px(12))
        label = tr("Play") if self.settings.choices.player == cc.HUMAN or step else tr("Watch")
        label = tr("Continue") if step and self._under_way else label
        journey.draw_play(painter, play, self, label, self._play)
        if step:
            journey.draw_step(painter, area, self._journey, step)
        else:
            self.settings.draw(painter, area, self)
        if switch:
            other = tr("Choose your own match") if step else tr("Back to the journey")
            self.buttons(painter, switch, [Button(other, self._switch, name="journey")])

    def _draw_ways_in(self, painter: Painter, area: pygame.Rect) -> None:
        px, desktop = painter.px, self._desktop
        match = self._other_match()
        cards: list[tuple[str, str, Callable[[], None], theme.Colour]] = []
        if lessons := self._lessons:
            done = sum(lessons.values())
            note = tr("{done} of {total} lessons done", done=done, total=len(lessons))
            colour = theme.RAISED if done or self._unfinished else theme.PAWN[cc.Team.BLUE]
            cards.append(
                (tr("Learn"), note if done else tr("New? Start here."), self._learn, colour)
            )
        if desktop.registry.puzzles():
            is_done = desktop.store.puzzles.is_day_solved()
            note = tr("Today's is done. Try more") if is_done else tr("A new one each day")
            cards.append((tr("Puzzles"), note, self._solve, theme.RAISED))
        cards.append((tr("Progress"), self._journey.summary, self._show_progress, theme.RAISED))
        places = columns(take_top(area, px(62), px(8)), len(cards), px(8))
        for rect, card in zip(places, cards, strict=True):
            self._draw_card(painter, rect, *card)
        if match:
            caveat = self._uncounted(match.id)
            state = caveat or cc.joined([match.opponent, match.state], " · ")
            what = cc.joined([match.title, state], " · ")
            label = cc.joined([tr("Continue"), what], ": ")
            resume = functools.partial(desktop.reopen, match.id)
            button = Button(label, resume, primary=not caveat, name="Continue")
            self.buttons(painter, take_top(area, px(34), px(8)), [button])

    def _draw_card(
        self,
        painter: Painter,
        rect: pygame.Rect,
        title: str,
        note: str,
        press: Callable[[], None],
        colour: theme.Colour,
    ) -> None:
        px = painter.px
        self.controls[title] = Control(rect, press, tab_stop=True)
        self.control_box(painter, title, rect, colour)
        inside = rect.inflate(-px(20), -px(8))
        top = take_top(inside, px(25))
        painter.stamp(sprites.chevron(px(11), theme.WHITE, 1), take_right(top, px(12)).center)
        painter.text(title, top, 17, theme.WHITE, bold=True)
        painter.paragraph(note, inside, 11, theme.mix(theme.WHITE, colour, 0.1))

    def _other_match(self) -> ListedMatch | None:
        """The latest unfinished one, but for Play's own and any that would read the same."""
        offered = self._under_way if self.settings.step else None
        same = [(each.title, each.opponent) for each in self._unfinished if each.id == offered]
        return next((it for it in self._unfinished if (it.title, it.opponent) not in same), None)

    def _read_uncounted(self, match_id: str) -> str:
        store = self._desktop.store
        try:
            return store.uncounted(store.host.open(match_id))
        except cc.CreatorError:
            return ""  # Pressing Continue says why.

    def _read_journey(self) -> None:
        store = self._desktop.store
        self._journey = store.journey()
        self._under_way = self._journey.next and store.step_under_way(self._journey.next)

    def _switch(self) -> None:
        """Between the journey's step and the player's own choices."""
        self._read_journey()
        self.settings.step = None if self.settings.step else self._journey.next
        self.gallery.search("")

    def _learn(self) -> None:
        """The first lesson that is not solved; or, once all are, the first."""
        learn(self._desktop, min(self._lessons, key=self._lessons.__getitem__))

    def _solve(self) -> None:
        pose(self._desktop, self._desktop.store.puzzles.first())

    def _show_progress(self) -> None:
        self._desktop.show(ProgressScreen(self._desktop))

    def _play(self) -> None:
        store = self._desktop.store
        self._desktop.play(
            store.play_step() if self.settings.step else store.start(self.settings.choices)
        )

    def _show_menu(self) -> None:
        desktop = self._desktop
        items = [
            Item(tr("Rules"), self._show_rules),
            Item(tr("Open a match record"), lambda: files.ask_to_open(desktop), aside="Ctrl+O"),
            Item(tr("Keys"), self._show_keys, aside="F1"),
        ]
        where = [tr("It is played in the browser: run `creator web`.")]
        for game in desktop.registry.games.values():
            if game.id != CREATOR:
                title = tr("Another game: {name}", name=game.name)
                items.append(Item(title, functools.partial(desktop.say, title, where)))
        desktop.open_dialog(Menu(tr("Menu"), items, desktop.close_dialog))

    def _show_rules(self) -> None:
        rules = (self.settings.step or self.settings.tile).rules
        self._desktop.say(tr("Rules"), texts.rules(rules.variant))

    def _show_keys(self) -> None:
        self._desktop.say(tr("Keys"), _KEYS)
