"""What waits for a player: challenges by name, and unfinished matches."""

import sqlalchemy as sa

from creator_core import tr
from creator_core.store import StoredMatch
from creator_store import accounts, club, deletion, topics
from creator_store.database import Database
from creator_store.errors import TooManyError
from creator_store.room import DAY, Room
from creator_store.schema import listings, matches, players
from creator_store.usage import count

_MOST_LISTED = 100
_MOST_WAITING, _MOST_UNTAKEN = 20, 3
_LATELY_SECONDS = 600

_IDS = sa.select(matches.c.id).limit(_MOST_LISTED)
_LATEST = matches.c.updated.desc()


def touch(connection: sa.Connection, match: StoredMatch) -> None:
    """Have the inboxes of all whom a match concerns move on."""
    concerned = {*match.owners.values(), *filter(None, [match.invitee])}
    topics.touch(connection, *map(topics.inbox, concerned))


def challenges(database: Database, player: str, *, even_shut_out: bool = False) -> list[str]:
    """The ids of the matches that wait for a player's answer."""
    query = _IDS.where(matches.c.invitee == player, ~matches.c.finished)
    if not even_shut_out:
        query = query.where(club.lets_in(matches.c.visitor))
    return [id for (id,) in database.fetch(query.order_by(_LATEST))]


def unfinished(database: Database, player: str) -> list[str]:
    """The ids of those in a player's list. If they are too many, those with other people."""
    query = _IDS.where(deletion.listed_by(player, ~listings.c.removed), ~matches.c.finished)
    return [id for (id,) in database.fetch(query.order_by(~deletion.is_shared(player), _LATEST))]


def untaken(database: Database, player: str, now: float) -> list[str]:
    """The ids of a player's challenges by name that have lately been declined or withdrawn."""
    theirs = matches.c.visitor == player, matches.c.invitee.is_not(None), matches.c.finished
    query = _IDS.where(*theirs, matches.c.updated > now - _LATELY_SECONDS)
    return [id for (id,) in database.fetch(query)]


def require_room(connection: sa.Connection, match: StoredMatch, room: Room) -> None:
    """Raise `TooManyError` if a new match is a challenge that would pester its player."""
    if not match.invitee:
        return
    same = matches.c.visitor == match.starter
    if not accounts.is_named(connection, match.starter):
        # A new cookie costs nothing, so the nameless of one address count as one.
        is_nameless = ~sa.exists().where(players.c.id == matches.c.visitor)
        same |= is_nameless & (matches.c.source == room.source(match.starter))

    def sent(*which: sa.ColumnElement[bool]) -> int:
        return count(connection, matches, matches.c.invitee == match.invitee, *which)

    if sent(same, ~matches.c.finished):
        raise TooManyError(tr("Your last challenge to that player still waits for an answer."))
    if sent(same, matches.c.updated > room.now() - _LATELY_SECONDS) >= _MOST_UNTAKEN:
        raise TooManyError(tr("That player has not taken your last challenges. Wait ten minutes."))
    if sent(~matches.c.finished, matches.c.updated > room.now() - DAY) >= _MOST_WAITING:
        raise TooManyError(tr("That player has too many challenges to answer. Try again later."))
