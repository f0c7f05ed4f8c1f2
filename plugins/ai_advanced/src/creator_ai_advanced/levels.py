"""The eight levels. Below the top, each is Advanced with things overlooked."""

import attrs


@attrs.frozen
class Level:
    """What a level notices, and what menus say of it."""

    description: str
    rating: int
    sight: float = 1
    """The chance that it notices a move of one square. The top level overlooks nothing."""


LEVELS = {
    1: Level("Just learning. Misses most of its chances.", 600, 0.16),
    2: Level("Sees a few short moves, and hardly any long ones.", 720, 0.21),
    3: Level("Heads for its target, and often misses a capture.", 840, 0.27),
    4: Level("Takes the chances that are close at hand.", 960, 0.35),
    5: Level("Attacks and defends, but often misses a long move.", 1080, 0.46),
    6: Level("A solid player who overlooks a move now and then.", 1200, 0.6),
    7: Level("Misses little, but does not look ahead.", 1320, 0.8),
    8: Level("Looks ahead at your replies to every roll.", 1440),
}
TOP_LEVEL = max(LEVELS)
