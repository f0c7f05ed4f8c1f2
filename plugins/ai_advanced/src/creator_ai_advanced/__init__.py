"""A searching computer player and a coach for CREATOR."""

import creator_core as cc
from creator_ai_advanced.coach import command


def _create_agent() -> cc.Agent:
    from creator_ai_advanced.agent import AdvancedAgent  # It needs numpy, which is slow to load.

    return AdvancedAgent()


def _create_coach() -> cc.Analyst:
    from creator_ai_advanced.coach.analyst import Coach

    return Coach()


@cc.hookimpl
def creator_agents() -> list[cc.AgentSpec]:
    """The Advanced player."""
    description = "Looks ahead at your replies to every roll."
    return [
        cc.AgentSpec(
            "advanced", "Advanced", _create_agent, description=description, level=30, searches=True
        )
    ]


@cc.hookimpl
def creator_analysts() -> list[cc.AnalystSpec]:
    """The coach."""
    description = "Hints, winning chances and reviews from the Advanced player."
    return [cc.AnalystSpec("coach", "Coach", _create_coach, description=description)]


@cc.hookimpl
def creator_commands() -> list[cc.CommandSpec]:
    """`creator review`."""
    description = "grade the moves of a saved match, and tell luck from skill"
    return [
        cc.CommandSpec("review", command.run, description=description, configure=command.configure)
    ]
