"""Puts the pages and the two HTTP interfaces together as one WSGI application."""

import mimetypes

from flask import Flask, Response

import creator_core as cc
from creator_frontend_web.api.routes import api_routes
from creator_frontend_web.errors import answer_errors_in_json
from creator_frontend_web.matches import Matches
from creator_frontend_web.memory_store import MemoryStore
from creator_frontend_web.original.routes import original_routes
from creator_frontend_web.page_routes import page_routes
from creator_frontend_web.store import MatchStore

_SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; object-src 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


def create_app(
    registry: cc.Registry,
    runner: cc.AgentRunner,
    *,
    store: MatchStore | None = None,
    dice: cc.Dice | None = None,
    agent_seed: int | None = None,
) -> Flask:
    """Build the application. All matches share `dice` and `agent_seed`, which are for tests."""
    registry.formations.require_any()
    registry.variants.require_any()
    # Windows may call scripts text/plain, and browsers refuse such modules.
    mimetypes.add_type("text/javascript", ".js")
    matches = Matches(registry, runner, MemoryStore() if store is None else store, dice, agent_seed)
    app = Flask(__name__)
    app.register_blueprint(original_routes(matches))
    app.register_blueprint(api_routes(matches), url_prefix="/api/v1")
    app.register_blueprint(page_routes(matches))
    app.after_request(_add_headers)
    answer_errors_in_json(app)
    return app


def _add_headers(response: Response) -> Response:
    response.headers.update(_SECURITY_HEADERS)
    if response.is_json:
        response.headers["Cache-Control"] = "no-store"
    return response
