"""The addresses of the screens. Each is a plain page that asks the API for the rest."""

import functools
import io
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path

from flask import Blueprint, Response, abort, send_file
from jinja2 import FileSystemLoader

import creator_core as cc
from creator_frontend_web.answers import NO_STORE
from creator_frontend_web.screens import render
from creator_frontend_web.site import Site

_NAMED = "editor", "rules", "learn", "puzzles", "lobby", "players", "profile"
_PAGES = {"/": "setup", **{f"/{name}": name for name in _NAMED}}
_SOUND_SECONDS = 24 * 3600
_FEATURES = Path(__file__).parent


def page_routes(site: Site) -> Blueprint:
    """Return the routes, bound to this site."""
    routes = Blueprint("pages", __name__)
    routes.jinja_loader = FileSystemLoader(sorted(_FEATURES.glob("*/templates")))
    files = {
        file.relative_to(folder).as_posix(): file
        for folder in _FEATURES.glob("*/static")
        for file in folder.rglob("*.*")
    }

    @routes.get("/static/<path:name>")
    def static(name: str) -> Response:
        return send_file(files.get(name) or abort(HTTPStatus.NOT_FOUND))

    for path, name in _PAGES.items():
        show = functools.partial(render, site.registry, name)
        routes.add_url_rule(path, name, show, strict_slashes=path == "/")

    @routes.get("/match/<match_id>", strict_slashes=False)
    @routes.get("/match/<match_id>/<any(review, retry):screen>")
    def game(match_id: str, screen: str = "game") -> Response:
        # Now, so that the page's WebSocket is already this player's if they then take a seat.
        site.client(admit=True)
        page = Response(render(site.registry, screen), headers=[NO_STORE])
        with suppress(cc.DamagedError):  # The page will say so.
            stored = site.store.get(match_id)
            if stored is None or stored.game != "creator":
                page.status_code = HTTPStatus.NOT_FOUND
        return page

    @routes.get(f"/sounds/<any({', '.join(cc.SOUNDS)}):name>.wav")
    def sound(name: str) -> Response:
        # As a file, since Safari plays only what it can fetch in ranges.
        return send_file(io.BytesIO(cc.sound(name)), "audio/wav", max_age=_SOUND_SECONDS)

    return routes
