"""The editor: a board to draw on, and beside it the name, the verdict and the ways to keep it."""

from collections.abc import Callable

import pygame

import creator_core as cc
from creator_core import tr, trc, trn
from creator_frontend_pygame import texts
from creator_frontend_pygame.desktop import Desktop
from creator_frontend_pygame.editor.canvas import Canvas
from creator_frontend_pygame.editor.sketch import Sketch
from creator_frontend_pygame.setup.settings import Settings
from creator_frontend_pygame.ui import theme
from creator_frontend_pygame.ui.field import Field
from creator_frontend_pygame.ui.keyboard import shortcut
from creator_frontend_pygame.ui.painter import Painter, take_bottom, take_left, take_right, take_top
from creator_frontend_pygame.ui.screen import ENTER_KEYS, Button, Control, Screen

_NAME = "name"
_LEGEND = tr("The dots are RED's target, the mirror image. Gold ones are shared.")
_KEYS = (
    (tr("Arrows"), tr("Move the cursor; so do Home and End")),
    (tr("Space or Enter"), tr("Fill or empty the square")),
    (tr("Shift+arrows"), tr("Fill the squares on the way")),
    (tr("Ctrl+arrows"), tr("Move the whole drawing")),
    ("Ctrl+Z, Ctrl+Y", tr("Undo; redo")),
    (tr("Type, or F2"), tr("Name it; Enter goes back to the board")),
    ("Ctrl+S", tr("Save")),
    (trc("key", "Ctrl+Enter"), tr("Save and play")),
    (trc("key", "Escape"), tr("Home")),
    *texts.COMMON_KEYS,
)


