"""Hints and winning chances during a match."""

import functools

import creator_core as cc
from creator_core import tr
from creator_frontend_pygame.desktop import Desktop
from creator_frontend_pygame.game.help import Help
from creator_frontend_pygame.game.session import Session
from creator_frontend_pygame.inquiry import Inquiry


class Advice:
    """Asks without waiting. An answer is dropped once the position or the analyst has changed."""

    def __init__(self, desktop: Desktop, session: Session, help: Help) -> None:
        self._help = help
        self._switches, self._analyst, self._session = desktop.switches, desktop.analyst, session
        self.hint: cc.Hint | None = None
        self.chances: cc.Chances | None = None
        """The latest. They outlast their position, so that the bar does not blink."""
        self._failure = self._standing = ""
        self._hinting, self._weighing = Inquiry(desktop.report), Inquiry(self._lack_chances)
        self._about = self._subject()
        self._chances_asked = False

    @property
    def is_bar_on(self) -> bool:
        """The player's lasting choice, which waits while a win in this match would count."""
        return self._switches["chances_bar"] and not self._help.warning

    @property
    def shows_bar(self) -> bool:
        """Whether the player wants the chances at every turn, and may have them now."""
        session = self._session
        is_playing = not (session.table.outcome or session.table.finishing)
        return self.is_bar_on and is_playing and session.may_ask

    @property
    def sentence(self) -> str:
        """What to show beside the board."""
        if self._hinting.is_open:
            return tr("Looking for a hint…")
        return self.hint.describe() if self.hint else ""

    @property
    def standing(self) -> str:
        """The chances in words: with a hint, or where the bar has no figures to show."""
        if not self.chances:
            return self._failure if self.shows_bar else ""
        is_wanted = self.chances.sentence if self.shows_bar else self.hint
        return self._standing if is_wanted else ""

    def set_bar(self, on: bool) -> None:
        """Keep the player's choice."""
        if self._switches["chances_bar"] != on:
            self._switches.toggle("chances_bar")

    def ask_hint(self) -> None:
        """Ask for a move and the chances."""
        if not (self.hint or self._hinting.is_open):
            self._hinting.ask(self._session.adviser().hint(), self._take_hint)
            self._ask_chances()

    def update(self) -> bool:
        """Collect answers, and say whether there were any."""
        if self._about != self._subject():
            self._about, self._chances_asked = self._subject(), False
            self.hint, self.chances = None, self.chances if self.shows_bar else None
            self._hinting.drop()
            self._weighing.drop()
        if self.shows_bar:
            self._ask_chances()
        return self._hinting.poll() | self._weighing.poll()

    def _subject(self) -> tuple[int, str | None]:
        return self._session.match.revision, self._analyst.id

    def _ask_chances(self) -> None:
        if not self._chances_asked:
            self._chances_asked = True
            adviser = self._session.adviser()
            self._weighing.ask(adviser.chances(), functools.partial(self._take_chances, adviser))

    def _take_hint(self, hint: cc.Hint) -> None:
        self.hint = hint

    def _take_chances(self, adviser: cc.Adviser, chances: cc.Chances) -> None:
        self.chances, self._standing, self._failure = chances, adviser.names.standing(chances), ""

    def _lack_chances(self, reason: str) -> None:
        self.chances, self._failure = None, reason
