"""A player for CREATOR that learnt by playing itself."""

from pathlib import Path

import creator_core as cc

CREATOR_API = 1


def create(weights: str) -> cc.Agent:
    """Imported only now, so that listing plugins loads no numpy."""
    from self_play.policy import WEIGHTS, Player

    return Player(Path(weights) if weights else WEIGHTS)


@cc.hookimpl
def creator_agents() -> list[cc.AgentSpec]:
    """The one player."""
    weights = cc.Option("weights", "", description="A checkpoint, in place of the shipped one.")
    return [
        cc.AgentSpec(
            "self-play", "Self-play", create, description="Taught itself.", options=[weights]
        )
    ]
