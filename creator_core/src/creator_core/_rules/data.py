"""A variant's rules as data, for whoever plays many positions at once."""

from collections.abc import Callable
from typing import Any

import attrs
from attrs.validators import ge, instance_of, optional

from creator_core._board.formation import Formation
from creator_core._board.position import Position
from creator_core._board.square import Square


@attrs.frozen(kw_only=True)
class Shield:
    """Placed pawns that only a high roll captures. A variant says `protected = Shield(...)`."""

    strength: int = attrs.field(default=1, validator=[instance_of(int), ge(1)])
    """The least roll that captures, before the next two are added."""
    per_point: int = attrs.field(default=0, validator=[instance_of(int), ge(0)])
    """Added for each point by which the pawns' team leads."""
    turns_per_step: int | None = attrs.field(
        default=None, validator=optional([instance_of(int), ge(1)])
    )
    """1 is added for every so many turns played."""
    leader_only: bool = attrs.field(default=False, validator=instance_of(bool))
    """Whether only the team that is ahead has it."""

    def least_roll(self, lead: Any, turn_count: Any) -> Any:
        """What captures a placed pawn of a team that leads by `lead`. It takes arrays too."""
        steps = turn_count // self.turns_per_step if self.turns_per_step else 0
        ahead = lead > 0
        added = self.strength - 1 + self.per_point * lead * ahead + steps
        return 1 + (added * ahead if self.leader_only else added)

    def __call__(self, position: Position, roll: int) -> int:
        """As `Variant.protected`."""
        mover = position.to_move
        placed = position.held_mask(mover.opponent)
        lead = placed.bit_count() - position.score(mover)
        return placed if roll < self.least_roll(lead, position.turn_count) else 0

    def __get__(self, variant: object, owner: type | None = None) -> Any:
        # Like the method that it stands for, it also answers `Base.protected(self, ...)`.
        return self if variant is not None else lambda self_, position, roll: self(position, roll)


@attrs.frozen(kw_only=True)
class RuleData:
    """What `Variant.rule_data` gives."""

    distances: tuple[tuple[int, ...], ...]
    """For each roll, the lengths of a move, in rising order."""
    shield: Shield | None
    home_orders: tuple[tuple[Square, ...], ...]
    """BLUE's, then RED's."""
    score_to_win: Callable[[Formation], int]
    coded: frozenset[str]
    """The methods whose rules this data leaves out, so that the variant must be asked."""
