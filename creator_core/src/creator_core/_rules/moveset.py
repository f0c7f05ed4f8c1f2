"""Hundreds of moves held as a few masks, and built one by one only when asked for."""

from __future__ import annotations

import bisect
import functools
import itertools
import operator
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar, overload

from creator_core._board.move import Move
from creator_core._board.square import BOARD_SIZE, SQUARES, WHOLE_BOARD, Square, mask_of, squares_of

DIRECTIONS = ((-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1))

# Masks are first shifted left by this much, so that a step in any direction is one shift.
_PADDING = BOARD_SIZE**2

_BITS = tuple(square.mask for square in SQUARES)

T = TypeVar("T")


class MoveSet(Sequence[Move]):
    """An immutable sequence of moves that also answers questions about them as masks."""

    __slots__ = ("_offsets", "_origins", "_totals")

    def __init__(self, offsets: Sequence[int], origins: Sequence[int]) -> None:
        # Entry i holds every move that adds offsets[i] to the index of a square in origins[i].
        self._offsets = offsets
        self._origins = origins
        self._totals = [0, *itertools.accumulate(map(int.bit_count, origins))]

    @classmethod
    def straight(cls, pawns: int, distances: Iterable[int], landing: int) -> MoveSet:
        """Every straight move of one of `distances`, from the mask `pawns` onto `landing`."""
        offsets, steps = _steps(distances if type(distances) is range else tuple(distances))
        landing &= WHOLE_BOARD
        origins: list[int] = []
        # Shifting `landing` back by a step lays it over the pawns that would land there.
        for cols, rows, room_left, room_right in steps:
            left, right = pawns & room_left, pawns & room_right
            west, east = landing << cols, landing >> cols
            origins += (
                left & west << rows,
                pawns & landing << rows,
                right & east << rows,
                left & west,
                right & east,
                left & west >> rows,
                pawns & landing >> rows,
                right & east >> rows,
            )
        return cls(offsets, origins)

    @classmethod
    def of(cls, moves: Iterable[Move]) -> MoveSet:
        """Any moves as a `MoveSet`, perhaps in another order. Free if they are one already."""
        if isinstance(moves, MoveSet):
            return moves
        origins: dict[int, int] = {}
        for move in moves:
            offset = move.destination.index - move.origin.index
            origins[offset] = origins.get(offset, 0) | move.origin.mask
        return cls(tuple(origins), tuple(origins.values()))

    def restricted(self, *, origins: int = WHOLE_BOARD, destinations: int = WHOLE_BOARD) -> MoveSet:
        """The moves that start in the mask `origins` and end in the mask `destinations`."""
        padded = (destinations & WHOLE_BOARD) << _PADDING
        kept = [
            starts & origins & (padded >> (_PADDING + offset)) if starts else 0
            for offset, starts in zip(self._offsets, self._origins, strict=True)
        ]
        return MoveSet(self._offsets, kept)

    def reach(self, origins: int = WHOLE_BOARD) -> int:
        """The mask of the squares that the pawns in the mask `origins` can land on."""
        padded = 0
        for offset, starts in zip(self._offsets, self._origins, strict=True):
            padded |= (starts & origins) << (_PADDING + offset)
        return padded >> _PADDING

    def destinations(self) -> dict[Square, tuple[Square, ...]]:
        """Where each pawn that can move may go, in reading order."""
        return self.by_pawn(SQUARES)

    def by_pawn(self, labels: Sequence[T]) -> dict[T, tuple[T, ...]]:
        """As `destinations`, with each square as the label at its index."""
        steps = sorted(step for step in zip(self._offsets, self._origins, strict=True) if step[1])
        found = {}
        for pawn in squares_of(functools.reduce(operator.or_, self._origins, 0)):
            at, bit = pawn.index, pawn.mask
            ends = [labels[at + offset] for offset, starts in steps if starts & bit]
            found[labels[at]] = tuple(ends)
        return found

    def by_offset(self) -> dict[int, int]:
        """For what a move adds to a square's index, the mask of the pawns that may go so."""
        found = dict(zip(self._offsets, self._origins, strict=True))
        if len(found) < len(self._offsets):  # 15 to the right adds as much as 1 down and left.
            for offset, starts in zip(self._offsets, self._origins, strict=True):
                found[offset] |= starts
        return found

    def index_pairs(self) -> Iterator[tuple[int, int]]:
        """Each move as the indexes of its two squares: cheaper than a `Move`."""
        for offset, starts in zip(self._offsets, self._origins, strict=True):
            remaining = starts
            while remaining:
                lowest = remaining & -remaining
                remaining ^= lowest
                origin = lowest.bit_length() - 1
                yield origin, origin + offset

    def __len__(self) -> int:
        return self._totals[-1]

    def __iter__(self) -> Iterator[Move]:
        return (_move(origin, destination) for origin, destination in self.index_pairs())

    @overload
    def __getitem__(self, index: int) -> Move: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Move]: ...
    def __getitem__(self, index: int | slice) -> Move | Sequence[Move]:
        if isinstance(index, slice):
            return list(self)[index]
        totals = self._totals
        if index < 0:
            index += totals[-1]
        if not 0 <= index < totals[-1]:
            raise IndexError("move index out of range")
        entry = bisect.bisect_right(totals, index) - 1
        starts = self._origins[entry]
        for _ in range(totals[entry + 1] - index - 1):
            starts ^= _BITS[starts.bit_length() - 1]
        origin = starts.bit_length() - 1
        return Move(SQUARES[origin], SQUARES[origin + self._offsets[entry]])

    def __contains__(self, move: object) -> bool:
        if not isinstance(move, Move):
            return False
        origin = move.origin.index
        offset = move.destination.index - origin
        entry = -1
        try:
            # Steps longer than a die's can share an offset: 8 right, or 1 down and 8 left.
            while True:
                entry = self._offsets.index(offset, entry + 1)
                if self._origins[entry] >> origin & 1:
                    return True
        except ValueError:
            return False

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, MoveSet | list | tuple):
            return NotImplemented
        return list(self) == list(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return f"<MoveSet of {len(self)} moves>"


@functools.cache
def _move(origin: int, destination: int) -> Move:
    return Move(SQUARES[origin], SQUARES[destination])


@functools.cache
def _steps(
    distances: range | tuple[int, ...],
) -> tuple[tuple[int, ...], tuple[tuple[int, int, int, int], ...]]:
    """Every step's offset; and each distance's shifts, and the squares with room to its sides."""
    lengths = sorted(set(distances) & set(range(1, BOARD_SIZE)))
    offsets = [(down * BOARD_SIZE + right) * n for n in lengths for down, right in DIRECTIONS]
    steps = []
    for length in lengths:
        room_left = mask_of(square for square in SQUARES if square.col >= length)
        steps.append((length, length * BOARD_SIZE, room_left, room_left >> length))
    return tuple(offsets), tuple(steps)
