"""Puts the pages and the HTTP interfaces together as one WSGI application."""

import mimetypes
import os
import weakref
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, Response
from werkzeug.middleware.proxy_fix import ProxyFix

import creator_core as cc
from creator_frontend_web.adoption import adopt_queued_games
from creator_frontend_web.api.news import News
from creator_frontend_web.api.routes import api_routes
from creator_frontend_web.express import Express
from creator_frontend_web.original.routes import original_routes
from creator_frontend_web.page_routes import page_routes
from creator_frontend_web.player_tags import tagging
from creator_frontend_web.plugin_pages import plugin_page_routes
from creator_frontend_web.rate_limit import RateLimit
from creator_frontend_web.screens import error_answerer
from creator_frontend_web.site import Site
from creator_store.clients import NOBODY, asking
from creator_store.limits import Limits, whole_setting
from creator_store.store import SqlStore

_SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; object-src 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}
# Windows takes these from its registry, where they are often wrong, and browsers then refuse them.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def create_app(
    registry: cc.Registry,
    runner: cc.AgentRunner,
    *,
    store: SqlStore | None = None,
    limits: Limits | None = None,
    dice: cc.Dice | None = None,
    agent_seed: int | None = None,
) -> Flask:
    """Build the application. All matches share `dice` and `agent_seed`, which are for tests."""
    registry.formations.require_any()
    registry.variants.require_any()
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    limits = limits or Limits.from_environment()
    proxies = whole_setting("CREATOR_TRUSTED_PROXIES", 0, least=0)
    site = Site(registry, runner, store or SqlStore(limits=limits), limits, dice, agent_seed)
    adopt_queued_games(site.host, site.store)
    with site.store.database.reading() as connection:
        site.store.room.survey(connection)
    news = News(site)
    site.upkeep.chores.append(news.shut_out_ended)
    app, rate = Flask(__name__, static_folder=None), RateLimit(limits.max_requests_per_minute)
    app.extensions["creator"] = site
    app.before_request(rate.check)
    app.register_blueprint(original_routes(site))
    app.register_blueprint(api_routes(site, news), url_prefix="/api/v1")
    app.register_blueprint(page_routes(site))
    app.register_blueprint(plugin_page_routes(site))
    app.after_request(_add_headers)
    app.register_error_handler(Exception, lambda error: error_answerer(registry)(error))
    express = Express(app.wsgi_app, site, news, rate, list(_SECURITY_HEADERS.items()))
    inner = _placed(_as_text(tagging(express)), os.environ.get("SCRIPT_NAME", ""))
    if header := os.environ.get("CREATOR_ADDRESS_HEADER"):
        inner = _addressed_by(header, inner)
    if proxies:
        # Each proxy adds to the list of addresses, but replaces the scheme and the host.
        inner = ProxyFix(inner, x_for=proxies, x_proto=1, x_host=1, x_prefix=1)
    app.wsgi_app = inner  # type: ignore[assignment,method-assign]
    weakref.finalize(app, site.close)
    site.upkeep.start()
    return app


@contextmanager
def open_app(registry: cc.Registry, limits: Limits) -> Iterator[Flask]:
    """The application with a database and workers of its own, all closed at the end."""
    with closing(SqlStore(limits=limits)) as store, cc.AgentRunner() as runner:
        app = create_app(registry, runner, store=store, limits=limits)
        with closing(app.extensions["creator"]):
            yield app


def _placed(app: WSGIApplication, script_name: str) -> WSGIApplication:
    """Serve under a sub-path, whether or not the proxy in front strips it."""

    def placed(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if root := (environ.get("SCRIPT_NAME") or script_name).strip("/"):
            path, root = environ.get("PATH_INFO", ""), f"/{root}"
            environ["SCRIPT_NAME"] = root
            if f"{path}/".startswith(f"{root}/"):
                environ["PATH_INFO"] = path.removeprefix(root)
        try:
            return app(environ, start_response)
        finally:
            asking.set(NOBODY)

    return placed


def _as_text(app: WSGIApplication) -> WSGIApplication:
    """Werkzeug fails on bytes that are not UTF-8, such as another program's cookie may hold."""

    def as_text(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        for key in "HTTP_COOKIE", "QUERY_STRING":
            if not (raw := environ.get(key, "")).isascii():
                text = raw.encode("latin-1").decode(errors="replace")
                environ[key] = text.encode().decode("latin-1")
        return app(environ, start_response)

    return as_text


def _addressed_by(header: str, app: WSGIApplication) -> WSGIApplication:
    """Take the client's address from a header that the proxy in front always overwrites."""
    key = f"HTTP_{header.strip().upper().replace('-', '_')}"

    def addressed(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if address := environ.get(key):
            environ["REMOTE_ADDR"] = address
        return app(environ, start_response)

    return addressed


def _add_headers(response: Response) -> Response:
    response.headers.update(_SECURITY_HEADERS)
    return response
