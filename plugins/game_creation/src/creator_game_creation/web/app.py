"""The routes of Creation's page. The host guards them and names the visitor."""

from http import HTTPStatus
from typing import Any, TypeVar

from flask import Blueprint, Flask, Response, render_template, request
from flask.typing import ResponseReturnValue

import creator_core as cc
from creator_game_creation import engine
from creator_game_creation.web.table import SEAT_KINDS, RefusalError, Table
from creator_game_creation.web.tables import Tables
from creator_game_creation.web.views import game_view, summary

# Under the half minute after which proxies tend to drop a silent request.
_POLL_SECONDS = 20
_KIND_NAMES = {int: "a whole number", str: "text"}
_T = TypeVar("_T")


def create_app(store: cc.PageStore) -> Flask:
    """Build the page, which keeps all that it knows in `store`."""
    app = Flask(__name__)
    app.add_url_rule("/", "setup", lambda: render_template("setup.html"))
    app.add_url_rule("/games/<game_id>", "game", lambda game_id: render_template("game.html"))
    app.register_blueprint(_api(Tables(store)), url_prefix="/api")
    return app


def _api(tables: Tables) -> Blueprint:
    api = Blueprint("api", __name__)

    @api.get("/games")
    def my_games() -> ResponseReturnValue:
        return {"games": [summary(stored, _visitor()) for stored in tables.of(_visitor())]}

    @api.post("/games")
    def new_game() -> ResponseReturnValue:
        size, kinds = _list_field("size", int), _list_field("seats", str)
        if not set(kinds) <= set(SEAT_KINDS):
            raise _invalid(f"Each seat is one of: {', '.join(SEAT_KINDS)}.")
        box = engine.Box(size=tuple(size), players=len(kinds), life=_field("life", int))
        stored = tables.add(Table.new(box, kinds, _visitor()))
        tables.remember(_visitor(), stored.id)
        return game_view(stored, _visitor()), HTTPStatus.CREATED

    @api.get("/games/<game_id>")
    def read(game_id: str) -> ResponseReturnValue:
        if "after" in request.args:
            after = request.args.get("after", type=int)
            if after is None:
                raise _invalid("`after` must be a revision number.")
            if tables.get(game_id).revision == after:
                tables.wait(game_id, after, _POLL_SECONDS)
        return game_view(tables.get(game_id), _visitor())

    @api.post("/games/<game_id>/accept")
    def accept(game_id: str) -> ResponseReturnValue:
        stored = tables.change(game_id, lambda table: table.accept(_visitor()))
        tables.remember(_visitor(), game_id)
        return game_view(stored, _visitor())

    @api.post("/games/<game_id>/choose")
    def choose(game_id: str) -> ResponseReturnValue:
        seat, phase, text = _field("seat", int), _field("phase_number", int), _field("choice", str)
        stored = tables.change(game_id, lambda table: table.choose(_visitor(), seat, phase, text))
        return game_view(stored, _visitor())

    @api.post("/games/<game_id>/advance")
    def advance(game_id: str) -> ResponseReturnValue:
        phase = _field("phase_number", int)
        stored = tables.change(game_id, lambda table: table.advance(_visitor(), phase))
        return game_view(stored, _visitor())

    api.register_error_handler(RefusalError, lambda error: ({"error": str(error)}, error.status))
    api.register_error_handler(
        engine.CreationError,
        lambda error: ({"error": f"Not allowed: {str(error).rstrip('.')}."}, 400),
    )
    # What is left is the store's: it is full, or too many are waiting.
    api.register_error_handler(cc.CreatorError, lambda error: ({"error": str(error)}, 503))
    api.after_request(_forbid_caching)
    return api


def _forbid_caching(response: Response) -> Response:
    response.headers["Cache-Control"] = "no-store"
    return response


def _visitor() -> str:
    return str(request.environ["creator.visitor"])


def _body() -> dict[str, Any]:
    try:
        body = request.get_json(silent=True)
    except RecursionError:
        body = None
    if not isinstance(body, dict):
        raise _invalid("The body must be a JSON object.")
    return body


def _field(name: str, kind: type[_T]) -> _T:
    value = _body().get(name)
    if not isinstance(value, kind) or isinstance(value, bool):
        raise _invalid(f"`{name}` must be {_KIND_NAMES[kind]}.")
    return value


def _list_field(name: str, kind: type[_T]) -> list[_T]:
    values = _body().get(name)
    if not isinstance(values, list) or any(type(value) is not kind for value in values):
        raise _invalid(f"`{name}` must be a list, each item {_KIND_NAMES[kind]}.")
    return values


def _invalid(message: str) -> RefusalError:
    return RefusalError(HTTPStatus.BAD_REQUEST, message)
