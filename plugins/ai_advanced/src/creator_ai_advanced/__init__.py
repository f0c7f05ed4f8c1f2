"""A searching computer player and a coach for CREATOR.

Advanced has two small networks. The *judge* values a position (`features`, `evaluation`), and the
*scout* picks about 20 of a turn's hundreds of moves to show to it (`squares`, `candidates`). That
is forward pruning: it can miss a reply. The search is expectiminimax over the six rolls (`tree`),
grown best first (`growth`) for a fixed effort, so that games repeat, or for `turn.seconds`.

The lower levels do not search, and err only by `overlooking` moves. `training` makes the weights.
"""

import creator_core as cc
from creator_ai_advanced.coach import command
from creator_ai_advanced.levels import LEVELS, TOP_LEVEL


def _create_agent(level: int = TOP_LEVEL) -> cc.Agent:
    # These need numpy, which is slow to load.
    from creator_ai_advanced.agent import AdvancedAgent
    from creator_ai_advanced.overlooking import OverlookingAgent

    return AdvancedAgent() if level == TOP_LEVEL else OverlookingAgent(LEVELS[level].sight)


def _create_coach() -> cc.Analyst:
    from creator_ai_advanced.coach.analyst import Coach

    return Coach()


@cc.hookimpl
def creator_agents() -> list[cc.AgentSpec]:
    """The Advanced player, at each of its levels."""
    option = cc.Option(
        "level", TOP_LEVEL, description=cc.tr("How well it plays."), minimum=1, maximum=TOP_LEVEL
    )
    presets = [
        cc.Preset(
            cc.tr("Level {number}", number=number),
            {"level": number},
            description=level.description,
            rating=level.rating,
            searches=True,  # Even level 1 captures enough to drag a classic game out.
        )
        for number, level in LEVELS.items()
    ]
    return [
        cc.AgentSpec(
            "advanced",
            cc.trc("computer", "Advanced"),
            _create_agent,
            description=LEVELS[TOP_LEVEL].description,
            level=30,
            searches=True,
            options=[option],
            presets=presets,
            rating=LEVELS[TOP_LEVEL].rating,
        )
    ]


@cc.hookimpl
def creator_analysts() -> list[cc.AnalystSpec]:
    """The coach."""
    description = cc.tr("Hints, winning chances and reviews from the Advanced player.")
    return [cc.AnalystSpec("coach", cc.tr("Coach"), _create_coach, description=description)]


@cc.hookimpl
def creator_commands() -> list[cc.CommandSpec]:
    """`creator review`."""
    description = "grade the moves of a saved match, and tell luck from skill"
    return [
        cc.CommandSpec("review", command.run, description=description, configure=command.configure)
    ]
