"""Saving a finished match to show to somebody: as a picture, as a replay, or just its shape."""

import functools
from collections.abc import Callable

import creator_core as cc
from creator_core import pictures
from creator_frontend_pygame.desktop import Desktop
from creator_frontend_pygame.file_chooser import NewFileChooser
from creator_frontend_pygame.formations.exporting import ask_to_export, file_name
from creator_frontend_pygame.ui.menu import Item, Menu


def ask_to_share(desktop: Desktop, table: cc.Table, tell: Callable[[str], object]) -> None:
    """Ask what to save, and then where."""

    def ask_where(format: str, content: bytes) -> None:
        name = file_name(table.formation.title, format)
        desktop.open_dialog(NewFileChooser(desktop, "Share", name, {name.suffix: content}, tell))

    items = [
        Item(
            "A picture",
            lambda: ask_where("png", pictures.png(pictures.moment_of(table))),
            "The board at the end.",
            ".png",
        ),
        Item(
            "A replay",
            lambda: ask_where("gif", pictures.gif(pictures.moments_of(table))),
            "The whole match, as an animation.",
            ".gif",
        ),
        Item(
            "The shape",
            functools.partial(ask_to_export, desktop, table.formation, tell),
            "A file with which a friend can play it.",
        ),
    ]
    desktop.open_dialog(Menu("Share this match", items, desktop.close_dialog))
