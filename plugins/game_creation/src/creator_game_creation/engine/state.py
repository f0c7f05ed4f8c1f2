"""A moment of a game, between two phases."""

import enum

import attrs

from creator_game_creation.engine.box import Box
from creator_game_creation.engine.vectors import Vector, add

# The computer makes thousands of these for a choice, and without slots they are quicker to make.


class Phase(enum.StrEnum):
    """The phase that waits for choices. The sphere's needs none, and follows the action."""

    MOVEMENT = "movement"
    ACTION = "action"


@attrs.frozen(slots=False)
class Player:
    """A player. One without life has left the board, and its square means nothing."""

    square: Vector
    velocity: Vector
    life: int

    @property
    def alive(self) -> bool:
        """Whether the player is on the board."""
        return self.life > 0


@attrs.frozen(slots=False)
class Sphere:
    """The sphere. Once it has won a game, it is on the winner's porch."""

    square: Vector
    velocity: Vector


@attrs.frozen
class Outcome:
    """How a game ended. `winner` is a seat, or None in a draw."""

    winner: int | None
    reason: str
    """`gate`, `survival`, `resignation`, `time` or `no survivor`."""


@attrs.frozen(slots=False)
class State:
    """All that anyone may know. Pending choices are no part of it."""

    box: Box
    players: tuple[Player, ...]
    sphere: Sphere
    blocks: frozenset[Vector] = frozenset()
    phase: Phase = Phase.MOVEMENT
    turn: int = 1
    outcome: Outcome | None = None

    @property
    def living(self) -> tuple[int, ...]:
        """The seats still on the board."""
        return tuple(seat for seat, player in enumerate(self.players) if player.life > 0)

    def seat_at(self, square: Vector) -> int | None:
        """Who stands on a square, if anyone."""
        for seat, player in enumerate(self.players):
            if player.square == square and player.life > 0:
                return seat
        return None

    def is_solid(self, square: Vector) -> bool:
        """Whether a square is a block or wall, counting porches as wall."""
        return square in self.blocks or not self.box.contains(square)

    def hits_porch_wall(self, square: Vector, step: Vector) -> bool:
        """Whether this is a step from a porch, other than the one straight in."""
        if self.box.contains(square):
            return False
        return not any(gate.porch == square and gate.inward == step for gate in self.box.gates)

    def gate_left_by(self, square: Vector, step: Vector) -> int | None:
        """The seat whose open gate this step passes out through, if any."""
        porch = add(square, step)
        for seat, gate in enumerate(self.box.gates):
            if gate.porch == porch and add(porch, gate.inward) == square:
                return seat if self.is_open(seat) else None
        return None

    def is_open(self, seat: int) -> bool:
        """Whether a seat's gate has not turned to wall."""
        return self.players[seat].alive or self.seat_at(self.box.gates[seat].porch) is not None


def start(box: Box) -> State:
    """Everyone at rest on their porch, and the sphere in the centre."""
    rest = (0,) * len(box.size)
    players = tuple(Player(gate.porch, rest, box.life) for gate in box.gates)
    return State(box, players, Sphere(box.centre, rest))
