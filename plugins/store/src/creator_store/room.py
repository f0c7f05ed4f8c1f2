"""Refuses what is new once a limit, or an address's share of one, is reached.

Only a review, and a match that was never begun, ever give way. None of it touches the owner.
"""

import hashlib
import logging
import math
from collections.abc import Callable

import sqlalchemy as sa

import creator_core as cc
from creator_core import tr, trn
from creator_core.store import StoredMatch
from creator_store import owner
from creator_store.deletion import delete_matches
from creator_store.errors import FullError, TooManyError
from creator_store.limits import Limits, address_share, is_scarce, visitor_share
from creator_store.schema import (
    formations,
    listings,
    matches,
    memories,
    page_entries,
    players,
    profiles,
    reviews,
    tournaments,
)
from creator_store.usage import MEGABYTE, Gauge, Use, census, count, use

DAY = 24 * 3600
_UNBEGUN_SECONDS = 3600
_CHALLENGES_A_DAY_FROM_AN_ADDRESS = 100
_TOURNAMENTS_OF_A_PLAYER = 100
# Past this many, counting the matches for each new one would hold up everybody's moves.
_QUICKLY_COUNTED, _RECOUNT_SECONDS = 10_000, 60

_log = logging.getLogger("creator")


class Room:
    """Each `require_…` raises `TooManyError` or `FullError`, and the caller must then roll back."""

    def __init__(self, limits: Limits, clock: Callable[[], float]) -> None:
        self.limits, self.now = limits, clock
        self.address_of: Callable[[str], str] = lambda _: ""
        self._gauge = Gauge(limits)
        self._counted = -math.inf, Use(0, 0)

    def source(self, player: str) -> str:
        """What is stored of a player's address: enough to count by, and too little to name it."""
        address = self.address_of(player)
        return hashlib.sha256(address.encode()).hexdigest()[:6] if address else ""

    def survey(self, connection: sa.Connection) -> None:
        """Warn of every limit that is near."""
        for field, used in census(connection).items():
            self._gauge.admits(field, used)

    def expiry(self) -> float:
        """The time before which a match, or a page's entry, must have last changed to be gone."""
        return self.now() - days * DAY if (days := self.limits.max_idle_days) else -math.inf

    def require_for_match(self, connection: sa.Connection, visitor: str, size: int) -> None:
        """One more match of a visitor's."""
        if owner.exempts(connection, visitor):
            return
        if self.limits.max_idle_days:
            idle = matches.c.updated < self.expiry(), ~owner.HAS_MATCH
            _note_idle(delete_matches(connection, *idle), "matches")
        own = use(connection, matches.c.visitor == visitor)
        self._require_of_visitor(Use(own.rows + 1, own.size + size))
        used = self._all_matches(connection)
        if not self._fits(used, size):
            used = self._drop_unbegun(connection, used, size)
        admitted = [
            self._gauge.admits("max_matches", used.rows + 1),
            self._gauge.admits("max_megabytes", (used.size + size) / MEGABYTE),
        ]
        if not all(admitted):
            raise _full("max_matches", self.limits)
        self._require_share(connection, visitor, matches, used.rows, "max_matches")
        self._require_share_of_bytes(connection, used, self.source(visitor))

    def left_for_matches(self, connection: sa.Connection, visitor: str) -> int | None:
        """How many more a visitor may have at most; None for one who has no limit."""
        if owner.exempts(connection, visitor):
            return None
        own = use(connection, matches.c.visitor == visitor)
        if own.size >= self.limits.max_megabytes_per_visitor * MEGABYTE:
            return 0
        return max(0, self.limits.max_matches_per_visitor - own.rows)

    def require_to_grow(self, connection: sa.Connection, match_id: str) -> None:
        """A match that has just been weighed."""
        its = matches.select().where(matches.c.id == match_id, ~owner.HAS_MATCH)
        if not (row := connection.execute(its).first()):
            return
        self._require_of_visitor(Use(0, use(connection, matches.c.visitor == row.visitor).size))
        self._require_share_of_bytes(connection, self._all_matches(connection), row.source)

    def require_in_lobby(self, connection: sa.Connection, match: StoredMatch) -> None:
        """A challenge, if the match is one."""
        if match.lobby != "open" or owner.is_owner(connection, match.starter):
            return
        is_open = matches.c.lobby == "open"
        theirs = sa.select(matches.c.id).where(is_open, matches.c.visitor == match.starter)
        listed, most = connection.scalars(theirs).all(), self.limits.max_challenges_per_visitor
        if match.id in listed:
            return
        if len(listed) >= most:
            raise TooManyError(
                trn(
                    "You are at the limit of {count:,} challenge in the lobby. Abort it.",
                    "You are at the limit of {count:,} challenges in the lobby. Abort one.",
                    most,
                )
            )
        source = self.source(match.starter)
        recent = matches.c.source == source, matches.c.updated > self.now() - DAY
        most = max(most, _CHALLENGES_A_DAY_FROM_AN_ADDRESS)
        if source and count(connection, matches, is_open, *recent) >= most:
            raise TooManyError(
                trn(
                    "This address has {count:,} challenge waiting. Accept it.",
                    "This address has {count:,} challenges waiting. Accept one of them.",
                    most,
                )
            )

    def has_for_memory(self, connection: sa.Connection, player: str) -> bool:
        """Whether one more memory of a player fits."""
        its_match = matches.c.id == player.removeprefix("match "), matches.c.visitor == owner.ID
        if owner.is_owner(connection, player) or count(connection, matches, *its_match):
            return True
        return self._gauge.admits("max_memories", count(connection, memories) + 1)

    def make_for_review(self, connection: sa.Connection) -> None:
        """Drop the oldest, which are made again when they are next opened."""
        visitors = ~sa.exists().where(matches.c.id == reviews.c.match_id, owner.HAS_MATCH)
        if (excess := count(connection, reviews, visitors) + 1 - self.limits.max_reviews) > 0:
            by_age = sa.select(reviews.c.match_id).where(visitors).order_by(reviews.c.updated)
            oldest = by_age.limit(excess)
            connection.execute(reviews.delete().where(reviews.c.match_id.in_(oldest)))

    def require_for_profile(self, connection: sa.Connection, player: str) -> None:
        """One more visitor's choices and progress. A name brings room for them with it."""
        if not (
            owner.exempts(connection, player) or count(connection, players, players.c.id == player)
        ):
            self._require_rows(connection, player, profiles, "max_profiles")

    def require_for_name(self, connection: sa.Connection, player: str) -> None:
        """One more name."""
        if not owner.is_owner(connection, player):
            self._require_rows(connection, player, players, "max_names")

    def require_for_formations(
        self, connection: sa.Connection, player: str, own: int, more: int
    ) -> None:
        """`more` formations beside a visitor's `own`."""
        if owner.exempts(connection, player):
            return
        if not self._gauge.admits("max_formations_per_visitor", own + more):
            raise TooManyError(
                trn(
                    "You can keep {count:,} formation here, and this would make {total:,}. "
                    "Export and delete some.",
                    "You can keep {count:,} formations here, and this would make {total:,}. "
                    "Export and delete some.",
                    self.limits.max_formations_per_visitor,
                    total=own + more,
                )
            )
        self._require_rows(connection, player, formations, "max_formations", more=more)

    def require_for_tournament(self, connection: sa.Connection, player: str) -> None:
        """One more that a player organises."""
        if owner.exempts(connection, player):
            return
        own = count(connection, tournaments, tournaments.c.organiser == player)
        if own >= _TOURNAMENTS_OF_A_PLAYER:
            raise TooManyError(
                trn(
                    "You are at the limit of {count:,} tournament. Delete it.",
                    "You are at the limit of {count:,} tournaments. Delete one.",
                    own,
                )
            )
        self._require_rows(connection, player, tournaments, "max_tournaments")

    def require_for_page_entry(self, connection: sa.Connection, player: str, page: str) -> None:
        """One more entry of a page's."""
        if self.limits.max_idle_days:
            idle = page_entries.delete().where(
                page_entries.c.updated < self.expiry(), page_entries.c.visitor != owner.ID
            )
            _note_idle(connection.execute(idle).rowcount, "entries of plugins' pages")
        its = page_entries.c.page == page
        if owner.is_owner(connection, player):
            return
        self._require_rows(connection, player, page_entries, "max_page_entries", its)
        most = visitor_share(self.limits.max_page_entries)
        if (
            player
            and count(connection, page_entries, its, page_entries.c.visitor == player) >= most
        ):
            raise TooManyError(
                trn(
                    "You are at the limit of {count:,} saved item here.",
                    "You are at the limit of {count:,} saved items here.",
                    most,
                )
            )

    def _all_matches(self, connection: sa.Connection) -> Use:
        """Exactly, unless they are many and far from their limits."""
        when, used = self._counted
        is_near = self._gauge.is_near("max_matches", used.rows) or self._gauge.is_near(
            "max_megabytes", used.size / MEGABYTE
        )
        if is_near or used.rows < _QUICKLY_COUNTED or abs(self.now() - when) > _RECOUNT_SECONDS:
            self._counted = self.now(), use(connection)
        return self._counted[1]

    def _fits(self, used: Use, size: int) -> bool:
        most = self.limits
        return used.rows < most.max_matches and used.size + size <= most.max_megabytes * MEGABYTE

    def _drop_unbegun(self, connection: sa.Connection, used: Use, size: int) -> Use:
        """By its revision too, since a game need not keep turns."""
        guest = (listings.c.match_id == matches.c.id) & (listings.c.player != matches.c.visitor)
        unbegun = sa.select(matches.c.id, matches.c.size).filter_by(revision=0, plies=0)
        unbegun = unbegun.where(
            matches.c.updated < self.now() - _UNBEGUN_SECONDS,
            ~sa.exists().where(guest),
            matches.c.visitor != owner.ID,
        )
        for match_id, freed in connection.execute(unbegun.order_by(matches.c.updated)).all():
            if delete_matches(connection, matches.c.id == match_id, matches.c.revision == 0):
                used = Use(used.rows - 1, used.size - freed)
            if self._fits(used, size):
                break
        return used

    def _require_of_visitor(self, wanted: Use) -> None:
        if not self._gauge.admits("max_matches_per_visitor", wanted.rows):
            limit = trn(
                "You are at the limit of {count:,} match.",
                "You are at the limit of {count:,} matches.",
                self.limits.max_matches_per_visitor,
            )
        elif not self._gauge.admits("max_megabytes_per_visitor", wanted.size / MEGABYTE):
            limit = tr(
                "You are at the limit of {megabytes:,} MB of matches.",
                megabytes=self.limits.max_megabytes_per_visitor,
            )
        else:
            return
        remedy = tr("Under My matches, remove some, and then delete them for good.")
        raise TooManyError(cc.joined([limit, remedy]))

    def _require_rows(
        self,
        connection: sa.Connection,
        player: str,
        table: sa.Table,
        field: str,
        *counted: sa.ColumnElement[bool],
        more: int = 1,
    ) -> None:
        used = count(connection, table, *counted)
        if not self._gauge.admits(field, used + more):
            raise _full(field, self.limits)
        self._require_share(connection, player, table, used, field, *counted)

    def _require_share(
        self,
        connection: sa.Connection,
        player: str,
        table: sa.Table,
        used: int,
        field: str,
        *counted: sa.ColumnElement[bool],
    ) -> None:
        if (source := self.source(player)) and is_scarce(used, most := getattr(self.limits, field)):
            held = count(connection, table, table.c.source == source, *counted)
            if held >= address_share(most):
                raise self._crowding(field, used)

    def _require_share_of_bytes(self, connection: sa.Connection, used: Use, source: str) -> None:
        most = self.limits.max_megabytes * MEGABYTE
        is_held = source and is_scarce(used.size, most)
        if is_held and use(connection, matches.c.source == source).size >= address_share(most):
            raise self._crowding("max_megabytes", used.size / MEGABYTE)

    def _crowding(self, field: str, used: float) -> TooManyError:
        self._gauge.warn(field, used, "refuses an address that has had its share")
        return TooManyError(
            tr("The server is nearly full, and this address has had its share. Tell its owner.")
        )


