"""What a formation is called where anyone may see it."""

from collections.abc import Callable, Sequence

from creator_core._board.formation import CLUB, UNAPPROVED, Formation
from creator_core._plugins.registry import Registry


def for_strangers(
    formation: Formation, registry: Registry, formations_of: Callable[[str], Sequence[Formation]]
) -> Formation:
    """Itself, if it is installed or approved just so; else its grid, with no words of a player's.

    `formations_of` is a store's `formations.of`.
    """
    installed = registry.formations
    if formation.id in installed and installed[formation.id] == formation:
        return formation
    if has_a_club_id(formation) and formation in formations_of(CLUB):
        return formation
    return Formation("custom", UNAPPROVED, formation.grid)


def has_a_club_id(formation: Formation) -> bool:
    """Whether it can be one of the club's gallery."""
    return formation.id.startswith(f"{CLUB}-")
