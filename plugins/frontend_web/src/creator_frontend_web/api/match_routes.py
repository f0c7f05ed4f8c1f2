"""The page's API: matches of every game."""

from http import HTTPStatus
from typing import Annotated, Any, Literal, TypedDict

import msgspec
from flask import Blueprint, abort, request

import creator_core as cc
from creator_frontend_web.answers import Answer
from creator_frontend_web.api import records
from creator_frontend_web.api.acting import ActionReply
from creator_frontend_web.api.drawn import drawn_formation
from creator_frontend_web.api.listing import listing_json
from creator_frontend_web.api.match_json import CREATOR, AnyMatch, match_answer, open_creator_match
from creator_frontend_web.api.news import News
from creator_frontend_web.api.values import turn_json
from creator_frontend_web.bodies import Body, Count, Revision, arguments, fields, require_known
from creator_frontend_web.later import Later
from creator_frontend_web.site import Site
from creator_store import deletion
from creator_store.clients import Client

# Under the half minute after which many proxies give up on a request.
POLL_SECONDS = 25.0
_LISTED_ON_A_PAGE = 12
_MOST_TURNS_SENT = 500
_HOST_ACTIONS = {*cc.HOST_ACTIONS, "computer"}


class _NewMatch(TypedDict, total=False):
    game: str
    auto: bool


class _Terms(TypedDict, total=False):
    clock: dict[str, Any] | None
    public: bool
    rated: bool


class _Offer(TypedDict):
    kind: str


class _CreatorChoices(TypedDict, total=False):
    formation: str
    custom: str
    variant: str
    opponent: str
    side: Literal["BLUE", "RED", "random"]


class _ListQuery(TypedDict, total=False):
    games: str
    page: Annotated[int, msgspec.Meta(ge=1, lt=10**6)]


class _ShowQuery(TypedDict, total=False):
    after: Count
    at: Count
    wait: Annotated[int, msgspec.Meta(ge=0)]


_TurnsQuery = TypedDict("_TurnsQuery", {"from": Count}, total=False)


def match_routes(site: Site, news: News) -> Blueprint:
    """Return the routes, bound to this site."""
    routes = Blueprint("matches", __name__)

    @routes.get("")
    def mine() -> Answer | Later:
        query = arguments(_ListQuery)
        games = query.get("games", "all")
        wanted = None if games == "all" else [id for id in games.split(",") if id.isprintable()]
        page = site.player().matches(query.get("page", 1), _LISTED_ON_A_PAGE, wanted)
        return Answer.json(listing_json(page))

    @routes.post("")
    def create() -> Answer | Later:
        return _start(site, site.body())

    @routes.post("/import")
    def open_record() -> Answer | Later:
        return records.open_record(site, auto=arguments(_NewMatch).get("auto", False))

    @routes.get("/<match_id>")
    def show(match_id: str) -> Answer | Later:
        query, client = arguments(_ShowQuery), site.client()
        at, seconds = query.get("at"), poll_seconds(query.get("wait"))
        if "after" not in query:
            return match_answer(site.host.open(match_id), client.player, at)
        return news.poll(client, match_id, query["after"], seconds, at)

    @routes.get("/<match_id>/live", websocket=True)
    def live(match_id: str) -> Answer | Later:
        return news.stream(request.environ, site.client(), match_id)

    @routes.get("/<match_id>/turns")
    def turns(match_id: str) -> Answer | Later:
        first, match = arguments(_TurnsQuery).get("from", 0), site.host.open(match_id)
        played = match.game.turns(match.state)[first : first + _MOST_TURNS_SENT]
        shown = turn_json if match.game_id == CREATOR else match.game.view_turn
        return Answer.json({"from": first, "turns": list(map(shown, played))})

    @routes.get("/<match_id>/record")
    def record(match_id: str) -> Answer | Later:
        return records.download(site, open_creator_match(site.host, match_id))

    @routes.post("/<match_id>/remove")
    def remove(match_id: str) -> Answer:
        withdrawn = {"withdrawn": True} if site.player().remove(match_id) else {}
        return Answer.json({"id": match_id, "removed": True, **withdrawn})

    @routes.post("/<match_id>/restore")
    def restore(match_id: str) -> Answer:
        site.player().restore(match_id)
        return Answer.json({"id": match_id, "removed": False})

    @routes.post("/<match_id>/delete")
    def delete(match_id: str) -> Answer:
        deletion.delete_one(site.store.database, site.client().player or "", match_id)
        return Answer.json({"id": match_id, "deleted": True})

    @routes.get("/removed")
    def removed() -> Answer:
        return Answer.json(deletion.removed(site.store.database, site.client().player or ""))

    @routes.post("/removed/<any(delete, restore):change>")
    def change_removed(change: str) -> Answer:
        apply = deletion.delete_removed if change == "delete" else deletion.restore_removed
        apply(site.store.database, site.client().player or "")
        return removed()

    @routes.get("/<match_id>/uncounted")
    def uncounted(match_id: str) -> Answer:
        return Answer.json(
            {"text": site.player().uncounted(open_creator_match(site.host, match_id))}
        )

    @routes.post("/<match_id>/climb")
    def climb(match_id: str) -> Answer | Later:
        store = site.player()
        return match_answer(
            store.climb(open_creator_match(site.host, match_id)), store.player
        ).as_created()

    @routes.post("/<match_id>/<action>")
    def take_action(match_id: str, action: str) -> Answer | Later:
        games = map(site.host.game, site.registry.games)
        if action not in _HOST_ACTIONS and not any(action in game.actions for game in games):
            abort(HTTPStatus.NOT_FOUND)
        body = site.body()
        return act(site, site.client(admit=action == "join"), match_id, action, body)

    return routes


