"""What a `Game` class must and must not declare."""

import re
from collections.abc import Iterator
from typing import Any

HOST_ACTIONS = ("join", "offer", "accept", "decline", "abort", "publish")
REMATCH = "rematch"
# A game's action is posted to /matches/ID/NAME, where these have a meaning already.
_TAKEN_NAMES = (*HOST_ACTIONS, "computer", "remove", "restore", "delete", "climb", "finish")
# The method that each declaration, or each other method, cannot do without.
_NEEDS = {
    "has_clocks": "time_out",
    "has_ratings": "scores",
    "has_rematches": "rematch",
    "has_tournaments": "scores",
    "offers": "grant",
    "record_format": "read_record",
    "turns": "read_turn",
    "ask": "play",
    "remembers": "tell",
}
# What a game that has these methods supports, unless it says otherwise.
_IMPLIED = {
    "has_ratings": {"rating_refusal", "scores"},
    "has_rematches": {"rematch"},
    "has_tournaments": {"scores"},
}


def add_implied(game: Any, own: set[str]) -> None:
    """Declare the abilities that follow from the members that a class has of its `own`."""
    for ability, methods in _IMPLIED.items():
        if ability not in own and methods <= own:
            setattr(game, ability, True)


def faults(game: Any, own: set[str]) -> Iterator[str]:
    """Each reason why no host can run a class that has these members of its `own`."""
    for name in sorted(game.__abstractmethods__):
        yield f"it has no `{name}`"
    for name, needed in _NEEDS.items():
        if name in own and getattr(game, name) and needed not in own:
            yield f"it has `{name}` but no `{needed}`"
    for name, details in game.actions.items():
        if name in _TAKEN_NAMES:
            yield f"its action {name!r} has a name that the host or a route uses"
        elif not re.fullmatch(r"[\w-]+", name):
            yield f"its action {name!r} is not named in letters, digits, _ and -"
        elif not isinstance(details, type):
            yield f"the details of its action {name!r} are not a TypedDict"
    if REMATCH in game.offers:
        yield f"its offer {REMATCH!r} is the host's own"
