"""Many positions, and many moves, as arrays."""

from __future__ import annotations

import functools
import operator
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, overload

import attrs
import numpy as np
from numpy.typing import NDArray

from creator_core._board.formation import Formation
from creator_core._board.move import Move
from creator_core._board.position import Position
from creator_core._board.square import SQUARES
from creator_core._board.team import BLUE, RED
from creator_core._rules.moveset import MoveSet
from creator_core.arrays._boards import Boards, Flags, as_bytes, count, pack
from creator_core.arrays._lines import NOWHERE, Integers


class Moves(NamedTuple):
    """Moves, each in one of some `Positions`. A pass goes from `NOWHERE` to `NOWHERE`."""

    at: Integers
    """The index of each move's position."""
    origins: Integers
    destinations: Integers

    @classmethod
    def of(cls, moves: Iterable[Move | None], at: int = 0) -> Moves:
        """Moves in the one position `at`, with None for a pass."""
        if isinstance(moves, MoveSet):
            origins, ends = _squares_of(moves)
            return cls(np.full(len(moves), at), origins, ends)
        moves = list(moves)
        origins = np.array([move.origin.index if move else NOWHERE for move in moves], np.int64)
        ends = np.array([move.destination.index if move else NOWHERE for move in moves], np.int64)
        return cls(np.full(len(moves), at), origins, ends)

    @classmethod
    def joined(cls, parts: Iterable[Moves]) -> Moves:
        """The moves of all the parts, in order."""
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def take(self, which: Integers | Flags) -> Moves:
        """Some of the moves, by index or by flag."""
        return Moves(self.at[which], self.origins[which], self.destinations[which])

    def listed(self) -> list[Move | None]:
        """As the engine has them, with None for a pass."""
        pairs = zip(self.origins.tolist(), self.destinations.tolist(), strict=True)
        return [None if a == NOWHERE else Move(SQUARES[a], SQUARES[b]) for a, b in pairs]


def _squares_of(moves: MoveSet) -> tuple[Integers, Integers]:
    """The origins and the destinations, in order, with no step in Python for each move."""
    data = b"".join([mask.to_bytes(NOWHERE // 8, "little") for mask in moves._origins])
    bits = np.unpackbits(np.frombuffer(data, np.uint8), bitorder="little").view(bool)
    steps, origins = np.divmod(bits.nonzero()[0], NOWHERE)
    return origins, origins + np.array(moves._offsets, np.int64)[steps]


@attrs.frozen(eq=False, slots=False)
class Positions(Sequence[Position]):
    """A sequence of positions, as arrays that are not to be changed. `Kernel.pack` makes one."""

    pawns: Boards
    """(side, word, position), where side 0 is the side to move."""
    targets: Boards
    is_blue: Flags
    """Whether BLUE is to move."""
    turn_counts: Integers
    reserves: Integers
    """(side, position)."""
    losses: Integers
    scores_to_win: Integers
    formations: NDArray[np.object_]
    originals: NDArray[np.object_] | None = None
    """The engine's own positions, where it made them: a variant's may hold more than the arrays."""

    @classmethod
    def of(
        cls, positions: Sequence[Position], score_to_win: Callable[[Formation], int]
    ) -> Positions:
        """The positions as arrays."""
        masks: list[int] = []
        numbers: list[int] = []
        for each in positions:
            formation = each.formation
            masks += each.blue_mask, each.red_mask
            masks += formation.target_mask(BLUE), formation.target_mask(RED)
            numbers += each.to_move is BLUE, each.turn_count, score_to_win(formation)
            numbers += *each.reserves, *each.losses
        boards = pack(masks, 4).reshape(2, 2, 4, len(positions))
        table = np.array(numbers, np.int64).reshape(-1, 7).T
        is_blue, counts = table[0] == 1, table[3:].reshape(2, 2, len(positions))
        pawns, targets = np.where(is_blue, boards, boards[:, ::-1])
        reserves, losses = np.where(is_blue, counts, counts[:, ::-1])
        formations = np.fromiter((each.formation for each in positions), object)
        originals = np.fromiter(positions, object)
        return cls(
            pawns, targets, is_blue, table[1], reserves, losses, table[2], formations, originals
        )

    @functools.cached_property
    def held(self) -> Boards:
        """Each side's pawns on its own target."""
        return self.pawns & self.targets

    @functools.cached_property
    def scores(self) -> NDArray[np.int16]:
        """(side, position)."""
        return count(self.held)

    def take(self, at: Integers) -> Positions:
        """The positions with these indexes, which may repeat."""
        return self._mapped(lambda array: array.take(at, axis=-1))

    def where(self, chosen: Flags, others: Positions) -> Positions:
        """These positions where `chosen`, and elsewhere those of `others`."""
        fields: list[Any] = [
            None if mine is None or theirs is None else np.where(chosen, mine, theirs)
            for mine, theirs in zip(self._arrays(), others._arrays(), strict=True)
        ]
        return Positions(*fields)

    def turned(self) -> Positions:
        """The same boards and turn counts, with the other side to move."""
        originals = self.originals
        if originals is not None:
            turned = (each.replace(to_move=each.to_move.opponent) for each in originals)
            originals = np.fromiter(turned, object)
        return Positions(
            self.pawns[::-1],
            self.targets[::-1],
            ~self.is_blue,
            self.turn_counts,
            self.reserves[::-1],
            self.losses[::-1],
            self.scores_to_win,
            self.formations,
            originals,
        )

    def __len__(self) -> int:
        return len(self.is_blue)

    @overload
    def __getitem__(self, index: int) -> Position: ...
    @overload
    def __getitem__(self, index: slice) -> Positions: ...
    def __getitem__(self, index: int | slice) -> Position | Positions:
        if isinstance(index, slice):
            return self._mapped(lambda array: array[..., index])
        if self.originals is not None:
            original: Position = self.originals[index]
            return original
        masks, reserves, losses = self._masks[index], self.reserves, self.losses
        blue, red = (0, 1) if self.is_blue[index] else (1, 0)
        return Position(
            self.formations[index],
            int.from_bytes(masks[blue], "little"),
            int.from_bytes(masks[red], "little"),
            RED if blue else BLUE,
            self.turn_counts.item(index),
            (reserves.item(blue, index), reserves.item(red, index)),
            (losses.item(blue, index), losses.item(red, index)),
        )

    @functools.cached_property
    def _masks(self) -> list[list[bytes]]:
        masks = as_bytes(self.pawns)
        listed: list[list[bytes]] = masks.view(f"V{masks.shape[-1]}")[..., 0].tolist()
        return listed

    def _arrays(self) -> tuple[Any, ...]:
        arrays: tuple[Any, ...] = _FIELDS(self)
        return arrays

    def _mapped(self, change: Callable[[NDArray[Any]], NDArray[Any]]) -> Positions:
        fields: list[Any] = [None if array is None else change(array) for array in self._arrays()]
        return Positions(*fields)


_FIELDS = operator.attrgetter(*attrs.fields_dict(Positions))
