"""A searching computer player and a coach for CREATOR."""

import creator_core as cc


def _create_agent() -> cc.Agent:
    from creator_ai_advanced.agent import AdvancedAgent  # It needs numpy, which is slow to load.

    return AdvancedAgent()


@cc.hookimpl
def creator_agents() -> list[cc.AgentSpec]:
    """The Advanced player."""
    description = "Looks ahead at your replies to every roll."
    return [
        cc.AgentSpec(
            "advanced", "Advanced", _create_agent, description=description, level=30, searches=True
        )
    ]
