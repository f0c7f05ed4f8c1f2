"""Hundreds of moves held as a few masks, and built one by one only when asked for."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Iterator, Sequence
from typing import overload

from creator_core._board.move import Move
from creator_core._board.square import BOARD_SIZE, SQUARES, WHOLE_BOARD, Square, squares_of

_DIRECTIONS = ((-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1))

# Masks are first shifted left by this much, so that every step is then a shift to the right.
_PADDING = BOARD_SIZE**2


class MoveSet(Sequence[Move]):
    """An immutable sequence of moves that also answers questions about them as masks."""

    __slots__ = ("_counts", "_offsets", "_origins")

    def __init__(self, offsets: Sequence[int], origins: Sequence[int]) -> None:
        # Entry i holds every move that adds offsets[i] to the index of a square in origins[i].
        self._offsets = offsets
        self._origins = origins
        self._counts: list[int] | None = None

    @classmethod
    def straight(cls, pawns: int, distances: Iterable[int], landing: int) -> MoveSet:
        """Every straight move of one of `distances`, from the mask `pawns` onto `landing`."""
        offsets, steps = _straight_steps(tuple(distances))
        padded = (landing & WHOLE_BOARD) << _PADDING
        return cls(offsets, [pawns & on_board & (padded >> shift) for on_board, shift in steps])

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
        by_origin: dict[int, int] = {}
        for origin, destination in self.index_pairs():
            by_origin[origin] = by_origin.get(origin, 0) | 1 << destination
        return {SQUARES[origin]: squares_of(by_origin[origin]) for origin in sorted(by_origin)}

    def index_pairs(self) -> Iterator[tuple[int, int]]:
        """Each move as the indexes of its two squares: cheaper than a `Move`."""
        for offset, starts in zip(self._offsets, self._origins, strict=True):
            remaining = starts
            while remaining:
                lowest = remaining & -remaining
                remaining ^= lowest
                origin = lowest.bit_length() - 1
                yield origin, origin + offset

    def _sizes(self) -> list[int]:
        if self._counts is None:
            self._counts = list(map(int.bit_count, self._origins))
        return self._counts

    def __len__(self) -> int:
        return sum(self._sizes())

    def __bool__(self) -> bool:
        return any(self._origins)

    def __iter__(self) -> Iterator[Move]:
        return (_move(origin, destination) for origin, destination in self.index_pairs())

    @overload
    def __getitem__(self, index: int) -> Move: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Move]: ...
    def __getitem__(self, index: int | slice) -> Move | Sequence[Move]:
        if isinstance(index, slice):
            return list(self)[index]
        skip = index + len(self) if index < 0 else index
        for entry, size in enumerate(self._sizes()):
            if 0 <= skip < size:
                starts = self._origins[entry]
                for _ in range(skip):
                    starts &= starts - 1
                origin = (starts & -starts).bit_length() - 1
                return _move(origin, origin + self._offsets[entry])
            skip -= size
        raise IndexError("move index out of range")

    def __contains__(self, move: object) -> bool:
        if not isinstance(move, Move):
            return False
        origin = move.origin.index
        offset = move.destination.index - origin
        entry = -1
        # Steps longer than a die's can share an offset: 8 right, or 1 down and 8 left.
        for _ in range(self._offsets.count(offset)):
            entry = self._offsets.index(offset, entry + 1)
            if self._origins[entry] >> origin & 1:
                return True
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
def _straight_steps(
    distances: tuple[int, ...],
) -> tuple[tuple[int, ...], tuple[tuple[int, int], ...]]:
    """Each step's offset; and the squares from which it stays on the board, with its shift."""
    offsets, steps = [], []
    for distance in sorted(set(distances) & set(range(1, BOARD_SIZE))):
        for down, right in _DIRECTIONS:
            rows, cols = down * distance, right * distance
            one_row = sum(1 << col for col in range(BOARD_SIZE) if 0 <= col + cols < BOARD_SIZE)
            on_board = sum(
                one_row << row * BOARD_SIZE
                for row in range(BOARD_SIZE)
                if 0 <= row + rows < BOARD_SIZE
            )
            offsets.append(rows * BOARD_SIZE + cols)
            steps.append((on_board, _PADDING + offsets[-1]))
    return tuple(offsets), tuple(steps)
