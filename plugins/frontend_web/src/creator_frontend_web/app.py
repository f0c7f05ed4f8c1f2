"""Puts the API, the original interface and the pages together as one ASGI application."""

import logging
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from a2wsgi import WSGIMiddleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import BaseRoute, Mount, Route, Router, WebSocketRoute
from starlette.types import ASGIApp

import creator_core as cc
from creator_core.store import take_in
from creator_frontend_web import api
from creator_frontend_web.matches.screens import screens_of
from creator_frontend_web.original import routes as original
from creator_frontend_web.paper.sheets import print_page
from creator_frontend_web.play.screens import SCREENS
from creator_frontend_web.serving.gate import Gate
from creator_frontend_web.serving.limits import ServerLimits
from creator_frontend_web.serving.pages import pages_app
from creator_frontend_web.serving.plugin_pages import PluginPage
from creator_frontend_web.serving.routes import Endpoint
from creator_frontend_web.serving.site import Site
from creator_frontend_web.serving.watching import Watched
from creator_frontend_web.tournaments.screens import tournaments_page
from creator_store.store import SqlStore


def create_app(
    registry: cc.Registry,
    runner: cc.AgentRunner,
    *,
    store: SqlStore | None = None,
    limits: ServerLimits | None = None,
    dice: cc.Dice | None = None,
    agent_seed: int | None = None,
) -> Gate:
    """Build the application; close its `site` after. `dice` and `agent_seed` are for tests."""
    registry.formations.require_any()
    registry.variants.require_any()
    limits = limits or ServerLimits.from_environment()
    site = Site(registry, runner, store or SqlStore(limits=limits), limits, dice, agent_seed)
    take_in(site.host, logging.getLogger("creator").warning)
    with site.store.database.reading() as connection:
        site.store.room.survey(connection)
    site.screens = {id: screens_of(site.host, id) for id in site.host.games} | SCREENS
    endpoints = api.endpoints(site.host)
    pages: Any = pages_app(endpoints, {"tournaments": tournaments_page, "print": print_page})
    adapter: Any = WSGIMiddleware(pages)
    rest = _compressed(adapter)
    routes = [
        *(route for each in endpoints for route in _routes(api.ROOT, each)),
        *_routes(api.ROOT, api.REFERENCE),
        *_routes(f"{api.ROOT}/", api.REFERENCE),
        *(route for each in original.routes for route in _routes("", each)),
        *(
            Mount(f"/pages/{page.id}", _compressed(PluginPage(page, site)))
            for page in registry.web_pages.values()
        ),
        Mount("/static", _compressed(site.assets)),
        Mount("", rest),
    ]
    app = Gate(site, Router(routes, redirect_slashes=False, default=rest))
    site.upkeep.start()
    return app


@contextmanager
def open_app(registry: cc.Registry, limits: ServerLimits) -> Iterator[Gate]:
    """The application with a database and workers of its own, all closed at the end."""
    with closing(SqlStore(limits=limits)) as store, cc.AgentRunner() as runner:
        app = create_app(registry, runner, store=store, limits=limits)
        with closing(app.site):
            yield app


def _routes(root: str, endpoint: Endpoint) -> Iterator[BaseRoute]:
    path, is_watched = root + endpoint.path, isinstance(endpoint, Watched)
    # A turn's replies are small, and compressing them would only add to its cost.
    app = endpoint if is_watched or endpoint.method == "POST" else _compressed(endpoint)
    yield Route(path, app, methods=[endpoint.method])
    if is_watched:
        yield WebSocketRoute(f"{path}/live", endpoint)


def _compressed(app: ASGIApp) -> ASGIApp:
    return GZipMiddleware(app, minimum_size=1000, compresslevel=6)
