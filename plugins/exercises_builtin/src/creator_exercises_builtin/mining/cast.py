"""The players, the coach, the rules and the formations that mining borrows from other plugins."""

import functools
from collections.abc import Iterable, Mapping, Sequence
from typing import Protocol, runtime_checkable

import attrs

import creator_core as cc

LEVELS = range(1, 9)
_GALLERY = "patterns_builtin"


@runtime_checkable
class Ranker(Protocol):
    """An analyst that ranks moves."""

    def rank(self, turn: cc.Turn, include: Iterable[cc.Move] = ()) -> Sequence[cc.Candidate]:
        """Its best few moves and those in `include`, best first."""


@attrs.frozen
class Cast:
    """Everything that a game needs."""

    levels: Mapping[int, cc.Agent]
    published_basic: cc.Agent
    coach: Ranker
    variants: Mapping[str, cc.Variant]
    formations: Sequence[cc.Formation]

    @classmethod
    def of(cls, registry: cc.Registry) -> "Cast":
        """From what is installed; a `CreatorError` says what is not."""
        # Only the gallery, so that a player's own formations do not change what a seed gives.
        gallery = [id for id in registry.formations if registry.formations.provider(id) == _GALLERY]
        coach = registry.analysts["coach"].create() if "coach" in registry.analysts else None
        needs = {
            "ai_advanced": "advanced" in registry.agents and isinstance(coach, Ranker),
            "arena": "published-basic" in registry.agents,
            "variants_builtin": "momentum" in registry.variants,
            _GALLERY: bool(gallery),
        }
        missing = [plugin for plugin, present in needs.items() if not present]
        if missing or not isinstance(coach, Ranker):
            raise cc.CreatorError(f"Mining needs plugins that are missing: {', '.join(missing)}.")
        return cls(
            {level: registry.opponent(f"advanced:level={level}").create() for level in LEVELS},
            registry.agents["published-basic"].create(),
            coach,
            registry.variants,
            [registry.formations[id] for id in sorted(gallery)],
        )


@functools.cache
def installed_cast() -> Cast:
    """The cast of this process."""
    return Cast.of(cc.discover())
