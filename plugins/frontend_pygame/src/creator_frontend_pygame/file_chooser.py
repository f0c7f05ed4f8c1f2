"""Choosing a file in the window, since SDL has no file dialog."""

import functools
import os
from collections.abc import Callable, Collection, Mapping
from pathlib import Path

import pygame

import creator_core as cc
from creator_core import tr, trc
from creator_frontend_pygame.desktop import Desktop
from creator_frontend_pygame.ui import theme
from creator_frontend_pygame.ui.field import Field
from creator_frontend_pygame.ui.menu import Item, Menu
from creator_frontend_pygame.ui.painter import Painter, take_bottom, take_top
from creator_frontend_pygame.ui.screen import ENTER_KEYS, Button

_NO_ITEM = -1


def _is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112 - unlike `Path.is_dir`, it never raises


class FileChooser(Menu):
    """A folder's subfolders and its files of some kinds, and a field for a name or a whole path."""

    verb = tr("Open")
    prompt = tr("Type a name or a path")

    def __init__(
        self, desktop: Desktop, title: str, use: Callable[[Path], object], suffixes: Collection[str]
    ) -> None:
        super().__init__(title, [], desktop.close_dialog)
        self.desktop, self._use, self._suffixes = desktop, use, suffixes
        self.field, self.problem = Field(), ""
        home = Path(os.path.expanduser("~"))  # noqa: PTH111 - `Path.home` raises without one
        self._enter(next(filter(_is_folder, (home / "Downloads", home)), Path()))

    def other_ways(self) -> list[Button]:
        """Buttons to stand above the list."""
        return []

    def draw(self, painter: Painter) -> None:
        """The folder, its entries and the field."""
        px = painter.px
        area = self.frame(painter, px(520), px(400), Button(self.verb, self.confirm, primary=True))
        if buttons := self.other_ways():
            self.buttons(painter, take_top(area, px(28), px(8)), buttons)
        painter.tail(str(self.folder), take_top(area, px(18), px(6)), 12, theme.MUTED)
        painter.paragraph(self.problem, take_bottom(area, px(46)), 11.5, theme.DANGER)
        field = take_bottom(area, px(32), px(6)).move(0, -px(3))
        self.field.draw(painter, field, self.prompt, active=self.focus is None)
        self.draw_items(painter, area)

    def pick(self, item: Item) -> None:
        """Stay open, until a file has been opened or saved."""
        item.pick()

    def on_key(self, event: pygame.event.Event) -> None:
        """Type, walk the list, or confirm."""
        if event.key in ENTER_KEYS:
            self.confirm()
        elif self.field.take(event):
            self.problem, self.focus = "", None
            self._list()
        else:
            super().on_key(event)

    def confirm(self) -> None:
        """Take the entry at the cursor, or else what was typed."""
        if self.cursor != _NO_ITEM and self.items:
            self.items[self.cursor].pick()
        elif self.field.text:
            path = self.folder / os.path.expanduser(self.field.text)  # noqa: PTH111 - as above
            if _is_folder(path):
                self.field = Field()
            self._choose(path)
        else:
            self.problem = tr("Pick a file, or type its name.")

    def attempt(self, act: Callable[[], object]) -> None:
        """Act and close; or stay, and say what went wrong."""
        try:
            act()
        except cc.CreatorError as error:
            self.problem = str(error)
        else:
            if self.desktop.dialog is self:
                self.close()

    def _choose(self, path: Path) -> None:
        if _is_folder(path):
            self._enter(path)
        else:
            self.attempt(lambda: self._use(path))

    def _enter(self, folder: Path) -> None:
        self.folder, self.problem = folder.resolve(), ""
        # Among files the field narrows the list; otherwise it holds the name of a new one.
        self.field = Field() if self._suffixes else self.field
        try:
            shown = [path for path in self.folder.iterdir() if not path.name.startswith(".")]
        except OSError as error:
            shown, self.problem = (
                [],
                tr("This folder cannot be read: {reason}", reason=error.strerror or error),
            )
        shown.sort(key=lambda path: path.name.casefold())
        files = [path for path in shown if path.suffix.lower() in self._suffixes]
        self._entries: dict[Path, str] = dict.fromkeys(filter(_is_folder, shown), tr("folder"))
        self._entries |= {path: "" for path in files if path not in self._entries}
        self._list()

    def _list(self) -> None:
        wanted = self.field.text.casefold() if self._suffixes else ""
        self.items = [
            Item(path.name, functools.partial(self._choose, path), aside=kind)
            for path, kind in self._entries.items()
            if wanted in path.name.casefold()
        ]
        if wanted:
            self.items.sort(key=lambda item: item.title.casefold() != wanted)
        elif self.folder.parent != self.folder:
            up = functools.partial(self._enter, self.folder.parent)
            self.items.insert(0, Item("..", up, aside=trc("to the folder above", "up")))
        self.cursor = 0 if wanted.strip(".~") and self.items else _NO_ITEM
        self._first = 0


class NewFileChooser(FileChooser):
    """Writes a file where the player says, and never over another."""

    verb = tr("Save")

    def __init__(
        self,
        desktop: Desktop,
        title: str,
        name: Path,
        contents: Mapping[str, str | bytes],
        tell: Callable[[str], object],
    ) -> None:
        """`contents` has the file for each suffix. A name with none of them gets that of `name`."""
        super().__init__(desktop, title, self._write, ())
        self.field = Field(str(name), selected=True)
        self._suffix, self._contents, self._tell = name.suffix, contents, tell

    def _write(self, path: Path) -> None:
        if path.suffix.lower() not in self._contents:
            path = Path(f"{path}{self._suffix}")
        if os.path.lexists(path):
            raise cc.CreatorError(tr("{file} exists already. Choose another name.", file=path.name))
        try:
            cc.write_atomically(path, self._contents[path.suffix.lower()])
        except OSError as error:
            raise cc.CreatorError(
                tr(
                    "{file} cannot be saved: {reason}",
                    file=path.name,
                    reason=error.strerror or error,
                )
            ) from error
        self._tell(tr("Saved as {file}", file=path))
