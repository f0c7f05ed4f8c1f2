"""The question before the first help, which stops a win from counting."""

from collections.abc import Callable

from creator_core import tr
from creator_frontend_pygame.desktop import Desktop
from creator_frontend_pygame.game.session import Session
from creator_frontend_pygame.ui.screen import Button


class Help:
    """Keeps what the store last said, since that is asked for in every frame."""

    def __init__(self, desktop: Desktop, session: Session) -> None:
        self._desktop, self._session = desktop, session
        self.warning = self.uncounted = ""
        self.refresh()

    def refresh(self) -> None:
        """Ask the store what help would cost, and whether it has."""
        store, match = self._desktop.store, self._session.match
        self.warning, self.uncounted = store.help_warning(match), store.uncounted(match)

    def asking(self, action: Callable[[], object]) -> Callable[[], None]:
        """The action, which first has the player agree to what it costs."""

        def accept() -> None:
            self._desktop.store.accept_help(self._session.match)
            self.refresh()
            action()

        def ask() -> None:
            self.refresh()  # They may have agreed in another window.
            if self.warning:
                self._desktop.say(tr("Take help?"), [self.warning], Button(tr("Take help"), accept))
            else:
                action()

        return ask
