"""What a new match is made of, and what a setup screen says of it."""

import contextlib
from collections.abc import Mapping
from typing import Any, NamedTuple

import attrs

from creator_core._board.team import Team
from creator_core._creator_game.game import LINK
from creator_core._errors import UnknownIdError
from creator_core._host.clock import CLOCKS, TimeControl
from creator_core._match.player import HUMAN
from creator_core._message import tr
from creator_core._plugins.registry import RECOMMENDED, Registry, for_a_newcomer
from creator_core._rules.variant import Variant

SIDES = (*map(str, Team), "random")


@attrs.frozen
class Choices:
    """The ids of a new match."""

    formation: str
    variant: str
    """A variant, or `recommended`."""
    opponent: str
    """An agent, with any options; `human` at this screen; or `link`."""
    side: str = str(Team.BLUE)
    """`BLUE`, `RED` or `random`."""
    player: str = HUMAN
    """Who plays `side`: an agent, for a match to watch."""
    clock: str = ""
    """The id of a `TimeControl`, or nothing. It counts only between two people."""

    @classmethod
    def first(cls, registry: Registry) -> "Choices":
        """What a newcomer is offered: a short match against the weakest opponent."""
        formation, opponent = for_a_newcomer(registry)
        return cls(formation, RECOMMENDED, opponent)

    @classmethod
    def recalled(cls, registry: Registry, stored: Mapping[str, Any]) -> "Choices":
        """Stored choices. The first ones stand in for whatever is no longer installed."""
        choices = cls.first(registry)
        for name in attrs.fields_dict(cls):
            with contextlib.suppress(UnknownIdError):
                if isinstance(stored.get(name), str):
                    choices = attrs.evolve(choices, **{name: stored[name]}).checked(registry)
        return choices

    @property
    def players(self) -> tuple[str, str]:
        """Who plays, as `Registry.player` takes them: a friend by link is a person too."""
        return self.player, HUMAN if self.opponent == LINK else self.opponent

    @property
    def is_between_people(self) -> bool:
        """Whether no computer plays."""
        return self.players == (HUMAN, HUMAN)

    @property
    def time_control(self) -> TimeControl | None:
        """The clock that the match would have."""
        return TimeControl.parse(self.clock) if self.clock and self.is_between_people else None

    def checked(self, registry: Registry) -> "Choices":
        """These choices, or `UnknownIdError` for one that is not to be had."""
        if self.side not in SIDES:
            raise UnknownIdError(f"There is no side {self.side!r}. Choose from {', '.join(SIDES)}.")
        registry.rules_for(registry.formations[self.formation], self.variant, *self.players)
        for name in self.players:
            registry.player(name)
        if self.clock not in ("", *(each.id for each in CLOCKS)):
            raise UnknownIdError(f"There is no clock {self.clock!r:.40} in the menu.")
        return self


class RulesOffer(NamedTuple):
    """An entry of the menu of rules."""

    id: str
    name: str
    summary: str


def rules_menu(registry: Registry) -> list[RulesOffer]:
    """Recommended, then the published rules, then the other variants."""
    variants = sorted(registry.variants.values(), key=lambda variant: variant.id != Variant.id)
    published = {Variant.id: tr("{rules} (the designer's published rules)", rules=Variant.name)}
    return [
        RulesOffer(
            RECOMMENDED, tr("Recommended"), tr("Classic, where it is measured to end in good time.")
        ),
        *(
            RulesOffer(each.id, published.get(each.id, each.name), each.summary)
            for each in variants
            if each.id != RECOMMENDED
        ),
    ]
