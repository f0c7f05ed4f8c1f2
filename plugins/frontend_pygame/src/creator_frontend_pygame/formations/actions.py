"""What the first screen can do with a formation or a pack."""

import functools
from collections.abc import Callable

import pygame

import creator_core as cc
from creator_core import tr, trc, trn
from creator_core.store import data_dir
from creator_frontend_pygame.desktop import Desktop
from creator_frontend_pygame.formations import exporting, importing
from creator_frontend_pygame.ui import theme
from creator_frontend_pygame.ui.keyboard import shortcut
from creator_frontend_pygame.ui.painter import Painter, take_right
from creator_frontend_pygame.ui.screen import Button, Screen

KEYS = (
    ("Ctrl+N", tr("Draw a new formation")),
    ("Ctrl+E, F2", tr("Edit the chosen formation; rename it")),
    (trc("key", "Ctrl+S, Delete"), tr("Export it; delete it")),
    ("Ctrl+Z", tr("Restore what you deleted last")),
    ("Ctrl+I", tr("Import a file, a ZIP or a folder; or drop one on the window")),
    ("Ctrl+V", tr("Import the share link that you have copied")),
)


class FormationActions:
    """The buttons and keys around the gallery, and a remark on what they did last."""

    def __init__(
        self, desktop: Desktop, choose: Callable[[cc.Formation], None], remark: str
    ) -> None:
        self._desktop, self._own, self._choose = desktop, desktop.store.formations, choose
        self.remark = remark
        self._deleted: list[list[cc.Formation]] = []

    def ways_to_add(self) -> list[Button]:
        """Draw, or import."""
        return [Button(tr("Draw new"), self._desktop.edit), Button(tr("Import"), self._import)]

    def for_formation(self, formation: cc.Formation) -> list[Button]:
        """Only the player's own can be renamed or deleted; any other is edited as a copy."""
        export = Button(tr("Export"), lambda: self._export(formation))
        if formation.id not in self._own.all():
            return [Button(tr("Edit a copy"), lambda: self._desktop.edit(formation)), export]
        return [
            Button(tr("Edit"), lambda: self._desktop.edit(formation)),
            Button(tr("Rename"), lambda: self._rename(formation)),
            export,
            Button(tr("Delete"), lambda: self._ask_to_delete(formation)),
        ]

    def for_pack(self, pack: str) -> list[Button]:
        """Export it, or remove it, as a whole."""
        export = functools.partial(exporting.ask_to_export_pack, self._desktop, pack, self._tell)
        return [
            Button(tr("Export pack"), export, name=f"export pack {pack}"),
            Button(
                tr("Remove pack"), lambda: self._ask_to_remove(pack), name=f"remove pack {pack}"
            ),
        ]

    def take(self, press: pygame.event.Event, chosen: cc.Formation) -> bool:
        """Act on a key, and say whether it was one of `KEYS`."""
        plain = {
            pygame.K_F2: lambda: self._rename(chosen),
            pygame.K_DELETE: lambda: self._ask_to_delete(chosen),
        }
        shortcuts: dict[int, Callable[[], object]] = {
            pygame.K_n: self._desktop.edit,
            pygame.K_e: lambda: self._desktop.edit(chosen),
            pygame.K_s: lambda: self._export(chosen),
            pygame.K_z: self._restore,
            pygame.K_i: self._import,
            pygame.K_v: lambda: importing.paste(self._desktop),
        }
        if act := plain.get(press.key) or shortcuts.get(shortcut(press)):
            act()
        return bool(act)

    def draw_remark(self, painter: Painter, area: pygame.Rect, screen: Screen) -> None:
        """What was done, and the way back from a deletion."""
        if self._deleted:
            place = take_right(area, painter.px(74), painter.px(8))
            screen.buttons(painter, place, [Button(tr("Restore"), self._restore)])
        painter.tail(self.remark, area, 12, theme.GOOD)

    def _tell(self, remark: str) -> None:
        self.remark = remark

    def _import(self) -> None:
        self._desktop.open_dialog(importing.ImportChooser(self._desktop))

    def _export(self, formation: cc.Formation) -> None:
        exporting.ask_to_export(self._desktop, formation, self._tell)

    def _rename(self, formation: cc.Formation) -> None:
        self._desktop.edit(formation, naming=True)

    def _ask_to_delete(self, formation: cc.Formation) -> None:
        if formation.id not in self._own.all():
            raise cc.CreatorError(
                tr("{formation} is not one of your own, so it stays.", formation=formation.title)
            )
        delete = functools.partial(self._own.delete, formation)
        question = tr("Delete {formation}?", formation=formation.title)
        news = tr("Deleted {formation}.", formation=formation.title)
        self._ask(tr("Delete"), question, news, [formation], delete)

    def _ask_to_remove(self, pack: str) -> None:
        members = [each for each in self._own.all().values() if each.pack == pack]
        question = trn(
            "Remove the pack {pack}, with its {count} formation?",
            "Remove the pack {pack}, with its {count} formations?",
            len(members),
            pack=pack,
        )
        news = trn(
            "Removed the pack {pack}, with its {count} formation.",
            "Removed the pack {pack}, with its {count} formations.",
            len(members),
            pack=pack,
        )
        delete = functools.partial(self._own.delete_pack, pack)
        self._ask(tr("Remove"), question, news, members, delete)

    def _ask(
        self,
        label: str,
        question: str,
        news: str,
        formations: list[cc.Formation],
        delete: Callable[[], None],
    ) -> None:
        def go_ahead() -> None:
            delete()
            self._deleted.append(formations)
            self.remark = news
            if left := list(self._own.all().values()):
                self._choose(min(left, key=lambda each: each.group != formations[0].group))

        kept = tr(
            "Your matches go on, and a copy stays in {folder}.",
            folder=data_dir() / "removed-formations",
        )
        self._desktop.say(label, [question, kept], Button(label, go_ahead))

    def _restore(self) -> None:
        self.remark = tr("There is nothing to restore.")
        if self._deleted:
            restored = self._own.add(self._deleted[-1])
            self._deleted.pop()
            self.remark = tr("Restored.")
            if restored:
                self._choose(restored[0])
