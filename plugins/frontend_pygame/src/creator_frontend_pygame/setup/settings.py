"""The rules and the players of the next match."""

import functools
from collections.abc import Callable, Mapping
from typing import NamedTuple

import attrs
import pygame

import creator_core as cc
from creator_core import tr
from creator_core.frontend import CLOCKS, JourneyStep, Tile
from creator_frontend_pygame.desktop import Desktop
from creator_frontend_pygame.setup.journey import draw_on_a_board
from creator_frontend_pygame.setup.options import OptionsDialog, has_more_than_the_ladder
from creator_frontend_pygame.ui import theme
from creator_frontend_pygame.ui.dialog import Modal
from creator_frontend_pygame.ui.menu import Item, Menu
from creator_frontend_pygame.ui.painter import Painter, take_bottom, take_left, take_top
from creator_frontend_pygame.ui.screen import Button, Screen

_LABELS = {
    "variant": tr("Rules"),
    "opponent": tr("Opponent"),
    "side": tr("Side"),
    "player": tr("Player"),
    "clock": tr("Clock"),
}


class _Offer(NamedTuple):
    name: str
    detail: str = ""
    rating: str = ""


_SIDES = {
    str(cc.Team.BLUE): _Offer(tr("Blue"), tr("Blue moves first.")),
    str(cc.Team.RED): _Offer(tr("Red")),
    "random": _Offer(tr("Random")),
}
# A clock here stands still while its match is shut, so days a move would mean nothing.
_CLOCKS = {"": _Offer(tr("No clock"))} | {
    each.id: _Offer(each.name) for each in CLOCKS if not each.days
}
_PEOPLE = {
    "opponent": _Offer(tr("A friend at this screen"), tr("Take turns on this device.")),
    "player": _Offer(tr("You"), tr("Or let a computer play your side, and watch.")),
}


def _offer(agent: cc.Opponent) -> _Offer:
    rating = "" if agent.rating is None else tr("rated {rating}", rating=agent.rating)
    return _Offer(agent.name, agent.description, rating)


def _terms(rules: cc.Rules) -> str:
    return cc.joined([rules.variant.name, rules.length], " · ")


class _More(Modal):
    """The choices that few need."""

    def __init__(
        self, draw: Callable[[Painter, pygame.Rect, Screen], None], close: Callable[[], None]
    ) -> None:
        super().__init__(tr("More"), close)
        self._draw = draw

    def draw(self, painter: Painter) -> None:
        self._draw(painter, self.frame(painter, painter.px(420), painter.px(200), None), self)


