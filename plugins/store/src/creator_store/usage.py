"""How much of each limit is in use, and telling the server's owner when one is near."""

import logging
import time
from typing import NamedTuple

import sqlalchemy as sa

from creator_store.limits import Limits, variable
from creator_store.schema import (
    formations,
    matches,
    memories,
    page_entries,
    players,
    profiles,
    tournaments,
)

MEGABYTE = 1_000_000
# Before the three quarters at which an address is held to its share.
_NEAR = 2 / 3
_SECONDS_BETWEEN_WARNINGS = 3600
_NOUNS = {
    "max_matches": "matches",
    "max_megabytes": "MB of matches",
    "max_matches_per_visitor": "matches of one visitor's",
    "max_megabytes_per_visitor": "MB of one visitor's matches",
    "max_memories": "computers' memories",
    "max_profiles": "visitors' choices and progress",
    "max_names": "names",
    "max_formations": "formations",
    "max_formations_per_visitor": "formations of one visitor's",
    "max_tournaments": "tournaments",
    "max_page_entries": "entries of one plugin's page",
}

_log = logging.getLogger("creator")


class Use(NamedTuple):
    """What some matches take."""

    rows: int
    size: int


def use(connection: sa.Connection, *counted: sa.ColumnElement[bool]) -> Use:
    """What the matches that meet some conditions take."""
    query = sa.select(sa.func.count(), sa.func.sum(matches.c.size)).where(*counted)
    rows, size = connection.execute(query).one()
    return Use(rows, size or 0)


def count(connection: sa.Connection, table: sa.Table, *counted: sa.ColumnElement[bool]) -> int:
    """How many of a table's rows meet some conditions."""
    query = sa.select(sa.func.count()).select_from(table).where(*counted)
    return connection.execute(query).scalar_one()


def census(connection: sa.Connection) -> dict[str, float]:
    """What is in use of each limit on the whole server, by its field of `Limits`."""
    rows, size = use(connection)
    by_page = (
        sa.select(sa.func.count(page_entries.c.id).label("kept"))
        .group_by(page_entries.c.page)
        .subquery()
    )
    return {
        "max_matches": rows,
        "max_megabytes": size / MEGABYTE,
        "max_memories": count(connection, memories),
        "max_profiles": count(connection, profiles),
        "max_names": count(connection, players),
        "max_formations": count(connection, formations),
        "max_tournaments": count(connection, tournaments),
        "max_page_entries": connection.scalar(sa.select(sa.func.max(by_page.c.kept))) or 0,
    }


def described(limits: Limits, field: str, used: float) -> str:
    """Such as `12 of 50,000 names (CREATOR_MAX_NAMES)`."""
    return f"{used:,.0f} of {getattr(limits, field):,} {_NOUNS[field]} ({variable(field)})"


class Gauge:
    """Warns in the log of a limit that is near, once an hour."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._warned: dict[tuple[str, str], float] = {}

    def is_near(self, field: str, used: float) -> bool:
        """Whether so much is near a limit."""
        return bool(used >= _NEAR * getattr(self._limits, field))

    def admits(self, field: str, wanted: float) -> bool:
        """Whether a limit allows so much in all."""
        most = getattr(self._limits, field)
        if self.is_near(field, wanted):
            self.warn(
                field, min(wanted, most), "is near" if wanted <= most else "refuses what is new"
            )
        return bool(wanted <= most)

    def warn(self, field: str, used: float, news: str) -> None:
        """Unless the log has had this news of this limit lately."""
        if (now := time.monotonic()) >= self._warned.get((field, news), now):
            self._warned[field, news] = now + _SECONDS_BETWEEN_WARNINGS
            state = described(self._limits, field, used)
            _log.warning("A limit %s: %s. Raise it, or see `creator prune`.", news, state)
