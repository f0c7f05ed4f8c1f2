"""Saving a formation or a pack as a file."""

import functools
import re
from collections.abc import Callable
from pathlib import Path

import creator_core as cc
from creator_core import tr
from creator_frontend_pygame.desktop import Desktop
from creator_frontend_pygame.file_chooser import NewFileChooser
from creator_frontend_pygame.ui.menu import Item, Menu

FORMATS = {
    "json": (tr("Creator's own file"), tr("The usual choice, to send to another player.")),
    "txt": (tr("Text"), tr("Drawn in # and . to change in any text editor.")),
    "csv": (tr("Spreadsheet"), tr("Ones and zeros, between commas.")),
    "tsv": (tr("Spreadsheet with tabs"), tr("Ones and zeros, between tabs.")),
    "cells": (tr("Life pattern"), tr("For programs that play the Game of Life.")),
}


def ask_to_export(desktop: Desktop, formation: cc.Formation, tell: Callable[[str], object]) -> None:
    """Ask for a format, and then for a place."""
    title = tr("Export {name}", name=formation.title)
    contents = {f".{each}": cc.export_formation(formation, each) for each in FORMATS}

    def ask_where(format: str) -> None:
        name = file_name(desktop.language.word(formation.title), format)
        desktop.open_dialog(NewFileChooser(desktop, title, name, contents, tell))

    items = [
        Item(name, functools.partial(ask_where, format), detail, f".{format}")
        for format, (name, detail) in FORMATS.items()
    ]
    desktop.open_dialog(Menu(title, items, desktop.close_dialog))


def ask_to_export_pack(desktop: Desktop, pack: str, tell: Callable[[str], object]) -> None:
    """Ask where one ZIP of the whole pack goes."""
    members = (each for each in desktop.store.formations.all().values() if each.pack == pack)
    name, contents = file_name(pack, "zip"), {".zip": cc.export_pack(members)}
    desktop.open_dialog(
        NewFileChooser(desktop, tr("Export {name}", name=pack), name, contents, tell)
    )


def file_name(name: str, format: str) -> Path:
    """Without what would make it a path, hide it, or be refused on Windows."""
    stem = " ".join(re.sub(r'[<>:"/\\|?*~]', " ", name).split()).strip(". ")
    return Path(f"{stem or 'formation'}.{format}")
