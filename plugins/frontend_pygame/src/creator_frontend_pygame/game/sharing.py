"""Saving a finished match to show to somebody: as a picture, as a replay, or just its shape."""

import functools
from collections.abc import Callable

import creator_core as cc
from creator_core import pictures, tr
from creator_core.frontend import gif_from_a_worker
from creator_frontend_pygame.desktop import Desktop
from creator_frontend_pygame.file_chooser import NewFileChooser
from creator_frontend_pygame.formations.exporting import file_name
from creator_frontend_pygame.game.session import Session
from creator_frontend_pygame.inquiry import Inquiry
from creator_frontend_pygame.ui.menu import Item, Menu
from creator_frontend_pygame.ui.screen import Screen


class Sharing:
    """Asks what to save, and then where. A worker draws the replay, so the window goes on."""

    def __init__(self, desktop: Desktop, session: Session, tell: Callable[[str], object]) -> None:
        self._desktop, self._session, self._tell = desktop, session, tell
        self._replay = Inquiry(self._give_up)
        self._notice: Screen | None = None

    def ask(self) -> None:
        """Open the menu of what there is to save."""
        desktop = self._desktop
        items = [
            Item(tr("A picture"), self._draw_picture, tr("How the match ended."), ".png"),
            Item(
                tr("A replay"), self._draw_replay, tr("The whole match, as an animation."), ".gif"
            ),
            Item(
                tr("The shape"),
                self._export,
                tr("A file with which a friend can play it."),
                ".json",
            ),
        ]
        desktop.open_dialog(Menu(tr("Share this match"), items, desktop.close_dialog))

    def update(self) -> None:
        """Go on with a replay that is ready, unless the player has stopped waiting for it."""
        if self._desktop.dialog is not self._notice:
            self._replay.drop()
        self._replay.poll()

    def _draw_picture(self) -> None:
        self._ask_where("png", pictures.png(pictures.moment_of(self._session.table)))

    def _draw_replay(self) -> None:
        job = gif_from_a_worker(self._desktop.runner, pictures.moments_of(self._session.table))
        self._replay.ask(job, functools.partial(self._ask_where, "gif"))
        self._desktop.say(tr("A replay"), [tr("Drawing the replay…")])
        self._notice = self._desktop.dialog

    def _export(self) -> None:
        self._ask_where("json", cc.export_formation(self._session.table.formation, "json"))

    def _give_up(self, reason: str) -> None:
        self._desktop.close_dialog()
        self._desktop.report(reason)

    def _ask_where(self, format: str, content: bytes) -> None:
        desktop = self._desktop
        name = file_name(desktop.language.word(self._session.table.formation.title), format)
        contents = {name.suffix: content}
        desktop.open_dialog(NewFileChooser(desktop, tr("Share"), name, contents, self._tell))
