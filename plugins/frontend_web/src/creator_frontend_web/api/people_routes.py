"""The page's API: the lobby, the leaderboard, players' pages, and links to hand to people."""

from typing import Annotated, Any, TypedDict
from urllib.parse import urlsplit

import msgspec
import segno
from flask import Blueprint, request

import creator_core as cc
from creator_frontend_web.answers import Answer
from creator_frontend_web.api.listing import screen_of
from creator_frontend_web.api.match_json import CREATOR, AnyMatch
from creator_frontend_web.api.values import Json, formation_json
from creator_frontend_web.bodies import arguments, fields
from creator_frontend_web.errors import InvalidError, NoPlayerError
from creator_frontend_web.people.lobby import chosen
from creator_frontend_web.people.network import is_this_computer
from creator_frontend_web.site import Site
from creator_store import accounts, ratings
from creator_store.schema import players

_LISTED = {"challenges": ("open", 50), "matches": ("live", 20)}
_LEADERS_ON_A_PAGE, _MOST_RESULTS = 100, 200


class _Page(TypedDict, total=False):
    page: Annotated[int, msgspec.Meta(ge=1, lt=10**6)]


class _Name(TypedDict):
    name: Annotated[str, msgspec.Meta(max_length=200)]


class _Link(TypedDict):
    url: Annotated[str, msgspec.Meta(max_length=300)]


def people_routes(site: Site) -> Blueprint:
    """Return the routes, bound to this site."""
    routes, database = Blueprint("people", __name__), site.store.database

    @routes.get("/lobby")
    def lobby() -> Answer:
        player = site.client().player
        return Answer.json({key: _entries(site, player, *how) for key, how in _LISTED.items()})

    @routes.get("/matches/<match_id>/people")
    def people(match_id: str) -> Answer:
        match = site.host.open(match_id)
        after = ratings.after(database, match.id) if match.rated else {}
        standings = _standings(site, [match] if match.by_link else [])
        seats = {
            seat: {**standings[player], "change": None, **after.get(player, {})}
            for seat, player in match.owners.items()
            if player in standings
        }
        return Answer.json({"present": site.presence.seats_present(match), "players": seats})

    @routes.get("/leaderboard")
    def leaderboard() -> Answer:
        first = (arguments(_Page).get("page", 1) - 1) * _LEADERS_ON_A_PAGE
        found = ratings.leaders(database, _LEADERS_ON_A_PAGE + 1, first)
        listed = enumerate(found[:_LEADERS_ON_A_PAGE], first + 1)
        leaders = [{**each.standing, "place": place} for place, each in listed]
        return Answer.json({"players": leaders, "more": len(found) > len(leaders)})

    @routes.get("/players")
    def player_page() -> Answer:
        if (account := accounts.named(database, arguments(_Name)["name"])) is None:
            raise NoPlayerError("There is no player of that name.")
        is_own = account.id == site.client().player
        results = ratings.results_of(database, account.id, _MOST_RESULTS)
        # Whoever has a match's id can watch it, and a match by link is its players' own.
        shown = [result | {"match": result["match"] if is_own else None} for result in results]
        return Answer.json({**account.standing, "yours": is_own, "results": shown})

    @routes.post("/share")
    def share() -> Answer:
        url, is_reachable = _for_others(site, fields(site.body(), _Link)["url"])
        modules = ["".join(map(str, row)) for row in segno.make_qr(url).matrix]
        return Answer.json({"url": url, "reachable": is_reachable, "qr": modules})

    return routes


def _entries(site: Site, player: str | None, kind: str, limit: int) -> list[Json]:
    matches = []
    ids = chosen(site.store.database, site.presence, kind, limit, player)
    for read in site.store.each_of(ids):
        # One that cannot be opened must not take the lobby with it.
        try:
            matches.append(site.host.resume(read()))
        except (cc.DamagedError, cc.MissingPluginError):
            continue
    for match in matches:
        # The lobby's page takes its visitor to a challenge that is accepted.
        if player and match.open_seats and match.seats_of(player):
            site.presence.arrive(match.id, player)()
    standings = _standings(site, matches)
    return [_entry(site, match, player, standings) for match in matches]


def _entry(site: Site, match: AnyMatch, player: str | None, standings: dict[str, Any]) -> Json:
    clock, summary = match.clock, match.game.summary(match, "")
    entry: Json = {
        "id": match.id,
        "revision": match.revision,
        "url": screen_of(match.game_id, match.id),
        "game": match.game_id,
        "game_name": site.registry.games[match.game_id].name,
        "title": summary["title"],
        "turns": len(match.game.turns(match.state)),
        "players": [standings.get(owner) for owner in dict.fromkeys(match.owners.values())],
        "open_seats": match.open_seats,
        "clock": clock and {**clock.control.fields, "name": clock.control.name},
        "rated": match.rated,
        "yours": bool(match.seats_of(player)),
        "present": bool(site.presence.seats_present(match)),
    }
    if match.game_id == CREATOR:
        table = match.state
        entry |= {"formation": formation_json(table.formation), "variant_name": table.variant.name}
    return entry


def _standings(site: Site, matches: list[AnyMatch]) -> dict[str, Any]:
    owners = {owner for match in matches for owner in match.owners.values()}
    query = accounts.ACCOUNTS.where(players.c.id.in_(owners))
    found = accounts.found(site.store.database, query) if owners else []
    return {account.id: account.standing for account in found}


def _for_others(site: Site, url: str) -> tuple[str, bool]:
    """An address as another computer is to use it, and whether any can."""
    try:
        parts = urlsplit(url)
    except ValueError:
        raise InvalidError("That is not an address.") from None
    if not is_this_computer(parts.hostname or ""):
        return url, True
    if site.network_host and is_this_computer(request.remote_addr or ""):
        return parts._replace(netloc=site.network_host).geturl(), True
    return url, False
