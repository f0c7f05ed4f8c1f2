"""Learning: the computer player that improves with every match.

It plays the move of a `shortlist` that leaves the best position, by a linear evaluation of its
`features`, and does not search. Two of those follow the opponent's recent `habits`, so it adapts
within a match. After one, `training` applies TD(λ) to both sides' positions. Steps shrink as the
evidence grows, but that fades over about 50 matches, so learning never stops. Its `memory` keeps
the six variants played last, which share nothing.
"""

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
            cc.trc("computer", "Learning"),
            _create_agent,
            description=cc.tr("Adapts to how you play, and improves with every match."),
            level=20,
            rating=1160,
            describe_memory=describe,
        )
    ]