class Settings:
    """Holds the choices, which the player's store keeps."""

    def __init__(self, desktop: Desktop, step: JourneyStep | None = None) -> None:
        self._desktop, self._registry, self._store = desktop, desktop.registry, desktop.store
        self.choices = self._remembered()
        self.step = step
        """The journey's, which stands in for the choices until one is made."""

    @property
    def formation_id(self) -> str:
        """That of the chosen formation."""
        return self.step.formation.id if self.step else self.choices.formation

    @property
    def formation(self) -> cc.Formation:
        """The chosen one; or the store's stand-in, if that has been deleted."""
        gallery = self._store.formations.registry().formations
        if self.choices.formation not in gallery:
            self.choices = self._remembered()
        return self.step.formation if self.step else gallery[self.choices.formation]

    @property
    def tile(self) -> Tile:
        """The chosen formation, as it would be played."""
        formation = self.formation
        return self._store.tiles(self.choices, [formation])[0]

    def choose(self, field: str, value: str) -> None:
        """Change one of the choices, and keep it."""
        self.choices, self.step = attrs.evolve(self.choices, **{field: value}), None
        self._store.remember(self.choices)

    def draw(self, painter: Painter, area: pygame.Rect, screen: Screen) -> None:
        """The formation, and under it the opponent and the side. The rest is under More."""
        px, tile = painter.px, self.tile
        top = take_top(area, px(122), px(14))
        draw_on_a_board(painter, take_left(top, px(122), px(12)), tile.formation)
        name = pygame.Rect(top.topleft, (top.width, 2 * painter.line_height(17)))
        take_top(top, painter.paragraph(tile.formation.credit, name, 17, bold=True), px(2))
        ink = theme.AMBER if tile.rules.outlook.verdict == "rarely ends" else theme.MUTED
        take_top(top, painter.paragraph(_terms(tile.rules), top, 12, ink), px(5))
        if tile.beaten:
            beaten = tr("You have beaten {opponent} on it unaided.", opponent=tile.beaten.name)
            painter.paragraph(beaten, top, 11.5, theme.GOLD)
        is_watching = self.choices.player != cc.HUMAN
        foot = take_bottom(area, px(61 + 33 * is_watching), px(4))
        self._draw_row(painter, area, screen, "opponent")
        if self.choices.is_between_people:
            self._draw_row(painter, area, screen, "clock")
        self._draw_agents(painter, area, screen)
        for field in ["side", "player"] if is_watching else ["side"]:
            self._draw_row(painter, foot, screen, field)
        screen.buttons(painter, foot, [Button(tr("More"), self._show_more)])

    def draw_match(
        self, painter: Painter, area: pygame.Rect, screen: Screen, drawing: cc.Formation
    ) -> None:
        """The opponent and the rules, and how a match on a drawing would go with them."""
        rules = self._store.tiles(self.choices, [drawing])[0].rules
        painter.text(_terms(rules), take_top(area, painter.px(16), painter.px(8)), 12, theme.MUTED)
        for field in "opponent", "variant":
            self._draw_row(painter, area, screen, field)
        self._draw_rules(painter, area, screen, rules)

    def _show_more(self) -> None:
        self._desktop.open_dialog(_More(self._draw_more, self._desktop.close_dialog))

    def _draw_more(self, painter: Painter, area: pygame.Rect, screen: Screen) -> None:
        self._draw_row(painter, area, screen, "variant")
        room = take_top(area, painter.px(116), painter.px(10))
        self._draw_rules(painter, room, screen, self.tile.rules)
        self._draw_row(painter, area, screen, "player")

    def _remembered(self) -> cc.Choices:
        """The browser may have chosen a friend by link, who here is one at this screen."""
        choices = self._store.choices()
        return attrs.evolve(choices, opponent=choices.players[1])

    def _draw_row(self, painter: Painter, area: pygame.Rect, screen: Screen, field: str) -> None:
        px, chosen = painter.px, self._chosen(field)
        row = take_top(area, px(28), px(5))
        wide = max(px(70), *(painter.width(each, 11, True) for each in _LABELS.values()))
        painter.text(_LABELS[field], take_left(row, wide, px(3)), 12, theme.MUTED, bold=True)
        value: str = cc.joined([chosen.name, chosen.rating], " · ")
        if field == "variant" and self.choices.variant in self._registry.variants:
            value = self._registry.variants[self.choices.variant].name
        step, show_all = (functools.partial(act, field) for act in (self._step, self._show_all))
        screen.chooser(painter, field, row, value, step, show_all)

    def _draw_rules(
        self, painter: Painter, room: pygame.Rect, screen: Screen, rules: cc.Rules
    ) -> None:
        """The rules in force and why, and the other rules that are one press away."""
        px, outlook = painter.px, rules.outlook
        menu = {offer.id: offer for offer in cc.rules_menu(self._registry)}
        other = outlook.suggestion or cc.Variant.id
        other = cc.RECOMMENDED if other == self.choices.variant else other
        if other in menu:
            use = functools.partial(self.choose, "variant", other)
            label = (
                menu[other].name
                if other == cc.Variant.id
                else tr("Use the {rules} rules", rules=menu[other].name)
            )
            screen.buttons(
                painter, take_bottom(room, px(26), px(2)), [Button(label, use, name="other rules")]
            )
        if outlook.verdict == "rarely ends":
            painter.text(
                tr("This match rarely ends."), take_top(room, px(17)), 12, theme.AMBER, bold=True
            )
        label = menu[rules.variant.id].name if rules.variant.id == cc.Variant.id else ""
        why = rules.reason or label or rules.variant.summary
        take_top(room, painter.paragraph(why, room, 11.5), px(3))
        painter.paragraph(outlook.description, room, 11, theme.MUTED)

    def _draw_agents(self, painter: Painter, area: pygame.Rect, screen: Screen) -> None:
        """What the opponent is like, and the buttons for either computer's options and memory."""
        px, note, buttons = painter.px, self._chosen("opponent").detail, []
        for field in "opponent", "player":
            if (agent := self._agent(field)) is None:
                continue
            spec = agent.spec
            if has_more_than_the_ladder(self._registry, agent):
                show = functools.partial(self._show_options, field, agent)
                label = tr("Options") if field == "opponent" else tr("Player's options")
                buttons.append(Button(label, show))
            memory = self._store.host.store.get_memory(self._store.player, spec.id).memory
            if memory and self.choices.players.count(cc.HUMAN):
                note = spec.recall(memory) or note
                buttons.append(
                    Button(tr("Reset its memory"), functools.partial(self._forget, spec))
                )
        room = pygame.Rect(area.topleft, (area.width, area.height - px(30) * bool(buttons)))
        take_top(area, painter.paragraph(note, room, 11.5), px(5))
        if buttons:
            screen.buttons(painter, take_top(area, px(24)), buttons)

    def _agent(self, field: str) -> cc.Opponent | None:
        name = self.choices.players[field == "opponent"]
        return None if name == cc.HUMAN else self._registry.opponent(name)

    def _offers(self, field: str) -> Mapping[str, _Offer]:
        if field in ("side", "clock"):
            return _SIDES if field == "side" else _CLOCKS
        if field == "variant":
            return {
                each.id: _Offer(each.name, each.summary) for each in cc.rules_menu(self._registry)
            }
        rungs = *self._registry.levels(), *self._registry.ladder()
        ladder = {rung.id: _offer(rung) for rung in rungs}
        person = {cc.HUMAN: _PEOPLE[field]}
        return ladder | person if field == "opponent" else person | ladder

    def _chosen(self, field: str) -> _Offer:
        if field not in _PEOPLE:
            return self._offers(field).get(value := getattr(self.choices, field), _Offer(value))
        agent = self._agent(field)
        return _offer(agent) if agent else _PEOPLE[field]

    def _place(self, field: str) -> int:
        """Where the choice is among the offers. An agent with other options stands by its kin."""
        ids, chosen = list(self._offers(field)), getattr(self.choices, field)
        kin = (at for at, id in enumerate(ids) if id.partition(":")[0] == chosen.partition(":")[0])
        return ids.index(chosen) if chosen in ids else next(kin, 0)

    def _step(self, field: str, step: int) -> None:
        ids = list(self._offers(field))
        self.choose(field, ids[(self._place(field) + step) % len(ids)])

    def _show_all(self, field: str) -> None:
        items = [
            Item(offer.name, functools.partial(self.choose, field, id), offer.detail, offer.rating)
            for id, offer in self._offers(field).items()
        ]
        desktop, beneath = self._desktop, self._desktop.dialog

        def close() -> None:
            desktop.close_dialog()
            if beneath:
                desktop.open_dialog(beneath)

        desktop.open_dialog(Menu(_LABELS[field], items, close, self._place(field)))

    def _show_options(self, field: str, agent: cc.Opponent) -> None:
        choose, close = functools.partial(self.choose, field), self._desktop.close_dialog
        self._desktop.open_dialog(OptionsDialog(self._registry, agent, choose, close))

    def _forget(self, spec: cc.AgentSpec) -> None:
        forget = functools.partial(self._store.host.forget, self._store.player, spec.id)
        text = tr("{name} will forget all its matches against you.", name=spec.name)
        self._desktop.say(tr("Start afresh?"), [text], Button(tr("Reset"), forget))
