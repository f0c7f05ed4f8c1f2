"""Learning: the computer player that improves with every match."""

import creator_core as cc
from creator_ai_learning.remarks import describe


def _create_agent() -> cc.Agent:
    from creator_ai_learning.agent import LearningAgent  # Here, since numpy is slow to load.

    return LearningAgent()


@cc.hookimpl
def creator_agents() -> list[cc.AgentSpec]:
    """The Learning agent."""
    return [
        cc.AgentSpec(
            "learning",
            "Learning",
            _create_agent,
            description="Adapts to how you play, and improves with every match.",
            level=20,
            rating=1160,
            describe_memory=describe,
        )
    ]
