"""The page's API: what is installed, and what agents remember."""

from flask import Blueprint, Response, jsonify, request

import creator_core as cc
from creator_frontend_web.agent_memories import forget
from creator_frontend_web.api.catalogue import catalogue_json, default_choices, verdicts_json
from creator_frontend_web.api.drawn import preview_json
from creator_frontend_web.api.match_routes import match_routes
from creator_frontend_web.bodies import read_body, require_own_origin
from creator_frontend_web.cookies import current_visitor
from creator_frontend_web.matches import Matches


def api_routes(matches: Matches) -> Blueprint:
    """Return the routes, bound to these matches."""
    routes = Blueprint("api", __name__)
    routes.before_request(require_own_origin)
    routes.register_blueprint(match_routes(matches), url_prefix="/matches")

    @routes.get("/catalogue")
    def catalogue() -> Response:
        return jsonify(catalogue_json(matches.registry))

    @routes.get("/outlooks")
    def outlooks() -> Response:
        chosen = default_choices(matches.registry) | request.args.to_dict()
        return jsonify(verdicts_json(matches.registry, chosen["variant"], chosen["opponent"]))

    @routes.post("/formations/preview")
    def preview() -> Response:
        return jsonify(preview_json(matches.registry, read_body()))

    @routes.get("/memories/<path:agent_id>")
    def memory(agent_id: str) -> Response:
        return jsonify(_memory(matches, matches.registry.agents[agent_id]))

    @routes.post("/memories/<path:agent_id>/reset")
    def reset_memory(agent_id: str) -> Response:
        agent = matches.registry.agents[agent_id]
        if visitor := current_visitor():
            forget(matches.store, visitor, agent.id)
        return jsonify(_memory(matches, agent))

    return routes


def _memory(matches: Matches, agent: cc.AgentSpec) -> dict[str, object]:
    visitor = current_visitor()
    memory = matches.store.get_memory(visitor, agent.id).memory if visitor else {}
    return {"sentence": agent.recall(memory), "empty": not memory}
