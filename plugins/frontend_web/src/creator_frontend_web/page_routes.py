"""The addresses of the screens. Each is a static page that asks the API for the rest."""

import functools
from http import HTTPStatus

from flask import Blueprint, Response, send_from_directory

from creator_frontend_web.matches import Matches

_PAGES = {"/": "setup", "/editor": "editor", "/rules": "rules"}


def page_routes(matches: Matches) -> Blueprint:
    """Return the routes, bound to these matches."""
    routes = Blueprint("pages", __name__)
    for path, name in _PAGES.items():
        routes.add_url_rule(
            path, name, functools.partial(send_from_directory, "pages", f"{name}.html")
        )

    @routes.get("/match/<match_id>")
    def game(match_id: str) -> Response:
        page = send_from_directory("pages", "game.html", conditional=False)
        if not match_id.isprintable() or matches.store.get(match_id) is None:
            page.status_code = HTTPStatus.NOT_FOUND
        return page

    return routes
