"""The eight levels. Below the top, each is Advanced with things overlooked."""

import attrs


@attrs.frozen
class Level:
    """What a level notices, and what menus say of it."""

    description: str
    rating: int
    pawns: float = 1
    """The chance that it thinks of a pawn in a turn."""
    defends: bool = True
    """Whether it weighs what the opponent could do next."""


LEVELS = {
    1: Level("Just learning. Misses most of its chances.", 600, 0.05, defends=False),
    2: Level("Sees short moves, and forgets most of its pawns.", 720, 0.1, defends=False),
    3: Level("Fills its target, but never asks what you will do.", 840, 0.15, defends=False),
    4: Level("Starts to notice your threats.", 960, 0.25),
    5: Level("Attacks and defends, but often misses a long move.", 1080, 0.4),
    6: Level("A solid player who sometimes forgets a pawn.", 1200, 0.6),
    7: Level("Misses little, but does not look ahead.", 1320, 0.9),
    8: Level("Looks ahead at your replies to every roll.", 1440),
}
TOP_LEVEL = max(LEVELS)
