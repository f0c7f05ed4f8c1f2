"""A player's challenges and unfinished matches."""

import logging
from collections.abc import Callable, Collection
from typing import TypedDict

from creator_core.store import StoredMatch, label
from creator_frontend_web.matches.match_json import AnyMatch
from creator_frontend_web.matches.screens import screen_of
from creator_frontend_web.people.routes import LobbyClock, clock_terms
from creator_frontend_web.serving.routes import Routes
from creator_frontend_web.serving.visit import Visit
from creator_frontend_web.serving.watching import Watch, watched
from creator_store import inbox, topics, tournaments
from creator_store.errors import UnavailableError

_REST_SECONDS = 0.25

_log = logging.getLogger(__name__)

routes = Routes()


class InboxEntry(TypedDict):
    """A match. `opponents` are the other people who have a name, or the one who is challenged.

    It is `waiting` while a seat is open, and `unplayed` while other people await your first move.
    `tournament` is the id of one that paired it, and `tournament_name` its name.
    """

    id: str
    revision: int
    url: str
    game: str
    game_name: str
    title: str
    opponents: list[str]
    clock: LobbyClock | None
    rated: bool
    tournament: str | None
    tournament_name: str | None
    waiting: bool
    unplayed: bool
    your_turn: bool


class Inbox(TypedDict):
    """`challenges` are for you to `join` or `decline`. `matches` are up to 100 unfinished ones.

    Your own challenges are in `declined` for ten minutes after that answer. Only a player who is
    `named` can be challenged or paired.
    """

    revision: int
    named: bool
    challenges: list[InboxEntry]
    matches: list[InboxEntry]
    declined: list[InboxEntry]


@watched(routes, "/inbox")
def show_inbox(visit: Visit) -> Watch[Inbox]:
    """It moves on when a match of yours is made, filled or ended. For turns, watch the match."""
    store, key = visit.site.store, topics.inbox(visit.client().player or "")

    def show(revision: int, asker: str | None) -> Inbox:
        player, database = asker or "", store.database
        untaken = inbox.untaken(database, player, store.room.now())
        return {
            "revision": revision,
            "named": bool(store.names_of([player])),
            "challenges": _entries(visit, player, inbox.challenges(database, player)),
            "matches": _entries(visit, player, inbox.unfinished(database, player)),
            "declined": _entries(visit, player, untaken, lambda it: it.notes.cause == "declined"),
        }

    return Watch(
        store.topics,
        key,
        lambda: store.topic(key),
        show,
        is_secret=lambda _: True,
        rest_seconds=_REST_SECONDS,
    )


def _entries(
    visit: Visit, player: str, ids: Collection[str], wanted: Callable[[AnyMatch], bool] = bool
) -> list[InboxEntry]:
    def entry(read: Callable[[], StoredMatch]) -> InboxEntry | None:
        try:
            match = visit.site.host.resume(read())
            return _entry(visit, match, player) if wanted(match) else None
        except UnavailableError:
            raise
        except Exception as fault:  # noqa: BLE001 - one match must not take the inbox with it
            _log.debug("An inbox leaves out a match: %r", fault)
            return None

    entries = list(filter(None, map(entry, visit.site.store.each_of(ids)))) if ids else []
    pairing = {each["tournament"] for each in entries if each["tournament"]}
    names = tournaments.names_of(visit.site.store.database, pairing)
    return [{**each, "tournament_name": names.get(each["tournament"] or "")} for each in entries]


def _entry(visit: Visit, match: AnyMatch, player: str) -> InboxEntry:
    held, waiting, notes = match.seats_of(player), bool(match.open_seats), match.notes
    owes = any(seat.owes and not seat.agent and seat.name in held for seat in match.seats)
    others = [name for seat, name in match.labels.items() if match.owners[seat] != player]
    if match.unowned_seats and notes.invitee not in ("", player):
        others += [label(*each) for each in match.venue.names_of([notes.invitee]).items()]
    plays_here = match.by_link and not waiting and notes.screen in ("", player)
    return {
        "id": match.id,
        "revision": match.revision,
        "url": screen_of(visit, match.game_id, match.id),
        "game": match.game_id,
        "game_name": visit.site.registry.games[match.game_id].name,
        "title": match.game.summary(match, player if held else "")["title"],
        "opponents": others,
        "clock": clock_terms(match),
        "rated": match.rated,
        "tournament": notes.tournament or None,
        "tournament_name": None,
        "waiting": waiting,
        "unplayed": plays_here and not match.outcome and not _has_moved(match, owes=owes),
        "your_turn": owes and (match.game.simultaneous or not waiting),
    }


def _has_moved(match: AnyMatch, *, owes: bool) -> bool:
    if match.game.simultaneous:
        return match.turn_count > 0 or not owes
    return match.turn_count > (1 if owes else 0)
