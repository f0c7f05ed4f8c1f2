"""The eight levels. Below the top, each is Advanced with things overlooked."""

import attrs

from creator_core import tr


@attrs.frozen
class Level:
    """What a level notices, and what menus say of it."""

    description: str
    rating: int
    """From `benchmarks/ladder.py`. Measure again after any change to how the levels play."""
    sight: float = 1
    """The chance that it notices a move of one square. The top level overlooks nothing."""


LEVELS = {
    1: Level(tr("Just learning. Misses most of its chances."), 390, 0.16),
    2: Level(tr("Sees a few short moves, and hardly any long ones."), 600, 0.21),
    3: Level(tr("Heads for its target, and often misses a capture."), 770, 0.27),
    4: Level(tr("Takes the chances that are close at hand."), 960, 0.35),
    5: Level(tr("Attacks and defends, but often misses a long move."), 1110, 0.46),
    6: Level(tr("A solid player who overlooks a move now and then."), 1230, 0.6),
    7: Level(tr("Misses little, but does not look ahead."), 1340, 0.8),
    8: Level(tr("Looks ahead at your replies to every roll."), 1530),
}
TOP_LEVEL = max(LEVELS)
