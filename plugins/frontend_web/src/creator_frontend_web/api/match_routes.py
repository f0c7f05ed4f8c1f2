"""The page's API: matches."""

from http import HTTPStatus

from flask import Blueprint, Response, jsonify

import creator_core as cc
from creator_frontend_web.api import new_matches
from creator_frontend_web.api.actions import ACTIONS, Attempt, require_seat
from creator_frontend_web.api.advice import QUESTIONS, require_advice
from creator_frontend_web.api.match_json import match_json, summary_json
from creator_frontend_web.api.values import Json, turn_json
from creator_frontend_web.api.visitors import admit_visitor
from creator_frontend_web.bodies import count_argument, integer_field, read_body, read_bytes
from creator_frontend_web.cookies import current_visitor
from creator_frontend_web.errors import NoMatchError, RefusedError, StaleError
from creator_frontend_web.matches import Matches, OpenMatch

# Under the half minute after which many proxies give up on a request.
POLL_SECONDS = 25.0
_MOST_LISTED = 100
_MOST_TURNS_SENT = 500


def match_routes(matches: Matches) -> Blueprint:
    """Return the routes, bound to these matches."""
    routes = Blueprint("matches", __name__)

    @routes.get("")
    def mine() -> Response:
        visitor = current_visitor() or ""
        stored = matches.store.matches_of(visitor, _MOST_LISTED) if visitor else []
        return jsonify(matches=[summary_json(matches, each, visitor) for each in stored])

    @routes.post("")
    def create() -> tuple[Response, int]:
        return _added(matches, new_matches.from_choices(matches, read_body(), admit_visitor()))

    @routes.post("/import")
    def open_record() -> tuple[Response, int]:
        content = read_bytes(new_matches.LARGEST_RECORD)
        return _added(matches, new_matches.from_record(matches, content, admit_visitor()))

    @routes.get("/<match_id>")
    def show(match_id: str) -> Response:
        after, at = count_argument("after"), count_argument("at")
        polling = after is not None and match_id.isprintable()
        if polling and not matches.store.wait(match_id, after or 0, POLL_SECONDS):
            return Response(status=HTTPStatus.NO_CONTENT, headers={"Cache-Control": "no-store"})
        return jsonify(match_json(matches, _open(matches, match_id), current_visitor(), at))

    @routes.get("/<match_id>/turns")
    def turns(match_id: str) -> Response:
        start = count_argument("from") or 0
        played = _open(matches, match_id).table.history[start : start + _MOST_TURNS_SENT]
        return jsonify({"from": start, "turns": [turn_json(turn) for turn in played]})

    @routes.get("/<match_id>/record")
    def record(match_id: str) -> Response:
        match = _open(matches, match_id)
        response = Response(match.table.record().dumps(), mimetype="application/json")
        response.headers["Content-Disposition"] = f'attachment; filename="creator-{match.id}.json"'
        return response

    @routes.get(f"/<match_id>/<any({', '.join(QUESTIONS)}):question>")
    def advise(match_id: str, question: str) -> Response:
        match = _open(matches, match_id)
        require_advice(matches, match, current_visitor())
        return jsonify(QUESTIONS[question](matches, match))

    @routes.post(f"/<match_id>/<any({', '.join(ACTIONS)}):action>")
    def act(match_id: str, action: str) -> Response:
        body = read_body()
        visitor = admit_visitor() if action == "join" else current_visitor() or ""
        return jsonify(_act(Attempt(matches, _open(matches, match_id), visitor, body), action))

    return routes


def _added(matches: Matches, match: OpenMatch) -> tuple[Response, int]:
    matches.add(match)
    return jsonify(match_json(matches, match, match.visitor)), HTTPStatus.CREATED


def _act(attempt: Attempt, action: str) -> Json:
    matches, match, visitor = attempt.matches, attempt.match, attempt.visitor
    require_seat(attempt, action)
    try:
        if integer_field(attempt.body, "revision") != match.revision:
            raise StaleError
        ACTIONS[action](attempt)
        matches.save(match)
    except cc.IllegalMoveError as error:
        raise RefusedError(str(error), match=match_json(matches, match, visitor)) from error
    except StaleError as error:
        raise StaleError(match=match_json(matches, _open(matches, match.id), visitor)) from error
    return match_json(matches, match, visitor)


def _open(matches: Matches, match_id: str) -> OpenMatch:
    match = matches.open(match_id)
    if match is None:
        raise NoMatchError("There is no such match. It may have been left idle for too long.")
    return match
