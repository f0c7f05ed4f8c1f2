"""Keeps the tables within their limits. Each function runs in a transaction that is alone."""

import sqlalchemy as sa

from creator_frontend_web.errors import FullError, TooManyError
from creator_frontend_web.limits import Limits
from creator_frontend_web.sql.schema import matches, memories, page_entries

_DAY_SECONDS = 24 * 3600
_UNPLAYED_SECONDS = 3600


def expiry(limits: Limits, now: float) -> float:
    """Return the time before which a match must have last changed to be gone."""
    return now - limits.max_idle_days * _DAY_SECONDS


def make_room_for_match(
    connection: sa.Connection, limits: Limits, visitor: str, now: float
) -> None:
    """Drop what may be dropped for one more match; or raise `TooManyError` or `FullError`."""
    connection.execute(matches.delete().where(matches.c.updated < expiry(limits, now)))
    most = limits.max_matches_per_visitor
    if not _fit(connection, matches, most, matches.c.visitor == visitor, matches.c.finished):
        raise TooManyError(f"You are at the limit of {most:,} unfinished matches. Resign one.")
    unplayed = (matches.c.plies == 0) & (matches.c.updated < now - _UNPLAYED_SECONDS)
    if not _fit(connection, matches, limits.max_matches, sa.true(), unplayed):
        raise FullError(f"The server is at its limit of {limits.max_matches:,} matches. Try later.")


def make_room_for_memory(connection: sa.Connection, limits: Limits) -> None:
    """Drop the longest-unchanged memories, so that one more fits."""
    _fit(connection, memories, limits.max_memories, sa.true(), sa.true())


def make_room_for_page_entry(
    connection: sa.Connection, limits: Limits, page: str, now: float
) -> None:
    """Drop every page's expired entries; raise `FullError` if one more of this page won't fit."""
    connection.execute(page_entries.delete().where(page_entries.c.updated < expiry(limits, now)))
    most = limits.max_page_entries
    if not _fit(connection, page_entries, most, page_entries.c.page == page, sa.false()):
        raise FullError(f"This page is at its limit of {most:,} saved items. Try later.")


def _fit(
    connection: sa.Connection,
    table: sa.Table,
    most: int,
    counted: sa.ColumnElement[bool],
    spare: sa.ColumnElement[bool],
) -> bool:
    """Drop the oldest `spare` rows until fewer than `most` are `counted`; say if that worked."""
    count = sa.select(sa.func.count()).select_from(table).where(counted)
    excess = connection.execute(count).scalar_one() + 1 - most
    if excess <= 0:
        return True
    key = table.primary_key.columns
    oldest = sa.select(*key).where(counted, spare).order_by(table.c.updated).limit(excess)
    return connection.execute(table.delete().where(sa.tuple_(*key).in_(oldest))).rowcount == excess
