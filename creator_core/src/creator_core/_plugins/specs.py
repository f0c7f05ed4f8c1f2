"""How plugins describe what they offer. Descriptions are cheap: the work waits for a call."""

import copy
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import attrs
from attrs.validators import deep_iterable, instance_of, is_callable, optional

from creator_core._errors import UnknownIdError, describe_exception
from creator_core._plugins.options import Option, Options, Preset
from creator_core._table.agent import Agent, Memory
from creator_core._table.analysis import Analyst

_text = instance_of(str)


@attrs.frozen
class AgentSpec:
    """A computer player."""

    id: str = attrs.field(validator=_text)
    name: str = attrs.field(validator=_text)
    create: Callable[..., Agent] = attrs.field(validator=is_callable())
    """Called with each of `options` as a keyword argument."""
    description: str = attrs.field(default="", validator=_text, kw_only=True)
    hidden: bool = attrs.field(default=False, kw_only=True)
    """Keep it out of players' menus, as for a baseline."""
    level: int = attrs.field(default=100, validator=instance_of(int), kw_only=True)
    """Menus list agents by rising level. The built-ins have 10, 20 and 30."""
    searches: bool = attrs.field(default=False, kw_only=True)
    """Whether it looks at the opponent's replies. Games between such players end less often."""
    describe_memory: Callable[[Memory], str] | None = attrs.field(
        default=None, validator=optional(is_callable()), kw_only=True
    )
    """Says in a sentence what a memory, which may be empty, holds. It runs in the host."""
    options: Sequence[Option] = attrs.field(
        default=(),
        converter=tuple[Option, ...],
        validator=deep_iterable(instance_of(Option)),
        kw_only=True,
    )
    presets: Sequence[Preset] = attrs.field(
        default=(),
        converter=tuple[Preset, ...],
        validator=deep_iterable(instance_of(Preset)),
        kw_only=True,
    )
    """The settings that menus offer in place of the plain agent."""
    rating: int | None = attrs.field(
        default=None, validator=optional(instance_of(int)), kw_only=True
    )
    """Its measured place on the ladder, on which Basic has 1000."""

    def __attrs_post_init__(self) -> None:
        for preset in self.presets:
            self.checked(preset.options)

    def checked(self, given: Options, *, trusted: bool = False) -> Options:
        """Those of `given` that differ from their defaults, typed; or `UnknownIdError`.

        Only the `trusted` command line may set an option that is not bounded.
        """
        declared = {option.name: option for option in self.options}
        for name in given:
            if name not in declared:
                known = f"It has {', '.join(declared)}" if declared else "It has none"
                raise UnknownIdError(f"{self.name} has no option {name!r:.40}. {known}.")
            if not (trusted or declared[name].is_bounded):
                raise UnknownIdError(f"{self.name}'s {name} can only be set on the command line.")
        values = {
            name: option.read(given[name]) for name, option in declared.items() if name in given
        }
        return {name: value for name, value in values.items() if value != declared[name].default}

    def recall(self, memory: Memory) -> str:
        """What `describe_memory` says, or nothing without one. It never raises."""
        try:
            return str(self.describe_memory(copy.deepcopy(memory))) if self.describe_memory else ""
        except Exception as error:  # noqa: BLE001 - the player must still reach the reset
            return f"{self.name} cannot say what it remembers ({describe_exception(error)})."


@attrs.frozen
class AnalystSpec:
    """A source of hints, winning chances and reviews."""

    id: str = attrs.field(validator=_text)
    name: str = attrs.field(validator=_text)
    create: Callable[[], Analyst] = attrs.field(validator=is_callable())
    description: str = attrs.field(default="", validator=_text, kw_only=True)


@attrs.frozen
class GameSpec:
    """A game for the host."""

    id: str = attrs.field(validator=_text)
    name: str = attrs.field(validator=_text)
    create: Callable[..., Any] = attrs.field(validator=is_callable())
    """Makes the `Game`, from the arguments of its constructor; usually its class."""
    folder: Path | None = attrs.field(
        default=None, converter=attrs.converters.optional(Path), kw_only=True
    )
    """Holds the `templates/` and `static/` of its web pages. Without one, they are plain."""

    @property
    def fault(self) -> str:
        """What is wrong with a class. A game that a function makes is checked once it is made."""
        if self.folder and not os.path.isdir(self.folder):  # noqa: PTH112 - this one never raises
            return f"its folder {self.folder} is not there"
        try:
            return str(getattr(self.create, "declaration_fault", str)())
        except Exception as error:  # noqa: BLE001 - a broken plugin fails alone and by name
            return f"its declarations cannot be read: {describe_exception(error)}"


@attrs.frozen
class StoreSpec:
    """A place where the player at this computer is kept."""

    id: str = attrs.field(validator=_text)
    open: Callable[[], Any] = attrs.field(validator=is_callable())
    """Gives a `LastingStore`, which it makes if need be; or raises `CreatorError`."""
    exists: Callable[[], bool] = attrs.field(
        default=lambda: True, validator=is_callable(), kw_only=True
    )
    """Whether it may have been made yet. It must be quick: it saves opening one just to look."""