def _note_idle(deleted: int, what: str) -> None:
    if deleted:
        _log.warning("Deleted %s idle %s, as CREATOR_MAX_IDLE_DAYS asks.", deleted, what)


def _full(field: str, limits: Limits) -> FullError:
    most = getattr(limits, field)
    reached = {
        "max_matches": trn(
            "The server is at its limit of {count:,} match or {megabytes:,} MB.",
            "The server is at its limit of {count:,} matches or {megabytes:,} MB.",
            most,
            megabytes=limits.max_megabytes,
        ),
        "max_profiles": trn(
            "The server is at its limit of {count:,} visitor's saved progress.",
            "The server is at its limit of {count:,} visitors' saved progress.",
            most,
        ),
        "max_names": trn(
            "The server is at its limit of {count:,} name.",
            "The server is at its limit of {count:,} names.",
            most,
        ),
        "max_formations": trn(
            "The server is at its limit of {count:,} formation.",
            "The server is at its limit of {count:,} formations.",
            most,
        ),
        "max_tournaments": trn(
            "The server is at its limit of {count:,} tournament.",
            "The server is at its limit of {count:,} tournaments.",
            most,
        ),
        "max_page_entries": trn(
            "The server is at its limit of {count:,} saved item.",
            "The server is at its limit of {count:,} saved items.",
            most,
        ),
    }
    return FullError(cc.joined([reached[field], tr("Its owner can make room.")]))
