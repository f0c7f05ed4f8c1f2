"""Puts the pages and the two HTTP interfaces together as one WSGI application."""

import mimetypes

from flask import Flask, Response
from werkzeug.exceptions import RequestEntityTooLarge
from werkzeug.middleware.proxy_fix import ProxyFix

import creator_core as cc
from creator_frontend_web.api.routes import api_routes
from creator_frontend_web.errors import TooLargeError, answer_errors_in_json
from creator_frontend_web.limits import Limits, whole_setting
from creator_frontend_web.matches import Matches
from creator_frontend_web.original.routes import original_routes
from creator_frontend_web.page_routes import page_routes
from creator_frontend_web.plugin_pages import plugin_page_routes
from creator_frontend_web.rate_limit import RateLimit
from creator_frontend_web.sql.store import SqlStore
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
    limits: Limits | None = None,
    dice: cc.Dice | None = None,
    agent_seed: int | None = None,
) -> Flask:
    """Build the application. All matches share `dice` and `agent_seed`, which are for tests."""
    registry.formations.require_any()
    registry.variants.require_any()
    # Windows may call scripts text/plain, and browsers refuse such modules.
    mimetypes.add_type("text/javascript", ".js")
    limits = limits or Limits.from_environment()
    matches = Matches(registry, runner, store or SqlStore(limits=limits), dice, agent_seed)
    app = Flask(__name__)
    app.before_request(RateLimit(limits.max_requests_per_minute).check)
    _limit_bodies(app, limits.max_body_bytes)
    _trust_proxies(app, whole_setting("CREATOR_TRUSTED_PROXIES", 0, least=0))
    app.register_blueprint(original_routes(matches))
    app.register_blueprint(api_routes(matches), url_prefix="/api/v1")
    app.register_blueprint(page_routes(matches))
    app.register_blueprint(plugin_page_routes(registry, matches.store))
    app.after_request(_add_headers)
    answer_errors_in_json(app)
    return app


def _limit_bodies(app: Flask, largest: int) -> None:
    app.config["MAX_CONTENT_LENGTH"] = largest
    refusal = {"error": f"The body is over {largest} bytes.", "code": TooLargeError.code}
    app.register_error_handler(RequestEntityTooLarge, lambda _: (refusal, TooLargeError.status))


def _trust_proxies(app: Flask, count: int) -> None:
    if count:
        # Each proxy adds to the list of addresses, but replaces the scheme and the host.
        fixed = ProxyFix(app.wsgi_app, x_for=count, x_proto=1, x_host=1)
        app.wsgi_app = fixed  # type: ignore[method-assign]


def _add_headers(response: Response) -> Response:
    response.headers.update(_SECURITY_HEADERS)
    if response.is_json:
        response.headers["Cache-Control"] = "no-store"
    return response
