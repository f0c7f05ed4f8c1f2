"""What a screen may ask of the application."""

import abc
import functools
from collections.abc import Callable, Sequence
from pathlib import Path

import creator_core as cc
from creator_core import tr, trn
from creator_frontend_pygame import languages
from creator_frontend_pygame.analyst import Analyst
from creator_frontend_pygame.switches import Switches
from creator_frontend_pygame.ui import fonts
from creator_frontend_pygame.ui.dialog import Dialog, Entry
from creator_frontend_pygame.ui.menu import Item, Menu
from creator_frontend_pygame.ui.screen import Button, Screen
from creator_frontend_pygame.ui.speaker import Speaker

CREATOR = "creator"
CreatorMatch = cc.HostedMatch[cc.Table]

_REPORT_SECONDS = 10


class Desktop(abc.ABC):
    """The player's store, and what is being shown. `App` adds the window and makes the screens."""

    screen: Screen

    def __init__(
        self,
        registry: cc.Registry,
        runner: cc.AgentRunner,
        dice: cc.Dice | None,
        clock: Callable[[], float],
        host_clock: Callable[[], float],
    ) -> None:
        self.registry, self.runner, self.clock = registry, runner, clock
        self.dialog: Screen | None = None
        self.problem, self.problem_until = "", 0.0
        self.place_in_matches = 1, 0
        """The page and the row at which My matches was left for a match."""
        self.notices: list[str] = []
        """What was wrong when the store was opened."""
        self._listener: Callable[[str], None] = self.notices.append
        self.store = cc.PlayerStore.local(
            registry, runner, lambda problem: self._listener(problem), dice, host_clock
        )
        self._listener = self.report
        self.language = languages.wished(self.store)
        if not fonts.can_draw(self.language.name):
            # In English, which is all that can then be shown.
            self.report(f"No installed font can draw your language ({self.language.code}).")
            self.language = cc.ENGLISH
        if self.notices:
            more = len(self.notices) - 1
            rest = trn("My matches names {count} more.", "My matches names {count} more.", more)
            self.report(cc.joined([self.notices[0], rest if more else ""]))
        self.switches, self.speaker = Switches(self.store), Speaker()
        self.analyst = Analyst(self.store)

    @abc.abstractmethod
    def play(self, match: CreatorMatch) -> None:
        """Show a match."""

    @abc.abstractmethod
    def show_setup(self, remark: str = "") -> None:
        """Show the first screen."""

    @abc.abstractmethod
    def edit(self, start: cc.Formation | None = None, *, naming: bool = False) -> None:
        """Show the editor, with the keys on the board or else on the name."""

    def show(self, screen: Screen) -> None:
        """Show a screen that another has made, or go back to one."""
        self.screen, self.dialog = screen, None
        screen.stale, screen.hover = True, None

    def adviser(self, match: CreatorMatch, player: str) -> cc.Adviser:
        """With the analyst that this window names; or raise the reason why there is none."""
        return cc.Adviser(self.store.host, match, player, analyst=self.analyst.id)

    def tell_of_a_stand_in(self) -> None:
        """Say, once, that the player's analyst has gone."""
        analyst = self.analyst
        if analyst.notice and analyst.chosen:
            self.say(tr("Another analyst"), [analyst.notice])
            analyst.choose(analyst.chosen)

    def reopen(self, match_id: str) -> None:
        """Show one of the player's matches."""
        match = self.store.host.open(match_id)
        if match.game_id != CREATOR or (match.by_link and not match.outcome):
            raise cc.CreatorError(tr("That match is played in the browser: run `creator web`."))
        self.play(match)

    def play_copy(self, table: cc.Table) -> None:
        """Show a match from elsewhere, as a new one of the player's."""
        host = self.store.host
        self.reopen(host.add(host.seat(CREATOR, table, self.store.player)).id)

    def open_record(self, path: Path) -> None:
        """Go on with a copy of the match in a file."""
        table = cc.Table.from_record(cc.Record.load(path, self.registry.variants, name=path.name))
        self.leave(lambda: self.play_copy(table))

    def leave(self, go: Callable[[], None]) -> None:
        """Go elsewhere; but ask first, if that would lose work."""
        if loss := self.screen.unsaved:
            self.say(tr("Leave without saving?"), [loss], Button(tr("Discard"), go))
        else:
            go()

    def open_dialog(self, dialog: Screen) -> None:
        """Show a dialog over the screen."""
        self.dialog = dialog

    def say(self, title: str, entries: Sequence[Entry], action: Button | None = None) -> None:
        """Show text over the screen; with an `action`, as a question."""
        self.open_dialog(Dialog(title, entries, self.close_dialog, action))

    def close_dialog(self) -> None:
        """Go back to the screen."""
        self.dialog, self.screen.stale = None, True

    def ask_language(self) -> None:
        """Show the menu of languages."""

        def choose(language: cc.Language) -> None:
            self.language = language
            self.store.choose_language(language.code)

        offered = languages.offered(self.registry)
        items = [Item(it.name, functools.partial(choose, it), aside=it.note) for it in offered]
        cursor = offered.index(self.language)
        self.open_dialog(Menu(tr("Language"), items, self.close_dialog, cursor))

    def sound(self, name: str) -> None:
        """Play one of `cc.SOUNDS`, unless the game is muted."""
        if not self.switches["muted"]:
            self.speaker.play(name)

    def report(self, problem: str) -> None:
        """Show a problem for a while, without stopping play."""
        self.problem, self.problem_until = problem, self.clock() + _REPORT_SECONDS
