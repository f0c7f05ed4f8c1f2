"""Puts the pages and the two HTTP interfaces together as one WSGI application."""

import mimetypes
from http import HTTPStatus

from flask import Flask, Response, send_from_directory

import creator_core as cc
from creator_frontend_web.api.routes import api_routes
from creator_frontend_web.errors import answer_errors_in_json
from creator_frontend_web.matches import Matches
from creator_frontend_web.memory_store import MemoryStore
from creator_frontend_web.original.routes import original_routes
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
    app.after_request(_add_headers)
    answer_errors_in_json(app)

    @app.get("/")
    def setup_screen() -> Response:
        return send_from_directory("pages", "setup.html")

    @app.get("/match/<match_id>")
    def game_screen(match_id: str) -> Response:
        page = send_from_directory("pages", "game.html", conditional=False)
        if matches.store.get(match_id) is None:
            page.status_code = HTTPStatus.NOT_FOUND
        return page

    return app


def _add_headers(response: Response) -> Response:
    response.headers.update(_SECURITY_HEADERS)
    if response.is_json:
        response.headers["Cache-Control"] = "no-store"
    return response
