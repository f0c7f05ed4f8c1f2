"""The screens' addresses, as a Flask application. Each page asks the API for the rest."""

import functools
import io
import logging
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from http import HTTPStatus
from typing import Any, NoReturn
from urllib.parse import quote

from flask import Flask, Response, redirect, request, send_file
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException
from werkzeug.http import generate_etag

import creator_core as cc
from creator_core import tr
from creator_frontend_web.serving import previews
from creator_frontend_web.serving.assets import FOR_GOOD
from creator_frontend_web.serving.errors import NoRouteError, PageFailedError
from creator_frontend_web.serving.game_screens import Template
from creator_frontend_web.serving.routes import Endpoint
from creator_frontend_web.serving.screens import added_pages, screen
from creator_frontend_web.serving.visit import VISIT, Visit
from creator_frontend_web.serving.watching import Watch
from creator_frontend_web.serving.words import script_of

_NAMED = (
    *("editor", "rules", "learn", "puzzles", "progress"),
    *("lobby", "players", "profile", "welcome", "projector", "club"),
)

_log = logging.getLogger(__name__)


Page = Callable[[Visit, Mapping[str, str]], ResponseReturnValue]
"""A page that is filled on the server, from the query."""


def pages_app(api: Iterable[Endpoint], filled: Mapping[str, Page]) -> Flask:
    """It answers whatever no other route does, and leaves its errors to the gate."""
    app = Flask(__name__, static_folder=None)
    app.config["PROPAGATE_EXCEPTIONS"] = True
    readers = {each.path: each for each in api if each.method == "GET"}

    def show(name: str, enclosed: Iterable[str] = (), /, **values: Any) -> str:
        replies = {}
        for path in enclosed:
            with suppress(Exception):  # The page then asks, and is told what is wrong.
                replies[path.format_map(values)[1:]] = _reply(readers[path], values)
        if "preview" not in values:
            values["preview"] = previews.of_a_shape(_visit(), request.args)
        return screen(_visit(), name, replies, **values)

    def show_game(game_id: str, template: Template, **values: object) -> str:
        visit = _visit()
        screens, games = visit.site.screens[game_id], visit.site.registry.games
        try:
            return show(*template, **screens.values, **values, home=_address(screens.home))
        except (Exception, SystemExit) as error:
            name, plugin = games[game_id].name, games.provider(game_id)
            _log.exception("The page of %s (plugin %s) failed.", name, plugin)
            raise PageFailedError(
                tr(
                    "The page of {game} (plugin {plugin}) failed. The server's log says why.",
                    game=name,
                    plugin=plugin,
                )
            ) from error

    def show_match(game_id: str, rest: str) -> ResponseReturnValue:
        site, (match_id, _, part) = _visit().site, rest.removesuffix("/").partition("/")
        if not match_id or (template := site.screens[game_id].of_a_match.get(part)) is None:
            raise NoRouteError
        # Now, so that the page's WebSocket is already this player's if they then take a seat.
        _visit().client(admit=True)
        preview = None
        with suppress(cc.DamagedError):  # The page will say so.
            if (stored := site.store.get(match_id)) is None:
                bare = template._replace(enclosed=())
                return show_game(game_id, bare, match_id=match_id), HTTPStatus.NOT_FOUND
            if stored.game != game_id:
                own = site.screens[site.host.open(match_id).game_id]  # Or its plugin has gone.
                return redirect(_address(own.matches + match_id))
            preview = previews.of_a_match(_visit(), stored, site.screens[game_id].picture)
        return show_game(game_id, template, match_id=match_id, preview=preview)

    for name in _NAMED:
        app.add_url_rule(f"/{name}", name, functools.partial(show, name), strict_slashes=False)

    for name, page in filled.items():
        app.add_url_rule(f"/{name}", name, functools.partial(_fill, page), strict_slashes=False)

    # One rule for all the games, since a game's id may hold what Flask would read as a pattern.
    @app.get("/")
    @app.get("/<path:rest>")
    def game(rest: str = "") -> ResponseReturnValue:
        path = f"/{rest}"
        for game_id, screens in _visit().site.screens.items():
            if path == screens.home:
                return show_game(game_id, screens.start)
            if path.startswith(screens.matches):
                return show_match(game_id, path.removeprefix(screens.matches))
        if (home := _address(f"{path}/")) not in added_pages(_visit()):
            raise NoRouteError
        query = request.query_string.decode()
        return redirect(f"{home}{'?' if query else ''}{query}", HTTPStatus.PERMANENT_REDIRECT)

    @app.get(f"/sounds/<any({', '.join(cc.SOUNDS)}):name>.wav")
    def sound(name: str) -> Response:
        # As a file, since Safari plays only what it can fetch in ranges.
        content = cc.sound(name)
        return send_file(io.BytesIO(content), "audio/wav", etag=generate_etag(content))

    @app.get("/languages/<name>")
    def words(name: str) -> Response:
        script = script_of(_visit().site.registry.language(name))
        # A page from before an upgrade asks by an older name.
        headers = {"Cache-Control": FOR_GOOD if name == script.name else "no-cache"}
        return Response(script.content, mimetype="text/javascript", headers=headers)

    # A route is a method and a path together, so a wrong method is an unknown route.
    @app.errorhandler(HTTPStatus.NOT_FOUND)
    @app.errorhandler(HTTPStatus.METHOD_NOT_ALLOWED)
    def no_route(_error: HTTPException) -> NoReturn:
        raise NoRouteError

    return app


def _fill(page: Page) -> ResponseReturnValue:
    return page(_visit(), request.args)


def _visit() -> Visit:
    visit: Visit = request.environ["asgi.scope"][VISIT]
    return visit


def _address(path: str) -> str:
    return _visit().root + quote(path)


def _reply(endpoint: Endpoint, known: Mapping[str, object]) -> bytes:
    """What a route gives this visitor, with no query."""
    visit, arguments = _visit(), {**known, "query": {}}
    reply = endpoint.function(visit, **{k: v for k, v in arguments.items() if k in endpoint.types})
    if isinstance(reply, Watch):
        reply = reply.show(reply.load(), visit.client().player)
    return visit.encoded(reply)
