"""Which of the installed analysts advises a player."""

import contextlib

import attrs

from creator_core._host.profile import Profile
from creator_core._message import tr
from creator_core._plugins.registry import Registry
from creator_core._plugins.specs import AnalystSpec

KEY = "analyst"
"""Among a profile's `choices`."""


@attrs.frozen
class AnalystChoice:
    """A player's analyst, and what a frontend shows of the choice."""

    chosen: AnalystSpec | None
    """The first that is installed, until they choose another; None if none is."""
    menu: tuple[AnalystSpec, ...]
    """Empty unless there are several."""
    notice: str = ""
    """Says that the one whom they chose has gone, until they choose again."""

    @classmethod
    def of(cls, registry: Registry, profile: Profile) -> "AnalystChoice":
        """That of the player with this profile."""
        installed, wanted = tuple(registry.analysts.values()), profile.choices.get(KEY)
        menu = installed if len(installed) > 1 else ()
        if not (installed and isinstance(wanted, str)):
            return cls(next(iter(installed), None), menu)
        if wanted in registry.analysts:
            return cls(registry.analysts[wanted], menu)
        gone = tr(
            "Your analyst '{gone}' has been removed or does not load, so {name} takes its place.",
            gone=wanted,
            name=installed[0].name,
        )
        return cls(installed[0], menu, gone)

    @classmethod
    def local(cls, registry: Registry) -> "AnalystChoice":
        """That of the player at this computer, for a command. It makes no store."""
        spec = next(iter(registry.stores.values()), None)
        if not (spec and spec.exists()):
            return cls.of(registry, Profile())
        with contextlib.closing(spec.open()) as store:
            kept = store.profiles.get(store.owner()).data
        return cls.of(registry, Profile.from_json(kept) if kept else Profile())
