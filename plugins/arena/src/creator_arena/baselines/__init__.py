"""Fixed opponents to measure against: random play, and the original game's three.

The three choose as the original's do, flaws included, and only compute faster. The tests compare
them with the plain formulas, in `tests/support/literal_baselines.py`. `published-advanced` does not
foresee adjudication, returning pawns or reserves: to it, a captured pawn is simply gone.
"""

import functools
import importlib

import creator_core as cc


def _create(module: str, name: str) -> cc.Agent:
    # Imported late, so that discovery does not pay for the distance tables.
    agent: cc.Agent = getattr(importlib.import_module(f"{__name__}.{module}"), name)()
    return agent


SPECS: list[cc.AgentSpec] = [
    cc.AgentSpec(
        "random",
        "Random",
        functools.partial(_create, "uniform", "RandomAgent"),
        description="Plays any legal move, each as likely as the next.",
        hidden=True,
    ),
    cc.AgentSpec(
        "published-basic",
        "Published Basic",
        functools.partial(_create, "basic", "PublishedBasic"),
        description="The original game's Basic: a fixed formula for each move.",
        hidden=True,
    ),
    cc.AgentSpec(
        "published-learning",
        "Published Learning",
        functools.partial(_create, "learning", "PublishedLearning"),
        description="The original game's Learning: weights picked by the opponent's habits.",
        hidden=True,
    ),
    cc.AgentSpec(
        "published-advanced",
        "Published Advanced",
        functools.partial(_create, "advanced", "PublishedAdvanced"),
        description="The original game's Advanced: expects the worst reply to each roll.",
        hidden=True,
        searches=True,
    ),
]
