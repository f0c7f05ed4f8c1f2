"""The screens' addresses, as a Flask application. Each page asks the API for the rest."""

import functools
import io
from collections.abc import Iterable, Mapping
from contextlib import suppress
from http import HTTPStatus
from typing import NoReturn

import msgspec
from flask import Flask, Response, redirect, request, send_file
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException
from werkzeug.http import generate_etag

import creator_core as cc
from creator_frontend_web.serving.errors import NoRouteError
from creator_frontend_web.serving.routes import Endpoint
from creator_frontend_web.serving.screens import page_path, screen
from creator_frontend_web.serving.visit import VISIT, Visit
from creator_frontend_web.serving.watching import Watch

_NAMED = "editor", "rules", "learn", "puzzles", "lobby", "players", "profile", "welcome"
_PAGES = {"/": "setup", **{f"/{name}": name for name in _NAMED}}
# What a screen asks for before it can draw. It comes with the page, which saves a round trip.
_ENCLOSED = {
    "setup": ("/catalogue", "/player", "/gallery"),
    "game": ("/matches/{match_id}", "/player"),
}


def pages_app(api: Iterable[Endpoint]) -> Flask:
    """It answers whatever no other route does, and leaves its errors to the gate."""
    app = Flask(__name__, static_folder=None)
    app.config["PROPAGATE_EXCEPTIONS"] = True
    readers = {each.path: each for each in api if each.method == "GET"}

    def show(name: str, **arguments: str) -> str:
        replies = {}
        for path in _ENCLOSED.get(name, ()):
            endpoint = readers[path]
            with suppress(Exception):  # The page then asks, and is told what is wrong.
                replies[path.format_map(arguments)[1:]] = _reply(endpoint, arguments)
        return screen(_visit(), name, replies)

    for path, name in _PAGES.items():
        app.add_url_rule(path, name, functools.partial(show, name), strict_slashes=False)

    @app.get("/match/<match_id>", strict_slashes=False)
    @app.get("/match/<match_id>/<any(review, retry):name>")
    def game(match_id: str, name: str = "game") -> ResponseReturnValue:
        # Now, so that the page's WebSocket is already this player's if they then take a seat.
        _visit().client(admit=True)
        with suppress(cc.DamagedError):  # The page will say so.
            stored = _visit().site.store.get(match_id)
            if stored is None or stored.game != "creator":
                return screen(_visit(), name), HTTPStatus.NOT_FOUND
        return show(name, match_id=match_id)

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
        content = cc.sound(name)
        return send_file(io.BytesIO(content), "audio/wav", etag=generate_etag(content))

    # A route is a method and a path together, so a wrong method is an unknown route.
    @app.errorhandler(HTTPStatus.NOT_FOUND)
    @app.errorhandler(HTTPStatus.METHOD_NOT_ALLOWED)
    def no_route(_error: HTTPException) -> NoReturn:
        raise NoRouteError

    return app


def _visit() -> Visit:
    visit: Visit = request.environ["asgi.scope"][VISIT]
    return visit


def _reply(endpoint: Endpoint, known: Mapping[str, str]) -> bytes:
    """What a route gives this visitor, with no query."""
    visit, arguments = _visit(), {**known, "query": {}}
    reply = endpoint.function(visit, **{k: v for k, v in arguments.items() if k in endpoint.types})
    if isinstance(reply, Watch):
        reply = reply.show(reply.load(), visit.client().player)
    return msgspec.json.encode(reply)
