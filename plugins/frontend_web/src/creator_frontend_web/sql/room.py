"""Keeps the tables within their limits, and each visitor and address within its share of them."""

import hashlib
from typing import NamedTuple

import sqlalchemy as sa

import creator_core as cc
from creator_frontend_web.clients import asking
from creator_frontend_web.errors import FullError, TooManyError
from creator_frontend_web.limits import Limits
from creator_frontend_web.shares import address_share, is_scarce, visitor_share
from creator_frontend_web.sql.schema import (
    formations,
    listings,
    matches,
    memories,
    page_entries,
    players,
    profiles,
    reviews,
)

_DAY_SECONDS = 24 * 3600
_UNPLAYED_SECONDS = 3600
_MEGABYTE = 1_000_000


class _Use(NamedTuple):
    rows: int
    size: int


def expiry(limits: Limits, now: float) -> float:
    """Return the time before which a match must have last changed to be gone."""
    return now - limits.max_idle_days * _DAY_SECONDS


def source() -> str:
    """What is stored of the asker's address: enough to count by, and too little to name it."""
    address = asking.get().address
    return hashlib.sha256(address.encode()).hexdigest()[:6] if address else ""


def make_room_for_match(
    connection: sa.Connection, limits: Limits, visitor: str, size: int, now: float
) -> None:
    """Drop what may be dropped for one more match; or raise `TooManyError` or `FullError`."""
    connection.execute(matches.delete().where(matches.c.updated < expiry(limits, now)))
    own = matches.c.visitor == visitor
    most = _Use(limits.max_matches_per_visitor, limits.max_megabytes_per_visitor * _MEGABYTE)
    # One that all its players have removed can no longer be found and resigned.
    is_listed = sa.exists().where(listings.c.match_id == matches.c.id, ~listings.c.removed)
    if _fit(connection, most, size, own, matches.c.finished | ~is_listed) is None:
        if _use(connection, own).rows >= most.rows:
            raise TooManyError(
                f"You are at the limit of {most.rows:,} unfinished matches. Resign one."
            )
        raise _too_large(limits)
    most = _Use(limits.max_matches, limits.max_megabytes * _MEGABYTE)
    unplayed = (matches.c.plies == 0) & (matches.c.updated < now - _UNPLAYED_SECONDS)
    used = _fit(connection, most, size, sa.true(), unplayed)
    if used is None:
        limit = f"{most.rows:,} matches or {limits.max_megabytes:,} MB"
        raise FullError(f"The server is at its limit of {limit}. Try later.")
    if _crowds_others(connection, used, most, source(), unplayed):
        raise _crowding()


def require_room_to_grow(connection: sa.Connection, limits: Limits, match_id: str) -> None:
    """Refuse a match that has grown past its starter's share, or its address's."""
    row = connection.execute(matches.select().where(matches.c.id == match_id)).one()
    own, everything = (
        _use(connection, matches.c.visitor == row.visitor),
        _use(connection, sa.true()),
    )
    if own.size > limits.max_megabytes_per_visitor * _MEGABYTE:
        raise _too_large(limits)
    most = limits.max_megabytes * _MEGABYTE
    is_held = row.source and is_scarce(everything.size, most)
    if is_held and _use(connection, matches.c.source == row.source).size >= address_share(most):
        raise _crowding()


def require_room_in_lobby(connection: sa.Connection, limits: Limits, match: cc.StoredMatch) -> None:
    """Refuse a new challenge from one whose challenges would push others' out of the lobby."""
    if match.lobby != "open":
        return
    theirs = sa.select(matches.c.id).filter_by(lobby="open", visitor=match.starter)
    listed, most = connection.scalars(theirs).all(), limits.max_challenges_per_visitor
    if match.id not in listed and len(listed) >= most:
        raise TooManyError(f"You are at the limit of {most:,} challenges in the lobby. Abort one.")


def make_room_for_memory(connection: sa.Connection, limits: Limits) -> None:
    """Drop the longest-unchanged memories, so that one more fits."""
    _drop_oldest(connection, memories, _count(connection, memories) + 1 - limits.max_memories)


def make_room_for_review(connection: sa.Connection, limits: Limits) -> None:
    """As for a memory."""
    _drop_oldest(connection, reviews, _count(connection, reviews) + 1 - limits.max_reviews)


def make_room_for_profile(connection: sa.Connection, limits: Limits) -> None:
    """As for a memory; but an address cannot push out more than its share of others' progress."""
    used = _count(connection, profiles)
    _require_share(connection, profiles, used, limits.max_profiles)
    is_named = sa.exists().where(players.c.id == profiles.c.player)
    _drop_oldest(connection, profiles, used + 1 - limits.max_profiles, ~is_named)


