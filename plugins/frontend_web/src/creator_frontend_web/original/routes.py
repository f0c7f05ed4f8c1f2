"""The original interface's routes. A cookie names one match; the computer plays RED."""

from collections.abc import Callable

from flask import Blueprint, Response, jsonify, request

import creator_core as cc
from creator_frontend_web.bodies import (
    Body,
    integer_field,
    read_body,
    require_own_origin,
    text_field,
)
from creator_frontend_web.cookies import (
    ORIGINAL_COOKIE,
    current_visitor,
    fingerprint,
    new_secret,
    set_secret_cookie,
)
from creator_frontend_web.errors import InvalidError, NoMatchError, RefusedError, StaleError
from creator_frontend_web.matches import Matches, require_person_to_move, require_playing
from creator_frontend_web.original.game import OriginalGame
from creator_frontend_web.original.state import state_of

_PATTERN_SUFFIX = ".json"


def original_routes(matches: Matches) -> Blueprint:
    """Return the routes, bound to these matches."""
    routes = Blueprint("original", __name__)
    routes.before_request(require_own_origin)

    @routes.get("/health")
    def health() -> Response:
        return jsonify(status="ok", service="creator")

    @routes.get("/api/patterns")
    def patterns() -> Response:
        by_file = {each.id + _PATTERN_SUFFIX: each for each in matches.registry.formations.values()}
        return jsonify(
            [
                {"file": file, "name": by_file[file].name, "size": by_file[file].size}
                for file in sorted(by_file)
            ]
        )

    @routes.get("/api/state")
    def state() -> Response:
        game = _current_game(matches)
        return jsonify(state_of(game) if game else {"needs_new_game": True})

    @routes.post("/api/new")
    def new() -> Response:
        return _start(matches, read_body())

    @routes.post("/api/roll")
    def roll() -> Response:
        return _act_as_person(matches, lambda game, _: game.roll())

    @routes.post("/api/select")
    def select() -> Response:
        return _act_as_person(matches, lambda game, body: game.select(_square(body)))

    @routes.post("/api/move")
    def move() -> Response:
        return _act_as_person(matches, lambda game, body: game.move(_square(body)))

    @routes.post("/api/ai")
    def ai() -> Response:
        return _act(matches, lambda game, _: game.advance_computer(matches))

    return routes


def _match_id(secret: str) -> str:
    return f"session-{fingerprint(secret)}"


def _current_match_id() -> str:
    return _match_id(request.cookies.get(ORIGINAL_COOKIE, ""))


def _current_game(matches: Matches) -> OriginalGame | None:
    match = matches.open(_current_match_id())
    return OriginalGame(match) if match else None


def _start(matches: Matches, body: Body) -> Response:
    pattern = text_field(body, "pattern")
    if not pattern.endswith(_PATTERN_SUFFIX):
        raise InvalidError(f"There is no pattern {pattern!r}. /api/patterns lists them.")
    table = matches.new_table(
        matches.registry.formations[pattern.removesuffix(_PATTERN_SUFFIX)],
        text_field(body, "variant", cc.Variant.id),
        text_field(body, "mode", cc.HUMAN),
        cc.Team.RED,
    )
    secret = new_secret()
    # These clients have one cookie, new for each match, so a match inherits its visitor.
    previous = matches.store.get(_current_match_id())
    visitor = current_visitor() or (previous.visitor if previous else fingerprint(secret))
    game = OriginalGame.start(_match_id(secret), table, visitor)
    matches.add(game.match, replacing=_current_match_id())
    response = jsonify(state_of(game))
    set_secret_cookie(response, ORIGINAL_COOKIE, secret)
    return response


def _act_as_person(matches: Matches, action: Callable[[OriginalGame, Body], None]) -> Response:
    def on_own_turn(game: OriginalGame, body: Body) -> None:
        require_person_to_move(game.table)
        action(game, body)

    return _act(matches, on_own_turn)


def _act(matches: Matches, action: Callable[[OriginalGame, Body], None]) -> Response:
    body = read_body()
    while game := _current_game(matches):
        try:
            require_playing(game.table)
            action(game, body)
            matches.save(game.match)
        except cc.IllegalMoveError as error:
            raise RefusedError(str(error), state=state_of(game)) from error
        except StaleError:
            # These clients know no revisions: the loser of a race is judged as if it came second.
            continue
        return jsonify(state_of(game))
    raise NoMatchError("There is no match. Start one with /api/new.")


def _square(body: Body) -> cc.Square:
    return cc.Square(integer_field(body, "row"), integer_field(body, "col"))
