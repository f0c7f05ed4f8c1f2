"""The walled box and its gates."""

import functools
import itertools
from collections.abc import Iterable

import attrs

import creator_core as cc
from creator_core import tr, trc
from creator_game_creation.engine.vectors import Vector, add

# In the order in which seats take them: name, axis, and whether it is at the axis's far end.
_WALLS = (
    ("South", 1, False),
    ("North", 1, True),
    ("West", 0, False),
    ("East", 0, True),
    ("Floor", 2, False),
    ("Ceiling", 2, True),
)
_OWNERS = {
    "South": trc("player", "South"),
    "North": trc("player", "North"),
    "West": trc("player", "West"),
    "East": trc("player", "East"),
    "Floor": trc("player", "Floor"),
    "Ceiling": trc("player", "Ceiling"),
}
LABELS = _OWNERS | {
    f"{name} {number}": cc.joined([label, number])
    for name, label in _OWNERS.items()
    for number in "12"
}
"""What players read for each name that a gate can have."""
_SIDES = range(3, 26, 2)
_PLAYERS = range(2, 9)


def _vector(sides: Iterable[int]) -> Vector:
    return tuple(sides)


class CreationError(cc.CreatorError, ValueError):
    """A setting, a choice or a saved game is not allowed."""


@attrs.frozen
class Gate:
    """A hole in a wall. Its owner goes by its name."""

    name: str
    porch: Vector
    inward: Vector

    @property
    def mouth(self) -> Vector:
        """The square just inside it."""
        return add(self.porch, self.inward)

    @property
    def label(self) -> str:
        """Its name, for a player to read."""
        return LABELS[self.name]

    @property
    def initials(self) -> str:
        """What its owner's piece is marked with: `S` for South, `S2` for South 2."""
        return "".join(word[0] for word in self.name.split())


@attrs.frozen(cache_hash=True)
class Box:
    """The options of a game."""

    size: Vector = attrs.field(default=(5, 5), converter=_vector)
    players: int = 2
    life: int = 5
    gates: tuple[Gate, ...] = attrs.field(init=False, eq=False, repr=False)
    """By seat."""

    def __attrs_post_init__(self) -> None:
        if not all(type(number) is int for number in (*self.size, self.players, self.life)):
            raise CreationError(tr("the size, the players and the life must be whole numbers"))
        if len(self.size) not in (2, 3):
            raise CreationError(
                tr("a box has two or three axes, not {number}", number=len(self.size))
            )
        for side in self.size:
            if side not in _SIDES:
                raise CreationError(
                    tr("each side must be odd, from 3 to 25; {number} is not", number=side)
                )
        if self.players not in _PLAYERS:
            raise CreationError(tr("there are 2 to 8 players, not {number}", number=self.players))
        if self.life < 1:
            raise CreationError(
                tr("players start with at least 1 life, not {number}", number=self.life)
            )
        object.__setattr__(self, "gates", tuple(map(self._gate, range(self.players))))

    @property
    def centre(self) -> Vector:
        """Where the sphere starts."""
        return tuple((side + 1) // 2 for side in self.size)

    def contains(self, square: Vector) -> bool:
        """Whether a square is inside. No porch is."""
        return square in _inside(self.size)

    def squares(self) -> frozenset[Vector]:
        """Every square inside."""
        return _inside(self.size)

    def _gate(self, seat: int) -> Gate:
        walls = 2 * len(self.size)
        name, axis, far = _WALLS[seat % walls]
        porch, inward = list(self.centre), [0] * len(self.size)
        porch[axis], inward[axis] = (self.size[axis] + 1, -1) if far else (0, 1)
        if seat % walls + walls < self.players:
            across = 1 if axis == 0 else 0
            side, second = self.size[across], seat >= walls
            offset = round((side + 1) / 3)
            porch[across] = side + 1 - offset if second else offset
            name += " 2" if second else " 1"
        return Gate(name, tuple(porch), tuple(inward))


@functools.lru_cache(maxsize=16)
def _inside(size: Vector) -> frozenset[Vector]:
    return frozenset(itertools.product(*(range(1, side + 1) for side in size)))