def require_room_for_name(connection: sa.Connection, limits: Limits) -> None:
    """Refuse one more name. None is ever dropped to make room."""
    if (used := _count(connection, players)) >= limits.max_names:
        raise FullError(f"The server is at its limit of {limits.max_names:,} names.")
    _require_share(connection, players, used, limits.max_names)


def require_room_for_formations(
    connection: sa.Connection, limits: Limits, own: int, more: int
) -> None:
    """Refuse `more` formations beside a visitor's `own`. None is ever dropped to make room."""
    if own + more > (most := limits.max_formations_per_visitor):
        raise TooManyError(
            f"You can keep {most:,} formations here, and this would make {own + more:,}. "
            "Export and delete some."
        )
    used = _count(connection, formations)
    if used + more > limits.max_formations:
        raise FullError(f"The server is at its limit of {limits.max_formations:,} formations.")
    _require_share(connection, formations, used, limits.max_formations)


def make_room_for_page_entry(
    connection: sa.Connection, limits: Limits, page: str, now: float
) -> None:
    """Drop every page's expired entries; refuse if one more of this page won't fit."""
    connection.execute(page_entries.delete().where(page_entries.c.updated < expiry(limits, now)))
    most, columns = limits.max_page_entries, page_entries.c

    def count(*conditions: sa.ColumnElement[bool]) -> int:
        return _count(connection, page_entries, columns.page == page, *conditions)

    if (used := count()) >= most:
        raise FullError(f"This page is at its limit of {most:,} saved items. Try later.")
    if (player := asking.get().player) and count(columns.visitor == player) >= visitor_share(most):
        raise TooManyError(f"You are at the limit of {visitor_share(most):,} saved items here.")
    _require_share(connection, page_entries, used, most, columns.page == page)


def _require_share(
    connection: sa.Connection,
    table: sa.Table,
    used: int,
    most: int,
    *conditions: sa.ColumnElement[bool],
) -> None:
    if source() and is_scarce(used, most):
        held = _count(connection, table, table.c.source == source(), *conditions)
        if held >= address_share(most):
            raise _crowding()


def _drop_oldest(
    connection: sa.Connection, table: sa.Table, excess: int, *spare: sa.ColumnElement[bool]
) -> None:
    if excess > 0:
        key = table.primary_key.columns
        oldest = sa.select(*key).where(*spare).order_by(table.c.updated).limit(excess)
        connection.execute(table.delete().where(sa.tuple_(*key).in_(oldest)))


def _crowds_others(
    connection: sa.Connection, used: _Use, most: _Use, source: str, spare: sa.ColumnElement[bool]
) -> bool:
    if not source or not any(map(is_scarce, used, most)):
        return False
    share = (
        max(1, int(address_share(limit))) if is_scarce(amount, limit) else limit
        for amount, limit in zip(used, most, strict=True)
    )
    # At its share, an address can still trade a match that nobody began for a new one.
    theirs = matches.c.source == source
    held, allowed = _use(connection, theirs), _Use(*share)
    if held.rows >= allowed.rows:
        allowed = allowed._replace(rows=held.rows)
    return _fit(connection, allowed, 0, theirs, spare) is None


def _fit(
    connection: sa.Connection,
    most: _Use,
    size: int,
    counted: sa.ColumnElement[bool],
    spare: sa.ColumnElement[bool],
) -> _Use | None:
    """Drop the oldest `spare` matches until one of `size` fits among the `counted`.

    Returns what those then use; None if it cannot be done, and the caller must roll back.
    """
    rows, used = _use(connection, counted)
    if rows < most.rows and used + size <= most.size:
        return _Use(rows, used)
    oldest = sa.select(matches.c.id, matches.c.size).where(counted, spare)
    for match_id, freed in connection.execute(oldest.order_by(matches.c.updated)).all():
        connection.execute(matches.delete().where(matches.c.id == match_id))
        rows, used = rows - 1, used - freed
        if rows < most.rows and used + size <= most.size:
            return _Use(rows, used)
    return None


def _use(connection: sa.Connection, counted: sa.ColumnElement[bool]) -> _Use:
    query = sa.select(sa.func.count(), sa.func.sum(matches.c.size)).where(counted)
    rows, size = connection.execute(query).one()
    return _Use(rows, size or 0)


def _count(connection: sa.Connection, table: sa.Table, *conditions: sa.ColumnElement[bool]) -> int:
    query = sa.select(sa.func.count()).select_from(table).where(*conditions)
    return connection.execute(query).scalar_one()


def _too_large(limits: Limits) -> TooManyError:
    return TooManyError(
        f"Your matches are at the limit of {limits.max_megabytes_per_visitor:,} MB. Resign one, "
        "and start another to drop it."
    )


def _crowding() -> TooManyError:
    return TooManyError("The server is nearly full, and this address has had its share. Try later.")
