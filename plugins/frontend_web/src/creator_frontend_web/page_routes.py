"""The addresses of the screens. Each is a plain page that asks the API for the rest."""

import functools
from contextlib import suppress
from http import HTTPStatus

from flask import Blueprint, Response, render_template, request

import creator_core as cc
from creator_frontend_web.answers import NO_STORE
from creator_frontend_web.site import Site

_PAGES = {"/": "setup", "/editor": "editor", "/rules": "rules"}


def page_routes(site: Site) -> Blueprint:
    """Return the routes, bound to this site."""
    routes = Blueprint("pages", __name__)
    for path, name in _PAGES.items():
        routes.add_url_rule(path, name, functools.partial(_page, name))

    @routes.get("/match/<match_id>")
    def game(match_id: str) -> Response:
        # Now, so that the page's WebSocket is already this player's if they then take a seat.
        site.client(admit=True)
        page = Response(_page("game"), headers=[NO_STORE])
        with suppress(cc.DamagedError):  # The page will say so.
            stored = site.store.get(match_id)
            if stored is None or stored.game != "creator":
                page.status_code = HTTPStatus.NOT_FOUND
        return page

    return routes


def _page(name: str) -> str:
    return render_template(f"{name}.html", site=request.script_root)
