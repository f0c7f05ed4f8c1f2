"""What a computer player is told, and what it must answer."""

from __future__ import annotations

import random
from collections.abc import Sequence
from typing import Any, Protocol

import attrs

from creator_core._board.formation import Formation
from creator_core._board.move import Move
from creator_core._board.position import Position
from creator_core._board.team import Team
from creator_core._match.played_turn import PlayedTurn
from creator_core._rules.values import Outcome
from creator_core._rules.variant import Variant

Memory = dict[str, Any]


@attrs.frozen(eq=False)
class Turn:
    """All that an agent needs to choose a move. It holds the roll, and never the dice."""

    position: Position
    variant: Variant
    roll: int
    history: Sequence[PlayedTurn] = ()
    rng: random.Random = attrs.field(factory=random.Random, repr=False)
    seconds: float | None = None
    """The time that the agent is asked to take at most; None leaves the effort to it."""
    memory: Memory = attrs.field(factory=dict)
    """JSON values that the host keeps between turns and matches. Change it in place."""
    moves: Sequence[Move] = attrs.field(init=False)
    """The legal moves. An agent is only asked when there is one."""

    @moves.default
    def _legal_moves(self) -> Sequence[Move]:
        return self.variant.legal_moves(self.position, self.roll)

    @property
    def formation(self) -> Formation:
        """The formation being played."""
        return self.position.formation

    @property
    def team(self) -> Team:
        """The side that the agent plays."""
        return self.position.to_move


@attrs.frozen(eq=False)
class Ending:
    """What an agent's optional `finish` method is told."""

    team: Team
    position: Position
    variant: Variant
    outcome: Outcome | None
    """None if the match was broken off unfinished."""
    history: Sequence[PlayedTurn]
    memory: Memory = attrs.field(factory=dict)


class Agent(Protocol):
    """A computer player. It may be created anew before any turn, so it should keep no state."""

    def choose(self, turn: Turn) -> Move:
        """One of `turn.moves`."""
