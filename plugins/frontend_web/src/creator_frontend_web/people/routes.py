"""The lobby, the leaderboard, players' pages, and links to hand to people."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any, NotRequired, TypedDict, TypeVar, cast
from urllib.parse import urlsplit

import msgspec
import segno

import creator_core as cc
from creator_core import tr
from creator_core.frontend import details_of
from creator_frontend_web.matches.match_json import AnyMatch
from creator_frontend_web.matches.screens import screen_of
from creator_frontend_web.people.lobby import chosen
from creator_frontend_web.serving.bodies import PageNumber, Typed
from creator_frontend_web.serving.errors import InvalidError, NoPlayerError
from creator_frontend_web.serving.network import is_this_computer
from creator_frontend_web.serving.openapi import one_of
from creator_frontend_web.serving.routes import Routes
from creator_frontend_web.serving.site import Site
from creator_frontend_web.serving.visit import Visit
from creator_frontend_web.serving.watching import Watch, watched
from creator_store import accounts, ratings
from creator_store.accounts import Standing
from creator_store.bots import with_tokens
from creator_store.ratings import Result
from creator_store.topics import LEADERBOARD, LOBBY

T = TypeVar("T")

_CHALLENGES, _LIVE_MATCHES, _BOTS = 50, 20, 100
_LEADERS_ON_A_PAGE, _MOST_RESULTS = 100, 200
_REST_SECONDS = 1.0

routes = Routes()


class _Page(TypedDict, total=False):
    page: PageNumber
    bots: bool


class _Name(TypedDict):
    name: Typed


class Link(TypedDict):
    """An address of this site."""

    url: Annotated[str, msgspec.Meta(max_length=300)]


class LobbyClock(TypedDict):
    """A clock's terms."""

    name: str
    initial: NotRequired[int]
    increment: NotRequired[int]
    days: NotRequired[int]


class LobbyEntry(TypedDict):
    """A nameless player is null. `present` is whether any of them is there."""

    id: str
    revision: int
    url: str
    game: str
    game_name: str
    title: str
    turns: int
    players: list[Standing | None]
    open_seats: list[str]
    clock: LobbyClock | None
    rated: bool
    yours: bool
    present: bool


Entry = Annotated[dict[str, Any], one_of("LobbyEntry")]


class Lobby(TypedDict):
    """Up to 50 `challenges`, which `join` takes, 20 live `matches`, and 100 `bots` online."""

    revision: int
    challenges: list[Entry]
    matches: list[Entry]
    bots: list[Standing]


class Leader(Standing):
    """A line of the leaderboard. Equal ratings share a `place`."""

    place: int


class Leaderboard(TypedDict):
    """`more` says whether a page follows."""

    revision: int
    players: list[Leader]
    more: bool


class Seated(Standing):
    """After a rated match, the standing that it left, with its `change`."""

    change: int | None


class People(TypedDict):
    """By seat. To be `present` is to watch the match, by long poll or WebSocket."""

    present: list[str]
    players: dict[str, Seated]


class PlayerPage(Standing):
    """With the latest 200 results, and the name of a bot's `maker`."""

    maker: str | None
    yours: bool
    results: list[Result]


class Shared(TypedDict):
    """An address as others are to use it, whether they can, and the rows of its QR code."""

    url: str
    reachable: bool
    qr: list[str]


@watched(routes, "/lobby")
def lobby(visit: Visit) -> Watch[Lobby]:
    """The public matches. Turns and presence change with no revision; a socket is sent them."""

    def show(revision: int, player: str | None) -> Lobby:
        if player:
            visit.site.presence.drop_by(LOBBY, player)
        challenges = _entries(visit, player, "open", _CHALLENGES)
        visit.site.presence.challenges = {each["id"] for each in challenges}
        return {
            "revision": revision,
            "challenges": challenges,
            "matches": _entries(visit, player, "live", _LIVE_MATCHES),
            "bots": _bots_online(visit.site),
        }

    watch = _topic(visit.site, LOBBY, show)
    watch.aside = show
    return watch


@watched(routes, "/leaderboard")
def leaderboard(visit: Visit, query: _Page) -> Watch[Leaderboard]:
    """The people, or with `bots` the bots, who have finished a rated match, in pages of 100."""
    first, bots = (query.get("page", 1) - 1) * _LEADERS_ON_A_PAGE, query.get("bots", False)

    def show(revision: int, _player: str | None) -> Leaderboard:
        database = visit.site.store.database
        found = ratings.leaders(database, _LEADERS_ON_A_PAGE + 1, first, bots=bots)
        listed = [each.standing for each in found[:_LEADERS_ON_A_PAGE]]
        # The first may have equals on the page before.
        top = [each["rating"] for each in listed[:1]]
        places = {rating: ratings.place_of(database, rating, bots=bots) for rating in top}
        leaders: list[Leader] = [
            {**each, "place": places.setdefault(each["rating"], line)}
            for line, each in enumerate(listed, first + 1)
        ]
        return {"revision": revision, "players": leaders, "more": len(found) > len(leaders)}

    return _topic(visit.site, LEADERBOARD, show)


