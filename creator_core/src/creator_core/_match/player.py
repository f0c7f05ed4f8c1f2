"""Who plays a side."""

from __future__ import annotations

import attrs

from creator_core._json_fields import optional, required

HUMAN = "human"


@attrs.frozen
class Player:
    """A person (the default), or the agent with the id `agent`."""

    agent: str = HUMAN
    name: str = ""

    @property
    def is_human(self) -> bool:
        """Whether a person plays."""
        return self.agent == HUMAN

    def to_json(self) -> dict[str, str]:
        """The player as records and snapshots hold it."""
        return {"agent": self.agent, "name": self.name}

    @classmethod
    def from_json(cls, data: object) -> Player:
        """Read what `to_json` wrote."""
        return cls(required(data, "agent", str), optional(data, "name", str) or "")
