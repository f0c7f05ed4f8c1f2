"""The settings that an agent declares."""

import functools
from collections.abc import Callable

import pygame

import creator_core as cc
from creator_frontend_pygame.ui import theme
from creator_frontend_pygame.ui.dialog import Modal
from creator_frontend_pygame.ui.painter import Painter, take_right, take_top
from creator_frontend_pygame.ui.screen import ENTER_KEYS

Value = str | int | float

_MOST_STEPS = 20
_ROW_UNITS = 54


def _values(option: cc.Option, current: Value) -> list[Value]:
    """Its choices, or even steps through its range."""
    if option.choices:
        return list(option.choices)
    span = option.maximum - option.minimum
    steps = (option.minimum + span * step / _MOST_STEPS for step in range(_MOST_STEPS + 1))
    whole = isinstance(option.default, int)
    rounded = (round(step) if whole else float(f"{step:.4g}") for step in steps)
    allowed = (value for value in rounded if option.minimum <= value <= option.maximum)
    return sorted({*allowed, option.default, current})


def _changed(registry: cc.Registry, agent: cc.Opponent, name: str, value: Value) -> cc.Opponent:
    settings = ",".join(f"{key}={each}" for key, each in {**agent.options, name: value}.items())
    return registry.opponent(f"{agent.spec.id}:{settings}")


def has_more_than_the_ladder(registry: cc.Registry, agent: cc.Opponent) -> bool:
    """Whether its options can be set to anything that the ladder does not offer."""
    offered = {rung.id for rung in registry.ladder()}
    return any(
        _changed(registry, agent, option.name, value).id not in offered
        for option in agent.spec.options
        if option.is_bounded
        for value in _values(option, option.default)
    )


class OptionsDialog(Modal):
    """A chooser for each option that a menu may set. A change holds at once."""

    def __init__(
        self,
        registry: cc.Registry,
        agent: cc.Opponent,
        choose: Callable[[str], None],
        close: Callable[[], None],
    ) -> None:
        super().__init__(agent.spec.name, close)
        self._registry, self._agent, self._choose = registry, agent, choose
        self._options = [option for option in agent.spec.options if option.is_bounded]
        self.focus = f"option {self._options[0].name}"

    def draw(self, painter: Painter) -> None:
        """Each option, with what it is for."""
        px, count = painter.px, len(self._options)
        area = self.frame(painter, px(420), px(_ROW_UNITS) * count, None)
        height = area.height // count
        for option in self._options:
            room = take_top(area, height)
            row, value = take_top(room, min(px(28), height), px(3)), self._value(option)
            adjust = functools.partial(self._adjust, option)
            self.chooser(
                painter, f"option {option.name}", take_right(row, px(200)), str(value), adjust
            )
            painter.text(option.name.replace("_", " ").capitalize(), row, 13, bold=True)
            painter.paragraph(option.description, room, 11, theme.MUTED)

    def on_key(self, event: pygame.event.Event) -> None:
        """Close."""
        super().on_key(event)
        if event.key in ENTER_KEYS:
            self.close()

    def _value(self, option: cc.Option) -> Value:
        return self._agent.options.get(option.name, option.default)

    def _adjust(self, option: cc.Option, step: int) -> None:
        values = _values(option, self._value(option))
        value = values[(values.index(self._value(option)) + step) % len(values)]
        self._agent = _changed(self._registry, self._agent, option.name, value)
        self._choose(self._agent.id)
