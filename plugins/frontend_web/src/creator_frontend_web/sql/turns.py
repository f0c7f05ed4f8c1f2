"""A stored match's turns, read only when they are asked for."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, overload

import sqlalchemy as sa

import creator_core as cc
from creator_frontend_web.errors import StaleError
from creator_frontend_web.sql.database import Database
from creator_frontend_web.sql.schema import turns

# Asked for one turn, it reads those before it too: callers that do so walk backwards.
_PAGE = 16


_RANGE = (
    sa.select(turns.c.turn)
    .where(turns.c.match_id == sa.bindparam("match_id"))
    .where(turns.c.ply >= sa.bindparam("start"), turns.c.ply < sa.bindparam("stop"))
    .where(turns.c.revision <= sa.bindparam("revision"))
    .order_by(turns.c.ply)
)


@dataclass(eq=False)
class StoredTurns(Sequence[cc.PlayedTurn]):
    """The turns of one revision. Reading one that has since been undone raises `StaleError`."""

    database: Database
    match_id: str
    revision: int
    plies: int
    formation_text: str
    latest: Sequence[Mapping[str, Any]]
    """The last few, which came with the match, so that most requests need no query."""
    _known: dict[int, cc.PlayedTurn] = field(default_factory=dict)

    def __len__(self) -> int:
        return self.plies

    def __iter__(self) -> Iterator[cc.PlayedTurn]:
        return iter(self[:])

    @overload
    def __getitem__(self, index: int) -> cc.PlayedTurn: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[cc.PlayedTurn]: ...
    def __getitem__(self, index: int | slice) -> cc.PlayedTurn | Sequence[cc.PlayedTurn]:
        if isinstance(index, slice):
            wanted = range(self.plies)[index]
            if missing := [ply for ply in wanted if ply not in self._known]:
                self._load(min(missing), max(missing) + 1)
            return tuple(self._known[ply] for ply in wanted)
        ply = range(self.plies)[index]
        if ply not in self._known:
            is_at_hand = ply >= self.plies - len(self.latest)
            self._load(ply if is_at_hand else max(ply + 1 - _PAGE, 0), ply + 1)
        return self._known[ply]

    def _load(self, start: int, stop: int) -> None:
        first = self.plies - len(self.latest)
        older = self._read(start, min(stop, first)) if start < first else []
        newer = self.latest[max(start - first, 0) : max(stop - first, 0)]
        for ply, data in enumerate([*older, *newer], start):
            self._known[ply] = cc.PlayedTurn.from_json(
                data, cc.Formation.parse(self.formation_text)
            )

    def _read(self, start: int, stop: int) -> list[Mapping[str, Any]]:
        which = {"match_id": self.match_id, "revision": self.revision, "start": start, "stop": stop}
        with self.database.reading() as connection:
            texts = connection.execute(_RANGE, which).scalars().all()
        if len(texts) != stop - start:
            raise StaleError
        return [json.loads(text) for text in texts]
