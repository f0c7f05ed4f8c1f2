"""Basic: the computer player that a newcomer can beat."""

import creator_core as cc
from creator_ai_basic.agent import BasicAgent


@cc.hookimpl
def creator_agents() -> list[cc.AgentSpec]:
    """The Basic agent."""
    description = cc.tr("Heads straight for its target and never looks at your reply.")
    return [
        cc.AgentSpec(
            "basic",
            cc.trc("computer", "Basic"),
            BasicAgent,
            description=description,
            level=10,
            rating=1000,
        )
    ]
