"""Who plays a side."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import attrs

from creator_core._json_fields import optional, plain_values, required
from creator_core._text import inert

HUMAN = "human"


@attrs.frozen
class Player:
    """A person (the default), or the agent with the id `agent`."""

    agent: str = attrs.field(default=HUMAN, converter=inert)
    name: str = attrs.field(default="", converter=inert)
    options: Mapping[str, str | float] = attrs.field(factory=dict, kw_only=True, hash=False)
    """What the agent was set to, such as its level."""

    @property
    def is_human(self) -> bool:
        """Whether a person plays."""
        return self.agent == HUMAN

    def to_json(self) -> dict[str, Any]:
        """The player as records and snapshots hold it."""
        options = {"options": dict(self.options)} if self.options else {}
        # A computer's name may be a message, of which only the English is kept.
        return {"agent": self.agent, "name": str.__str__(self.name), **options}

    @classmethod
    def from_json(cls, data: object) -> Player:
        """Read what `to_json` wrote."""
        agent, name = required(data, "agent", str), optional(data, "name", str) or ""
        return cls(agent, name, options=plain_values(data, "options"))
