"""Learning: the computer player that improves with every match."""

import creator_core as cc
from creator_ai_learning.agent import LearningAgent
from creator_ai_learning.remarks import describe


@cc.hookimpl
def creator_agents() -> list[cc.AgentSpec]:
    """The Learning agent."""
    return [
        cc.AgentSpec(
            "learning",
            "Learning",
            LearningAgent,
            description="Adapts to how you play, and improves with every match.",
            level=20,
            rating=1110,
            describe_memory=describe,
        )
    ]
