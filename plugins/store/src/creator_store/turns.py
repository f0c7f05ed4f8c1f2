"""A match's turns: a row for each that is played here, and compressed blocks for an import."""

import functools
import zlib
from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

import msgspec
import sqlalchemy as sa

import creator_core as cc
from creator_core.store import LazyTurns, StoredMatch
from creator_store.database import Database
from creator_store.encoding import encoded
from creator_store.schema import matches, turns

Rows: TypeAlias = Sequence[tuple[int, str | bytes]]
"""Each row's first ply, and its JSON or its block."""

# A block starts at a multiple of this.
_BLOCK = 256

_OF_THE_MATCH = turns.c.match_id == sa.bindparam("match")
_RANGE = (
    sa.select(turns.c.ply, turns.c.turn, turns.c.packed)
    .where(_OF_THE_MATCH, turns.c.revision <= sa.bindparam("revision"))
    .where(turns.c.ply >= sa.bindparam("block"), turns.c.ply < sa.bindparam("stop"))
    .where((turns.c.ply >= sa.bindparam("start")) | turns.c.packed.is_not(None))
    .order_by(turns.c.ply)
)
_REVISION = sa.select(matches.c.revision).where(matches.c.id == sa.bindparam("match"))
ADD_ONE = turns.insert()
_DROP = turns.delete().where(_OF_THE_MATCH, turns.c.ply >= sa.bindparam("first"))
_GET_BLOCK = sa.select(turns.c.packed, turns.c.revision).where(
    _OF_THE_MATCH, turns.c.ply == sa.bindparam("first"), turns.c.packed.is_not(None)
)
_BYTES = sa.select(
    sa.func.sum(sa.func.coalesce(sa.func.length(turns.c.packed), sa.func.length(turns.c.turn)))
).where(_OF_THE_MATCH)


class PackedTurns(LazyTurns[Any]):
    """Turns in their rows, which are small enough to hand to a worker or take from one."""

    def __init__(self, match_id: str, count: int, rows: Rows) -> None:
        super().__init__(count, functools.partial(_unpacked, match_id, rows))
        self.rows = rows


def pack(played: Sequence[Any]) -> Rows:
    """Turns as blocks."""
    if isinstance(played, PackedTurns):
        return played.rows
    blocks = ((first, played[first : first + _BLOCK]) for first in range(0, len(played), _BLOCK))
    return [(first, _compressed(list(map(encoded, block)))) for first, block in blocks]


def one_by_one(match: StoredMatch) -> list[dict[str, Any]]:
    """The values for `ADD_ONE`, for each turn that is new in this revision."""
    shared = {"match_id": match.id, "revision": match.revision}
    numbered = enumerate(match.turns[match.kept :], match.kept)
    return [{**shared, "ply": ply, "turn": encoded(turn).decode()} for ply, turn in numbered]


def add_blocks(connection: sa.Connection, match_id: str, revision: int, blocks: Rows) -> None:
    """Store what `pack` gave."""
    shared = {"match_id": match_id, "revision": revision, "turn": ""}
    if blocks:
        connection.execute(
            turns.insert(), [{**shared, "ply": ply, "packed": block} for ply, block in blocks]
        )


def take_back(connection: sa.Connection, match_id: str, kept: int) -> None:
    """Drop the turns from `kept` on."""
    first = kept - kept % _BLOCK
    block = connection.execute(_GET_BLOCK, {"match": match_id, "first": first}).first()
    lines = _lines(match_id, first, block.packed) if block else []
    cuts_block = block and first + len(lines) > kept
    connection.execute(_DROP, {"match": match_id, "first": first if cuts_block else kept})
    if block and cuts_block and kept > first:
        add_blocks(
            connection, match_id, block.revision, [(first, _compressed(lines[: kept - first]))]
        )


def stored_bytes(connection: sa.Connection, match_id: str) -> int:
    """How much a match's turns take."""
    return connection.execute(_BYTES, {"match": match_id}).scalar() or 0


def read_rows(database: Database, match_id: str, revision: int, start: int, stop: int) -> Rows:
    """The rows that hold some turns of one revision, less any that were taken back since."""
    which = {"match": match_id, "revision": revision, "start": start, "stop": stop}
    rows = database.fetch(_RANGE, **which, block=start - start % _BLOCK)
    return [(ply, text if packed is None else packed) for ply, text, packed in rows]


def read(database: Database, match_id: str, revision: int, start: int, stop: int) -> list[Any]:
    """Some turns of one revision. One that has been taken back since raises `StaleError`."""
    try:
        return _unpacked(
            match_id, read_rows(database, match_id, revision, start, stop), start, stop
        )
    except cc.DamagedError:
        require_revision(database, match_id, revision)
        raise


def require_revision(database: Database, match_id: str, revision: int) -> None:
    """Raise `StaleError` if the match has moved on, which would explain a missing turn."""
    if [kept for (kept,) in database.fetch(_REVISION, match=match_id)] != [revision]:
        raise cc.StaleError


def _unpacked(match_id: str, rows: Rows, start: int, stop: int) -> list[Any]:
    texts = dict(_texts(match_id, rows, start, stop))
    found = []
    for ply in range(start, stop):
        try:
            found.append(msgspec.json.decode(texts[ply]))
        except (KeyError, msgspec.DecodeError):
            missing = cc.tr("turn {number} is missing", number=ply + 1)
            fault = _unreadable(ply) if ply in texts else missing
            raise cc.DamagedError.of(match_id, fault) from None
    return found


def _texts(match_id: str, rows: Rows, start: int, stop: int) -> Iterator[tuple[int, str | bytes]]:
    for ply, content in rows:
        if isinstance(content, str):
            yield ply, content
        elif start - _BLOCK < ply < stop:
            yield from enumerate(_lines(match_id, ply, content), ply)


def _compressed(lines: Sequence[bytes]) -> bytes:
    return zlib.compress(b"\n".join(lines))


def _lines(match_id: str, first: int, block: bytes) -> list[bytes]:
    try:
        return zlib.decompress(block).split(b"\n")
    except zlib.error:
        raise cc.DamagedError.of(match_id, _unreadable(first)) from None


def _unreadable(ply: int) -> str:
    return cc.tr("turn {number} cannot be read", number=ply + 1)
