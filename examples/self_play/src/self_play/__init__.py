"""A player for CREATOR that learnt by playing itself."""

import creator_core as cc

CREATOR_API = 1


def create() -> cc.Agent:
    """Imported only now, so that listing plugins loads no numpy."""
    from self_play.policy import Player

    return Player()


@cc.hookimpl
def creator_agents() -> list[cc.AgentSpec]:
    """The one player."""
    return [cc.AgentSpec("self-play", "Self-play", create, description="Taught itself.")]
