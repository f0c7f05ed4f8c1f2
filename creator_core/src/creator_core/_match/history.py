"""The turns of a match."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, overload

from creator_core._match.played_turn import PlayedTurn


class History(Sequence[PlayedTurn]):
    """An immutable sequence of turns that grows in constant time.

    It never copies the turns that it starts from, so a store can hand them over lazily.
    """

    __slots__ = ("_added", "_added_count", "_stored", "kept")

    def __init__(self, stored: Sequence[PlayedTurn] = ()) -> None:
        self._stored = stored
        self.kept = len(stored)
        """How many of the turns that it started from are still in it; the rest are new."""
        self._added: list[PlayedTurn] = []
        self._added_count = 0

    def extended(self, *turns: PlayedTurn) -> History:
        """This history and some more turns."""
        # Histories share one list until two of them branch.
        branching = len(self._added) != self._added_count
        added = self._added[: self._added_count] if branching else self._added
        added += turns
        return self._with(self.kept, added, len(added))

    def shortened(self) -> History:
        """This history without its last turn."""
        if self._added_count:
            return self._with(self.kept, self._added, self._added_count - 1)
        return self._with(self.kept - 1, [], 0)

    def _with(self, kept: int, added: list[PlayedTurn], added_count: int) -> History:
        other = History.__new__(History)
        other._stored, other.kept = self._stored, kept
        other._added, other._added_count = added, added_count
        return other

    def __len__(self) -> int:
        return self.kept + self._added_count

    @overload
    def __getitem__(self, index: int) -> PlayedTurn: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[PlayedTurn]: ...
    def __getitem__(self, index: int | slice) -> PlayedTurn | Sequence[PlayedTurn]:
        if isinstance(index, slice):
            wanted = range(len(self))[index]
            if wanted.step != 1:
                return tuple(self)[index]
            start, stop, kept = wanted.start, wanted.stop, self.kept
            # One slice, not a look-up for each turn: the stored turns may be in a database.
            stored = self._stored[start : min(stop, kept)] if start < min(stop, kept) else ()
            return (*stored, *self._added[max(start - kept, 0) : max(stop - kept, 0)])
        at = range(len(self))[index]
        return self._stored[at] if at < self.kept else self._added[at - self.kept]

    def __iter__(self) -> Iterator[PlayedTurn]:
        return iter(self[:])

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, History | list | tuple):
            return NotImplemented
        return self[:] == tuple(other)

    def __hash__(self) -> int:
        return hash(self[:])

    def __reduce__(self) -> tuple[Any, ...]:
        return History, (self[:],)

    def __repr__(self) -> str:
        return f"<History of {len(self)} turns>"