def _start(site: Site, body: Body) -> Answer | Later:
    options = fields(body, _NewMatch)
    game_id, auto = options.get("game", CREATOR), options.get("auto", False)
    schema = _CreatorChoices if game_id == CREATOR else site.host.game(game_id).settings
    require_known(body, schema, _Terms, _NewMatch)
    settings: Body = fields(body, schema)
    if game_id == CREATOR and (custom := settings.pop("custom", "")):
        settings["formation"] = drawn_formation(custom)
    asked = fields(body, _Terms)
    clock = None if (given := asked.get("clock")) is None else cc.TimeControl.of(given)
    terms = cc.Terms(clock=clock, public=bool(asked.get("public")), rated=bool(asked.get("rated")))
    store = site.player(admit=True)
    if game_id == CREATOR and isinstance(named := settings.get("formation"), str):
        settings["formation"] = store.formations.registry().formations[named]
    match = site.host.start(game_id, settings, store.player, auto=auto, terms=terms)
    return match_answer(match, store.player).as_created()


def poll_seconds(wanted: int | None) -> float:
    """How long a poll waits."""
    return POLL_SECONDS if wanted is None else min(wanted, POLL_SECONDS)


def act(site: Site, client: Client, match_id: str, action: str, body: Body) -> Answer | Later:
    """Take an action."""
    player, reply = client.player or "", ActionReply(site, client, match_id)
    if action == "computer":
        match = site.host.open(match_id)
        if not match.involves(player):
            raise cc.NoSeatError("You have no seat in this match.")
        return reply.to_advance(player, fields(body, Revision)["revision"])

    def details(match: AnyMatch) -> Body:
        """Read once the seat is checked, since the schema is the match's game's."""
        names_revision = "revision" in body or not match.game.simultaneous
        if names_revision and fields(body, Revision)["revision"] != match.revision:
            raise cc.StaleError
        return fields(body, _Offer if action == "offer" else match.game.actions.get(action, dict))

    def take() -> AnyMatch:
        return site.host.act(match_id, player, action, details)

    # Without `auto`, a client is promised that the computer has learnt when the reply comes.
    return reply.to(take, waiting=lambda match: not match.auto)
