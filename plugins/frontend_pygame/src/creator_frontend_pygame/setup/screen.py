"""Choosing a formation, the rules and the players."""

import functools
from collections.abc import Callable, Sequence

import pygame

import creator_core as cc
from creator_frontend_pygame import saves, texts
from creator_frontend_pygame.choices import Choices
from creator_frontend_pygame.desktop import Desktop
from creator_frontend_pygame.setup.gallery import Gallery, draw_formation
from creator_frontend_pygame.ui import sprites, theme
from creator_frontend_pygame.ui.dialog import Dialog
from creator_frontend_pygame.ui.painter import Painter, take_bottom, take_left, take_top
from creator_frontend_pygame.ui.screen import ARROWS, ENTER_KEYS, Button, Screen

_LONGEST_QUERY = 40
_KEYS = (
    ("Type", "Search the formations; Escape clears the search"),
    ("Arrows", "Choose a formation, or change the setting that Tab has reached"),
    ("Enter", "Play"),
    *texts.COMMON_KEYS,
)


def _next(ids: Sequence[str], current: str, step: int) -> str:
    return ids[((ids.index(current) if current in ids else 0) + step) % len(ids)]


class SetupScreen(Screen):
    """The options on the left, the gallery on the right."""

    def __init__(self, desktop: Desktop, choices: Choices) -> None:
        super().__init__()
        self._desktop, self._registry, self.choices = desktop, desktop.registry, choices
        self.gallery = Gallery(desktop.registry, choices)
        self._last_match = saves.latest_path()
        self._caption = (
            saves.caption(self._last_match, desktop.registry) if self._last_match else ""
        )

    def draw(self, painter: Painter) -> None:
        """Lay the screen out for the window's size."""
        px = painter.px
        area = painter.area.inflate(-px(28), -px(24))
        area.inflate_ip(min(0, px(1200) - area.width), 0)
        head = take_top(area, px(34), px(10))
        title = take_left(head, px(270), px(14))
        for team in cc.Team:
            painter.stamp(sprites.pawn(team, px(28), placed=True), take_left(title, px(27)).center)
        painter.text("CREATOR", title.move(px(8), 0), 22, bold=True)
        search = take_left(head, head.width - px(150), px(8))
        painter.box(search, theme.CARD)
        query = self.gallery.query
        text, ink = (
            (f"{query}|", theme.TEXT) if query else ("Type to search the formations", theme.MUTED)
        )
        painter.text(text, search.inflate(-px(22), 0), 13, ink)
        options = take_left(area, px(270), px(14))
        painter.box(options, theme.CARD)
        self._draw_options(painter, options.inflate(-px(24), -px(24)))
        self.buttons(
            painter, head, [Button("Rules", self._show_rules), Button("Keys", self._show_keys)]
        )
        self.gallery.draw(painter, area, self)

    def on_key(self, event: pygame.event.Event) -> None:
        """Walk the gallery, search it, or start."""
        gallery, typed = self.gallery, getattr(event, "unicode", "")
        pages = {pygame.K_PAGEUP: -gallery.rows_in_sight, pygame.K_PAGEDOWN: gallery.rows_in_sight}
        if event.key in ARROWS:
            gallery.walk(*ARROWS[event.key])
        elif event.key in pages:
            gallery.walk(pages[event.key], 0)
        elif event.key in ENTER_KEYS:
            self._play()
        elif event.key == pygame.K_F1 or typed == "?":
            self._show_keys()
        elif event.key in (pygame.K_BACKSPACE, pygame.K_ESCAPE):
            gallery.search(gallery.query[:-1] if event.key == pygame.K_BACKSPACE else "")
        elif typed and typed.isprintable():
            self.focus = None
            gallery.search((gallery.query + typed)[:_LONGEST_QUERY])

    def on_wheel(self, down: int) -> None:
        """Scroll the gallery."""
        self.gallery.scroll(down)

    def _draw_options(self, painter: Painter, area: pygame.Rect) -> None:
        px, formation = painter.px, self.choices.formation
        foot = take_bottom(area, px(40), px(8))
        if self._caption:
            painter.text(self._caption, take_bottom(area, px(16), px(6)), 10.5, theme.MUTED)
        top = take_top(area, px(58), px(8))
        draw_formation(
            painter, formation, take_left(top, px(58), px(12)), theme.TEAM_TEXT[cc.Team.BLUE]
        )
        painter.text(formation.name, take_top(top, px(32)), 19, bold=True)
        size = f"{formation.cell_count} to hold, {len(formation.shared)} shared"
        painter.text(size, take_top(top, px(18)), 12, theme.MUTED)
        variant = self.choices.variant
        self._setting(painter, area, "Variant", variant.name, variant.summary, self._change_variant)
        learners = [self._draw_player(painter, area, team) for team in cc.Team]
        self._draw_outlook(painter, area)
        if learner := next(filter(None, learners), None):
            forget = Button(
                f"Reset what {learner.name} has learnt", functools.partial(self._forget, learner)
            )
            self.buttons(painter, take_bottom(area, px(24)), [forget])
        buttons = [Button("Play", self._play, primary=True)]
        if self._last_match:
            buttons.append(
                Button(
                    "Continue",
                    functools.partial(self._desktop.open_record, self._last_match, in_place=True),
                )
            )
        self.buttons(painter, foot, buttons)

    def _setting(
        self,
        painter: Painter,
        area: pygame.Rect,
        name: str,
        value: str,
        note: str,
        adjust: Callable[[int], None],
    ) -> None:
        row = take_top(area, painter.px(28), painter.px(3))
        painter.text(name, take_left(row, painter.px(56)), 12, theme.MUTED, bold=True)
        self.chooser(painter, name, row, value, adjust)
        room = pygame.Rect(area.topleft, (area.width, 3 * painter.line_height(11)))
        take_top(area, painter.paragraph(note, room, 11, theme.MUTED), painter.px(9))

    def _draw_player(
        self, painter: Painter, area: pygame.Rect, team: cc.Team
    ) -> cc.AgentSpec | None:
        """Gives the side's agent, if it remembers the player."""
        spec = self._registry.agents.get(self.choices.players[team])
        memory = (
            self._desktop.store.get_memory(cc.LocalStore.PLAYER, spec.id).memory if spec else {}
        )
        note = ((memory and spec.recall(memory)) or spec.description) if spec else ""
        change = functools.partial(self._change_player, team)
        self._setting(painter, area, team.title(), spec.name if spec else "A person", note, change)
        return spec if memory else None

    def _draw_outlook(self, painter: Painter, area: pygame.Rect) -> None:
        px, outlook = painter.px, self.choices.outlook(self._registry, self.choices.formation)
        colour = theme.VERDICT.get(outlook.verdict, theme.MUTED)
        painter.text(outlook.verdict.capitalize(), take_top(area, px(20)), 14, colour, bold=True)
        take_top(area, painter.paragraph(outlook.description, area, 11.5), px(6))
        if outlook.suggestion:
            better = self._registry.variants[outlook.suggestion]
            switch = Button(f"Use the {better.name} rules", functools.partial(self._use, better))
            self.buttons(painter, take_top(area, px(28), px(6)), [switch])

    def _use(self, variant: cc.Variant) -> None:
        self.choices.variant = variant

    def _change_variant(self, step: int) -> None:
        variants = self._registry.variants
        self._use(variants[_next(list(variants), self.choices.variant.id, step)])

    def _change_player(self, team: cc.Team, step: int) -> None:
        ids = [cc.HUMAN, *(spec.id for spec in self._registry.opponents())]
        self.choices.players[team] = _next(ids, self.choices.players[team], step)

    def _forget(self, spec: cc.AgentSpec) -> None:
        reset = Button(
            "Reset", functools.partial(self._desktop.host.forget, cc.LocalStore.PLAYER, spec.id)
        )
        text = f"{spec.name} will forget all its matches against you."
        self._desktop.open_dialog(
            Dialog("Start afresh?", [text], self._desktop.close_dialog, reset)
        )

    def _play(self) -> None:
        self._desktop.play(self.choices.table(self._registry, self._desktop.dice))

    def _show_rules(self) -> None:
        self._desktop.open_dialog(
            Dialog("Rules", texts.rules(self.choices.variant), self._desktop.close_dialog)
        )

    def _show_keys(self) -> None:
        dropping = "Drop a saved match on the window to open it."
        self._desktop.open_dialog(Dialog("Keys", [*_KEYS, dropping], self._desktop.close_dialog))