class EditorScreen(Screen):
    """Changes one of the player's own formations; any other is only the start of a new one."""

    def __init__(self, desktop: Desktop, start: cc.Formation | None, *, naming: bool) -> None:
        super().__init__()
        self._desktop, self._own = desktop, desktop.store.formations
        self._settings = Settings(desktop)
        self._saved = self._own.all().get(start.id) if start else None
        self.sketch = Sketch(self._saved or start)
        self.canvas = Canvas(self.sketch)
        copy = tr("My {formation}", formation=start.title) if start else ""
        # It is the player's own text from here on.
        name = self._saved.name if self._saved else desktop.language.word(copy)
        self.name = Field(name, selected=naming or not self._saved)
        self.focus = _NAME if naming else None
        self._renaming = naming
        self._kept = self._work
        self._message: tuple[str, theme.Colour] = ("", theme.TEXT)

    @property
    def unsaved(self) -> str:
        """What leaving would lose."""
        changed = self.sketch.cells and self._work != self._kept
        return tr("Your changes to this formation are not saved.") if changed else ""

    def draw(self, painter: Painter) -> None:
        """Lay the screen out for the window's size, in the order that Tab takes."""
        px = painter.px
        area = painter.area.inflate(-px(28), -px(24))
        area.inflate_ip(min(0, area.height + px(230) - area.width), 0)
        head, panel = take_top(area, px(34), px(10)), take_right(area, px(290), px(10))
        painter.box(panel, theme.CARD)
        self._draw_panel(painter, panel.inflate(-px(22), -px(20)))
        board = take_top(area, min(area.width, area.height - px(44)), px(8))
        self.canvas.draw(painter, board, active=self.focus is None)
        painter.paragraph(_LEGEND, area.inflate(-px(12), 0), 11.5, theme.MUTED)
        self.buttons(painter, take_left(head, px(70), px(14)), [Button(tr("Home"), self._leave)])
        self.buttons(painter, take_right(head, px(70)), [Button(tr("Keys"), self._show_keys)])
        title = (
            tr("Edit {formation}", formation=self._saved.title)
            if self._saved
            else tr("Draw a formation")
        )
        painter.text(title, head, 22, bold=True)

    def handle(self, event: pygame.event.Event) -> None:
        """The name takes its keys before any control, for it may have spaces."""
        before = self._work
        if event.type == pygame.WINDOWFOCUSGAINED:
            self._let_go_if_changed()
        in_name = event.type == pygame.KEYDOWN and self.focus == _NAME
        if in_name and self.name.take(event):
            self.stale = True
        elif in_name and self._renaming and event.key in ENTER_KEYS and not shortcut(event):
            self.stale = True
            if self._save():
                self._leave()
        else:
            super().handle(event)
        if self._work != before:
            self._message = "", theme.TEXT

    def on_key(self, event: pygame.event.Event) -> None:
        """Draw, name, save or leave."""
        sketch = self.sketch
        shortcuts: dict[int, Callable[[], object]] = {
            pygame.K_z: sketch.redo if event.mod & pygame.KMOD_SHIFT else sketch.undo,
            pygame.K_y: sketch.redo,
            pygame.K_s: self._save,
            pygame.K_RETURN: self._play,
            pygame.K_KP_ENTER: self._play,
        }
        plain = {
            pygame.K_ESCAPE: self._leave,
            pygame.K_F1: self._show_keys,
            pygame.K_F2: self._go_to_name,
        }
        if act := shortcuts.get(shortcut(event)) or plain.get(event.key):
            act()
        elif not self.canvas.take(event) and self.name.take(event):
            self.focus = _NAME

    def on_pointer(self, event: pygame.event.Event) -> None:
        """Draw."""
        self.stale |= self.canvas.on_pointer(event)

    @property
    def _work(self) -> object:
        return self.name.text.strip(), self.sketch.cells

    def _draw_panel(self, painter: Painter, area: pygame.Rect) -> None:
        px, sketch = painter.px, self.sketch
        self._draw_name(painter, area)
        tools = [
            Button(tr("Undo"), sketch.undo, bool(sketch.past)),
            Button(tr("Redo"), sketch.redo, bool(sketch.future)),
            Button(tr("Centre"), sketch.centre, bool(sketch.cells)),
            Button(tr("Clear"), sketch.clear, bool(sketch.cells)),
        ]
        self.buttons(painter, take_top(area, px(28), px(10)), tools)
        play, keep = take_bottom(area, px(38), px(6)), take_bottom(area, px(30), px(4))
        self._draw_verdict(painter, area)
        message, ink = self._message
        painter.paragraph(message, area.inflate(0, -px(16)), 12, ink)
        copy = [Button(tr("Save as new"), lambda: self._save(as_new=True))] if self._saved else []
        self.buttons(painter, keep, [Button(tr("Save"), self._save), *copy])
        self.buttons(painter, play, [Button(tr("Save and play"), self._play, primary=True)])

    def _draw_name(self, painter: Painter, area: pygame.Rect) -> None:
        px, saved, name = painter.px, self._saved, self.name.text.strip()
        rect, flag = take_top(area, px(32), px(2)), take_top(area, px(18), px(4))
        self.controls[_NAME] = Control(rect, self._toggle_name, tab_stop=True)
        self.name.draw(painter, rect, tr("Name your formation"), active=self.focus == _NAME)
        is_new = not saved or name.casefold() != saved.name.casefold()
        if is_new and self._own.is_taken(name, besides=saved.id if saved else None):
            painter.text(tr("Your gallery already has this name."), flag, 11.5, theme.DANGER)

    def _draw_verdict(self, painter: Painter, area: pygame.Rect) -> None:
        px, count = painter.px, len(self.sketch.cells)
        heading, room = take_top(area, px(24), px(4)), take_top(area, px(234))
        try:
            drawn = cc.Formation("drawing", "Drawing", self.sketch.grid)
        except cc.FormationError as error:
            ink = theme.DANGER if count else theme.MUTED
            painter.text(
                trn("{count} square", "{count} squares", count), heading, 15, ink, bold=True
            )
            advice = tr("Click or drag on the board to draw, or use the arrows and Space.")
            painter.paragraph(cc.as_sentence(error) if count else advice, room, 12, ink)
            return
        painter.text(texts.size(drawn), heading, 15, bold=True)
        self._settings.draw_match(painter, room, self, drawn)

    def _toggle_name(self) -> None:
        """Enter goes back to the board. A click does not, since it first clears the focus."""
        self.focus = None if self.focus == _NAME else _NAME

    def _go_to_name(self) -> None:
        self.focus, self.name.selected = _NAME, True

    def _save(self, *, as_new: bool = False) -> bool:
        """Keep the drawing and choose it for the next match; or say what is in the way."""
        is_there = self._saved and self._saved.id in self._own.all()
        replacing = self._saved if is_there and not as_new else None
        try:
            # Unchanged, it would pass for a repeated save, and no copy would be made.
            if as_new and self._own.is_taken(self.name.text):
                raise cc.NameTakenError(tr("give the new formation a name of its own"))
            self._saved = self._own.save(self.name.text, self.sketch.grid, replacing=replacing)
        except cc.StaleError:
            self._let_go_if_changed()
            return False
        except cc.CreatorError as error:
            self._message = cc.as_sentence(error), theme.DANGER
            if isinstance(error, cc.NameTakenError) or not self.name.text.strip():
                self._go_to_name()
            return False
        is_public = self._saved.id in self._desktop.registry.formations
        news = tr("Saved in your gallery.")
        if is_public:
            news = tr("Saved in formations/, for everyone who plays here.")
        self._kept, self._message = self._work, (news, theme.GOOD)
        self._settings.choose("formation", self._saved.id)
        return True

    def _let_go_if_changed(self) -> None:
        """What was changed elsewhere stays so, and the drawing here becomes a new one."""
        if self._saved and (kept := self._own.all().get(self._saved.id)) != self._saved:
            news = tr("{formation} was deleted elsewhere.", formation=self._saved.title)
            if kept:
                news = tr("{formation} was changed elsewhere.", formation=self._saved.title)
            self._message = cc.joined([news, tr("This drawing is not saved.")]), theme.DANGER
            self._saved, self._kept, self.stale = None, None, True

    def _play(self) -> None:
        if self._save():
            self._desktop.play(self._desktop.store.start(self._settings.choices))

    def _leave(self) -> None:
        # With a remark, the first screen shows the drawing in place of the journey's step.
        remark = tr("Saved in your gallery.") if self._saved else ""
        self._desktop.leave(lambda: self._desktop.show_setup(remark))

    def _show_keys(self) -> None:
        self._desktop.say(tr("Keys"), _KEYS)
