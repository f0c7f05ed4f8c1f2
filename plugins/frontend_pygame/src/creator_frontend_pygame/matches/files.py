"""Choosing a record file in the window, since SDL has no file dialog."""

import functools
import os
from collections.abc import Callable
from pathlib import Path

import pygame

import creator_core as cc
from creator_frontend_pygame.desktop import Desktop
from creator_frontend_pygame.ui import theme
from creator_frontend_pygame.ui.menu import Item, Menu
from creator_frontend_pygame.ui.painter import Painter, take_bottom, take_top
from creator_frontend_pygame.ui.screen import ENTER_KEYS, Button

_SUFFIX = ".json"
_NO_ITEM = -1


def ask_to_open(desktop: Desktop) -> None:
    """Let the player pick a record to go on with."""
    desktop.open_dialog(FileChooser("Open", desktop.open_record, desktop.close_dialog))


def ask_to_save(desktop: Desktop, match_id: str, then: Callable[[Path], object]) -> None:
    """Let the player say where a copy of a match goes."""
    record = desktop.store.host.open(match_id).state.record()

    def save(path: Path) -> None:
        path = path if path.suffix else path.with_suffix(_SUFFIX)
        if os.path.lexists(path):
            raise cc.CreatorError(f"{path.name} exists already. Choose another name.")
        record.save(path, private=False)
        then(path)

    name = f"creator-{match_id}{_SUFFIX}"
    desktop.open_dialog(FileChooser("Save", save, desktop.close_dialog, name))


def _is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112 - unlike `Path.is_dir`, it never raises


class FileChooser(Menu):
    """A folder's subfolders and records, and a field for a name or a whole path."""

    def __init__(
        self, verb: str, use: Callable[[Path], None], close: Callable[[], None], name: str = ""
    ) -> None:
        """With a `name` to suggest, it is for a new file."""
        super().__init__("Save a copy" if name else "Open a match", [], close)
        self._verb, self._use, self._is_new = verb, use, bool(name)
        self.typed, self._is_suggestion = name, bool(name)
        self.problem = ""
        home = Path(os.path.expanduser("~"))  # noqa: PTH111 - `Path.home` raises without one
        self._enter(next(filter(_is_folder, (home / "Downloads", home)), Path()))

    def draw(self, painter: Painter) -> None:
        """The folder, its entries and the field."""
        px = painter.px
        action = Button(self._verb, self._confirm, primary=True)
        area = self.frame(painter, px(520), px(380), action)
        painter.tail(str(self.folder), take_top(area, px(18), px(6)), 12, theme.MUTED)
        painter.paragraph(self.problem, take_bottom(area, px(32)), 11.5, theme.DANGER)
        field = take_bottom(area, px(32), px(6)).move(0, -px(3))
        painter.field(self.typed, field, "Type a name or a path", theme.PAGE)
        self.draw_items(painter, area)

    def pick(self, item: Item) -> None:
        """Stay open, until a file has been opened or saved."""
        item.pick()

    def on_key(self, event: pygame.event.Event) -> None:
        """Type, walk the list, or confirm."""
        if event.key in ENTER_KEYS:
            self._confirm()
        elif event.key == pygame.K_BACKSPACE or event.unicode:
            kept = "" if self._is_suggestion and event.unicode else self.typed
            self.typed = kept + event.unicode if event.unicode else kept[:-1]
            self._is_suggestion, self.problem = False, ""
            self._list()
        else:
            super().on_key(event)

    def _confirm(self) -> None:
        if self.cursor != _NO_ITEM and self.items:
            self.items[self.cursor].pick()
        elif self.typed:
            path = self.folder / os.path.expanduser(self.typed)  # noqa: PTH111 - as above
            if _is_folder(path):
                self.typed = ""
            self._choose(path)
        else:
            self.problem = "Pick a file, or type its name."

    def _choose(self, path: Path) -> None:
        if _is_folder(path):
            self._enter(path)
            return
        try:
            self._use(path)
        except cc.CreatorError as error:
            self.problem = str(error).replace(f"{self.folder}{os.sep}", "")
        else:
            self.close()

    def _enter(self, folder: Path) -> None:
        self.folder, self.problem = folder.resolve(), ""
        self.typed = self.typed if self._is_new else ""
        try:
            shown = [path for path in self.folder.iterdir() if not path.name.startswith(".")]
        except OSError as error:
            shown, self.problem = [], f"This folder cannot be read: {error.strerror or error}"
        shown.sort(key=lambda path: path.name.casefold())
        records = [path for path in shown if path.suffix.lower() == _SUFFIX and not self._is_new]
        self._entries = dict.fromkeys(filter(_is_folder, shown), "folder")
        self._entries |= {path: "" for path in records if path not in self._entries}
        self._list()

    def _list(self) -> None:
        wanted = "" if self._is_new else self.typed.casefold()
        self.items = [
            Item(path.name, functools.partial(self._choose, path), aside=kind)
            for path, kind in self._entries.items()
            if wanted in path.name.casefold()
        ]
        if wanted:
            self.items.sort(key=lambda item: item.title.casefold() != wanted)
        elif self.folder.parent != self.folder:
            up = functools.partial(self._enter, self.folder.parent)
            self.items.insert(0, Item("..", up, aside="up"))
        self.cursor = 0 if wanted.strip(".~") and self.items else _NO_ITEM
        self._first = 0