@routes.get("/matches/{match_id}/people")
def people(visit: Visit, match_id: str) -> People:
    """Who is at a match. Its socket is sent `present` too, when that changes."""
    site = visit.site
    match = site.host.open(match_id)
    results = ratings.of_match(site.store.database, match.id) if match.rated else {}
    named, seats = _accounts(site, [match] if match.by_link else []), dict[str, Seated]()
    for seat, player in match.owners.items():
        if account := named.get(player):
            if result := results.get(player):
                account = account._replace(rating=result.rating, games=result.number)
            seats[seat] = {**account.standing, "change": result.change if result else None}
    return {"present": site.presence.seats_present(match), "players": seats}


@routes.get("/players")
def player_page(visit: Visit, query: _Name) -> PlayerPage:
    """A named player's standing and results."""
    database = visit.site.store.database
    if (account := accounts.named(database, query["name"])) is None:
        raise NoPlayerError(tr("There is no player of that name."))
    asker = visit.client().player
    is_own = account.id == asker
    results = ratings.results_of(database, account.id, _MOST_RESULTS)
    # Whoever has a match's id can watch it, and one by link is its players' own.
    if not (is_own or (asker and asker == account.maker)):
        results = [{**result, "match": None} for result in results]
    maker = visit.site.store.names_of([account.maker or ""]).get(account.maker or "")
    return {**account.standing, "maker": maker, "yours": is_own, "results": results}


@routes.post("/share")
def share(visit: Visit, body: Link) -> Shared:
    """Makes an address fit to hand to somebody at another computer."""
    url, is_reachable = _for_others(visit, body["url"])
    modules = ["".join(map(str, row)) for row in segno.make_qr(url).matrix]
    return {"url": url, "reachable": is_reachable, "qr": modules}


def clock_terms(match: AnyMatch) -> LobbyClock | None:
    """Those of a match's clock, if it has one."""
    terms: Any = match.clock and {**match.clock.control.fields, "name": match.clock.control.name}
    return cast("LobbyClock | None", terms)


def _topic(site: Site, key: str, show: Callable[[int, str | None], T]) -> Watch[T]:
    store = site.store
    return Watch(store.topics, key, lambda: store.topic(key), show, rest_seconds=_REST_SECONDS)


def _bots_online(site: Site) -> list[Standing]:
    database = site.store.database
    online = accounts.among(database, with_tokens(database, site.presence.bots()))
    return [each.standing for each in sorted(online, key=lambda it: (-it.games, it.name))[:_BOTS]]


def _entries(visit: Visit, player: str | None, kind: str, limit: int) -> list[Entry]:
    site, matches = visit.site, []
    for read in site.store.each_of(chosen(site.store.database, site.presence, kind, limit, player)):
        # One that cannot be opened must not take the lobby with it.
        try:
            matches.append(site.host.resume(read()))
        except (cc.DamagedError, cc.MissingPluginError):
            continue
    standings = {id: account.standing for id, account in _accounts(site, matches).items()}
    return [_entry(visit, match, player, standings) for match in matches]


def _entry(
    visit: Visit, match: AnyMatch, player: str | None, standings: Mapping[str, Standing]
) -> Entry:
    site, summary = visit.site, match.game.summary(match, "")
    entry: LobbyEntry = {
        "id": match.id,
        "revision": match.revision,
        "url": screen_of(visit, match.game_id, match.id),
        "game": match.game_id,
        "game_name": site.registry.games[match.game_id].name,
        "title": summary["title"],
        "turns": match.turn_count,
        "players": [standings.get(owner) for owner in dict.fromkeys(match.owners.values())],
        "open_seats": match.open_seats,
        "clock": clock_terms(match),
        "rated": match.rated,
        "yours": bool(match.seats_of(player)),
        "present": bool(site.presence.seats_present(match)),
    }
    return {**details_of(summary), **entry}


def _accounts(site: Site, matches: list[AnyMatch]) -> dict[str, accounts.Account]:
    owners = {owner for match in matches for owner in match.owners.values()}
    return {account.id: account for account in accounts.among(site.store.database, owners)}


def _for_others(visit: Visit, url: str) -> tuple[str, bool]:
    try:
        parts = urlsplit(url)
    except ValueError:
        raise InvalidError("That is not an address.") from None
    if not is_this_computer(parts.hostname or ""):
        return url, True
    if visit.site.network_host and is_this_computer(visit.peer):
        return parts._replace(netloc=visit.site.network_host).geturl(), True
    return url, False
