"""The screens' addresses, as a Flask application. Each page asks the API for the rest."""

import functools
import io
import mimetypes
from contextlib import suppress
from http import HTTPStatus
from typing import NoReturn

from flask import Flask, Response, abort, redirect, request, send_file
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

import creator_core as cc
from creator_frontend_web.serving.errors import NoRouteError
from creator_frontend_web.serving.screens import FEATURES, page_path, render
from creator_frontend_web.serving.visit import VISIT, Visit

_NAMED = "editor", "rules", "learn", "puzzles", "lobby", "players", "profile"
_PAGES = {"/": "setup", **{f"/{name}": name for name in _NAMED}}
_SOUND_SECONDS = 24 * 3600
# Windows takes these from its registry, where they are often wrong, and browsers then refuse them.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def pages_app() -> Flask:
    """It answers whatever no other route does, and leaves its errors to the gate."""
    app = Flask(__name__, static_folder=None)
    app.config["PROPAGATE_EXCEPTIONS"] = True
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    files = {
        file.relative_to(folder).as_posix(): file
        for folder in FEATURES.glob("*/static")
        for file in folder.rglob("*.*")
    }

    @app.get("/static/<path:name>")
    def static(name: str) -> Response:
        return send_file(files.get(name) or abort(HTTPStatus.NOT_FOUND))

    for path, name in _PAGES.items():
        app.add_url_rule(path, name, functools.partial(_show, name), strict_slashes=False)

    @app.get("/match/<match_id>", strict_slashes=False)
    @app.get("/match/<match_id>/<any(review, retry):screen>")
    def game(match_id: str, screen: str = "game") -> Response:
        # Now, so that the page's WebSocket is already this player's if they then take a seat.
        _visit().client(admit=True)
        page = Response(_show(screen))
        with suppress(cc.DamagedError):  # The page will say so.
            stored = _visit().site.store.get(match_id)
            if stored is None or stored.game != "creator":
                page.status_code = HTTPStatus.NOT_FOUND
        return page

    @app.get("/pages/<page_id>")
    def plugin_page(page_id: str) -> ResponseReturnValue:
        if page_id not in _visit().site.registry.web_pages:
            raise NoRouteError
        query = request.query_string.decode()
        path = f"{page_path(_visit(), page_id)}/{'?' if query else ''}{query}"
        return redirect(path, HTTPStatus.PERMANENT_REDIRECT)

    @app.get(f"/sounds/<any({', '.join(cc.SOUNDS)}):name>.wav")
    def sound(name: str) -> Response:
        # As a file, since Safari plays only what it can fetch in ranges.
        return send_file(io.BytesIO(cc.sound(name)), "audio/wav", max_age=_SOUND_SECONDS)

    # A route is a method and a path together, so a wrong method is an unknown route.
    @app.errorhandler(HTTPStatus.NOT_FOUND)
    @app.errorhandler(HTTPStatus.METHOD_NOT_ALLOWED)
    def no_route(_error: HTTPException) -> NoReturn:
        raise NoRouteError

    return app


def _visit() -> Visit:
    visit: Visit = request.environ["asgi.scope"][VISIT]
    return visit


def _show(name: str) -> str:
    return render(_visit(), name)
