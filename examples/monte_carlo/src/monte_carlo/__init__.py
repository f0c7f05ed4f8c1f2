"""A Monte Carlo player for CREATOR."""

import creator_core as cc
from monte_carlo.agent import MonteCarlo

CREATOR_API = 1


@cc.hookimpl
def creator_agents() -> list[cc.AgentSpec]:
    """The one player."""
    description = "Tries its best-looking moves against imagined dice."
    return [
        cc.AgentSpec(
            "monte-carlo", "Monte Carlo", MonteCarlo, description=description, searches=True
        )
    ]
