"""Agents as a player meets them: each with its options set, in one ladder."""

from collections.abc import Iterable

import attrs

from creator_core._match.player import Player
from creator_core._message import joined
from creator_core._plugins.options import Options, name_with
from creator_core._plugins.specs import AgentSpec
from creator_core._table.agent import Agent


@attrs.frozen
class Opponent:
    """An agent with its options set."""

    spec: AgentSpec
    options: Options = attrs.field(hash=False)
    """Only those that differ from their defaults."""
    name: str
    description: str
    rating: int | None
    searches: bool

    @classmethod
    def of(cls, spec: AgentSpec, options: Options) -> "Opponent":
        """For options that have been checked. A preset with the same ones gives the details."""
        for preset in spec.presets:
            if spec.checked(preset.options, trusted=True) == options:
                description = preset.description or spec.description
                return cls(spec, options, preset.name, description, preset.rating, preset.searches)
        if not options:
            return cls(spec, options, spec.name, spec.description, spec.rating, spec.searches)
        settings = ", ".join(f"{name} {value}" for name, value in options.items())
        name = joined([spec.name, f"({settings})"])
        return cls(spec, options, name, spec.description, None, spec.searches)

    @property
    def id(self) -> str:
        """The text that names it, such as `advanced:level=3`."""
        return name_with(self.spec.id, self.options)

    @property
    def player(self) -> Player:
        """It, to seat at a table."""
        return Player(self.spec.id, self.name, options=self.options)

    def create(self) -> Agent:
        """A new agent."""
        defaults = {option.name: option.default for option in self.spec.options}
        return self.spec.create(**{**defaults, **self.options})


def ladder_of(specs: Iterable[AgentSpec]) -> list[Opponent]:
    """Each preset, or the agent itself if it has none: by rating, and then those without one."""
    rungs = [
        Opponent.of(spec, spec.checked(options, trusted=True))
        for spec in specs
        for options in [preset.options for preset in spec.presets] or [{}]
    ]
    return sorted(rungs, key=lambda rung: (rung.rating is None, rung.rating or 0))
