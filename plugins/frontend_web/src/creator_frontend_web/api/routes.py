"""The routes of the page's API."""

import secrets
from http import HTTPStatus

from flask import Blueprint, Response, jsonify, request

import creator_core as cc
from creator_frontend_web.agent_memories import forget
from creator_frontend_web.api.actions import ACTIONS, Attempt
from creator_frontend_web.api.catalogue import catalogue_json, default_choices, verdicts_json
from creator_frontend_web.api.match_json import match_json
from creator_frontend_web.api.seats import own_teams
from creator_frontend_web.bodies import (
    Body,
    integer_field,
    read_body,
    require_own_origin,
    text_field,
)
from creator_frontend_web.cookies import (
    VISITOR_COOKIE,
    current_visitor,
    fingerprint,
    new_secret,
    set_secret_cookie,
)
from creator_frontend_web.errors import (
    ForbiddenError,
    InvalidError,
    NoMatchError,
    RefusedError,
    StaleError,
)
from creator_frontend_web.matches import Matches, OpenMatch, require_playing

_MATCH_ID_BYTES = 9


def api_routes(matches: Matches) -> Blueprint:
    """Return the routes, bound to these matches."""
    routes = Blueprint("api", __name__)
    routes.before_request(require_own_origin)

    @routes.get("/catalogue")
    def catalogue() -> Response:
        return jsonify(catalogue_json(matches.registry))

    @routes.get("/outlooks")
    def outlooks() -> Response:
        chosen = default_choices(matches.registry) | request.args.to_dict()
        return jsonify(verdicts_json(matches.registry, chosen["variant"], chosen["opponent"]))

    @routes.get("/memories/<path:agent_id>")
    def memory(agent_id: str) -> Response:
        return jsonify(_memory(matches, matches.registry.agents[agent_id]))

    @routes.post("/memories/<path:agent_id>/reset")
    def reset_memory(agent_id: str) -> Response:
        agent = matches.registry.agents[agent_id]
        if visitor := current_visitor():
            forget(matches.store, visitor, agent.id)
        return jsonify(_memory(matches, agent))

    @routes.post("/matches")
    def create() -> tuple[Response, int]:
        return _create(matches, read_body()), HTTPStatus.CREATED

    @routes.get("/matches/<match_id>")
    def show(match_id: str) -> Response:
        return jsonify(_latest(matches, match_id))

    @routes.post(f"/matches/<match_id>/<any({', '.join(ACTIONS)}):action>")
    def act(match_id: str, action: str) -> Response:
        return jsonify(_act(matches, match_id, action, read_body()))

    return routes


def _memory(matches: Matches, agent: cc.AgentSpec) -> dict[str, object]:
    visitor = current_visitor()
    memory = matches.store.get_memory(visitor, agent.id).memory if visitor else {}
    return {"sentence": agent.recall(memory), "empty": not memory}


def _create(matches: Matches, body: Body) -> Response:
    chosen = {
        key: text_field(body, key, default)
        for key, default in default_choices(matches.registry).items()
    }
    table = matches.new_table(
        chosen["formation"], chosen["variant"], chosen["opponent"], _side(body).opponent
    )
    secret = request.cookies.get(VISITOR_COOKIE) or new_secret()
    visitor = fingerprint(secret)
    owners = {team.value: visitor for team in cc.Team if table.players[team].is_human}
    match = OpenMatch(secrets.token_urlsafe(_MATCH_ID_BYTES), table, visitor, owners=owners)
    matches.add(match)
    response = jsonify(match_json(match, own_teams(match, secret)))
    set_secret_cookie(response, VISITOR_COOKIE, secret)
    return response


def _side(body: Body) -> cc.Team:
    side = text_field(body, "side", cc.Team.BLUE)
    if side == "random":
        return secrets.choice(list(cc.Team))
    if side not in list(cc.Team):
        raise InvalidError('"side" must be "BLUE", "RED" or "random".')
    return cc.Team(side)


def _act(matches: Matches, match_id: str, action: str, body: Body) -> dict[str, object]:
    match = _open(matches, match_id)
    teams = own_teams(match)
    if not teams:
        raise ForbiddenError("You have no seat in this match.")
    if integer_field(body, "revision") != match.revision:
        raise StaleError(match=match_json(match, teams))
    try:
        require_playing(match.table)
        ACTIONS[action](Attempt(matches, match, teams, body))
        matches.save(match)
    except cc.IllegalMoveError as error:
        raise RefusedError(str(error), match=match_json(match, teams)) from error
    except StaleError as error:
        raise StaleError(match=_latest(matches, match_id)) from error
    return match_json(match, teams)


def _latest(matches: Matches, match_id: str) -> dict[str, object]:
    match = _open(matches, match_id)
    return match_json(match, own_teams(match))


def _open(matches: Matches, match_id: str) -> OpenMatch:
    match = matches.open(match_id)
    if match is None:
        raise NoMatchError("This match is not here. Matches end when the server stops.")
    return match
