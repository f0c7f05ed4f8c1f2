"""The turns of a match."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar, overload

T = TypeVar("T")


class History(Sequence[T]):
    """An immutable sequence of turns that grows in constant time.

    It never copies the turns that it starts from, so a store can hand them over lazily.
    """

    __slots__ = ("_added", "_added_count", "_stored", "kept")

    def __init__(self, stored: Sequence[T] = ()) -> None:
        self._stored = stored
        self.kept = len(stored)
        """How many of the turns that it started from are still in it; the rest are new."""
        self._added: list[T] = []
        self._added_count = 0

    def extended(self, *turns: T) -> History[T]:
        """This history and some more turns."""
        # Histories share one list until two of them branch.
        branching = len(self._added) != self._added_count
        added = self._added[: self._added_count] if branching else self._added
        added += turns
        return self._with(self.kept, added, len(added))

    def shortened(self) -> History[T]:
        """This history without its last turn."""
        if self._added_count:
            return self._with(self.kept, self._added, self._added_count - 1)
        return self._with(self.kept - 1, [], 0)

    def _with(self, kept: int, added: list[T], added_count: int) -> History[T]:
        other: History[T] = History.__new__(History)
        other._stored, other.kept = self._stored, kept
        other._added, other._added_count = added, added_count
        return other

    def __len__(self) -> int:
        return self.kept + self._added_count

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[T]: ...
    def __getitem__(self, index: int | slice) -> T | Sequence[T]:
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

    def __iter__(self) -> Iterator[T]:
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


class LazyTurns(Sequence[T]):
    """`count` turns that are kept elsewhere: `read(start, stop)` fetches each when first needed.

    `latest` are the last few, if those are at hand. Asked for one turn, it fetches the `page` that
    ends there, since callers that do so walk backwards.
    """

    def __init__(
        self,
        count: int,
        read: Callable[[int, int], Sequence[T]],
        *,
        latest: Sequence[T] = (),
        page: int = 1,
    ) -> None:
        self._count, self._read, self._page = count, read, page
        self._known = dict(enumerate(latest, count - len(latest)))

    @classmethod
    def converted(cls, turns: Sequence[Any], convert: Callable[[Any], T]) -> LazyTurns[T]:
        """Other turns, each converted when first needed."""
        return cls(len(turns), lambda start, stop: [convert(turn) for turn in turns[start:stop]])

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[T]:
        return iter(self[:])

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[T]: ...
    def __getitem__(self, index: int | slice) -> T | Sequence[T]:
        if isinstance(index, slice):
            wanted = range(self._count)[index]
            if missing := [at for at in wanted if at not in self._known]:
                self._fetch(min(missing), max(missing) + 1)
            return tuple(self._known[at] for at in wanted)
        at = range(self._count)[index]
        if at not in self._known:
            self._fetch(max(at + 1 - self._page, 0), at + 1)
        return self._known[at]

    def _fetch(self, start: int, stop: int) -> None:
        self._known.update(enumerate(self._read(start, stop), start))
