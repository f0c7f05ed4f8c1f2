"""The original interface's routes. A cookie names one match; the computer plays RED."""

from collections.abc import Callable
from contextlib import suppress
from typing import NotRequired, TypedDict

from flask import Blueprint, Response, make_response, request

import creator_core as cc
from creator_frontend_web.answers import Answer
from creator_frontend_web.api.acting import ActionReply
from creator_frontend_web.api.match_json import CREATOR, AnyMatch
from creator_frontend_web.bodies import Body, fields, require_own_origin
from creator_frontend_web.cookies import (
    ORIGINAL_COOKIE,
    new_secret,
    secret_in,
    set_secret_cookie,
)
from creator_frontend_web.errors import InvalidError, error_answer
from creator_frontend_web.later import Later
from creator_frontend_web.original.game import OriginalGame
from creator_frontend_web.original.state import state_of
from creator_frontend_web.site import Site
from creator_store.codes import fingerprint

_PATTERN_SUFFIX = ".json"


class _NewGame(TypedDict):
    pattern: str
    variant: NotRequired[str]
    mode: NotRequired[str]


class _Square(TypedDict):
    row: int
    col: int


class _StateReply(ActionReply):
    def accepted(self, match: AnyMatch) -> Answer:
        return Answer.json(state_of(OriginalGame(match)))

    def refused(self, error: Exception) -> Answer:
        # These clients know no revisions: the loser of a race is judged as if it came second.
        if isinstance(error, cc.StaleError):
            error = cc.OutOfTurnError("it is not the computer's turn")
        return error_answer(error, state=state_of(OriginalGame(self.site.host.open(self.match_id))))


def original_routes(site: Site) -> Blueprint:
    """Return the routes, bound to this site."""
    routes = Blueprint("original", __name__)
    routes.before_request(require_own_origin)
    routes.register_error_handler(cc.NoMatchError, _no_match)

    @routes.get("/health")
    def health() -> Answer | Later:
        return Answer.json({"status": "ok", "service": "creator"})

    @routes.get("/api/patterns")
    def patterns() -> Answer | Later:
        by_file = {each.id + _PATTERN_SUFFIX: each for each in site.registry.formations.values()}
        listed = [
            {"file": file, "name": by_file[file].name, "size": by_file[file].size}
            for file in sorted(by_file)
        ]
        return Answer.json(listed)

    @routes.get("/api/state")
    def state() -> Answer | Later:
        try:
            game = OriginalGame(site.host.open(_current_match_id()))
        except cc.NoMatchError:
            return Answer.json({"needs_new_game": True})
        return Answer.json(state_of(game))

    @routes.post("/api/new")
    def new() -> Response:
        return _start(site, fields(site.body(), _NewGame))

    @routes.post("/api/roll")
    def roll() -> Answer | Later:
        return _act_as_person(site, lambda game, _: game.roll())

    @routes.post("/api/select")
    def select() -> Answer | Later:
        return _act_as_person(site, lambda game, body: game.select(_square(body)))

    @routes.post("/api/move")
    def move() -> Answer | Later:
        return _act_as_person(site, lambda game, body: game.move(_square(body)))

    @routes.post("/api/ai")
    def ai() -> Answer | Later:
        site.body()
        match = site.host.open(_current_match_id())
        if not (match.thinkers and match.state.pending_roll):
            return _act(site, _roll_for_computer)
        if "ply" not in match.notes.extra:
            site.host.edit(match.id, lambda copy: OriginalGame(copy).note(None))
        client = site.client()._replace(player=match.starter)
        site.note_address(match.starter, client.address)
        return _StateReply(site, client, match.id).to_advance(match.starter, None)

    return routes


def _no_match(_error: Exception) -> Answer | Later:
    return error_answer(cc.NoMatchError("There is no match. Start one with /api/new."))


def _match_id(secret: str) -> str:
    return f"session-{fingerprint(secret)}"


def _current_match_id() -> str:
    return _match_id(secret_in(request.environ.get("HTTP_COOKIE", ""), ORIGINAL_COOKIE))


def _start(site: Site, asked: _NewGame) -> Response:
    pattern, registry = asked["pattern"], site.registry
    if not pattern.endswith(_PATTERN_SUFFIX):
        raise InvalidError(f"There is no pattern {pattern!r}. /api/patterns lists them.")
    table, _ = site.host.game(CREATOR).start(
        {
            "formation": pattern.removesuffix(_PATTERN_SUFFIX),
            "variant": asked.get("variant", cc.Variant.id),
            "opponent": registry.player(asked.get("mode", cc.HUMAN)).agent,
        }
    )
    secret, player = new_secret(), site.client().player
    # These clients have one cookie, new for each match, so a match inherits its player.
    with suppress(cc.DamagedError):
        previous = site.store.get(_current_match_id())
        player = player or (previous.starter if previous else None)
    match = site.host.seat(CREATOR, table, player or fingerprint(secret))
    # With no seat held, it is in no list, and only its cookie plays it.
    match.id, match.owners, match.notes.extra = (
        _match_id(secret),
        {},
        OriginalGame.first_notes(table),
    )
    site.host.add(match, replacing=_current_match_id())
    response = make_response(Answer.json(state_of(OriginalGame(match))))
    set_secret_cookie(response, ORIGINAL_COOKIE, secret)
    return response


def _roll_for_computer(game: OriginalGame) -> None:
    if game.table.agent_to_move is None:
        raise cc.OutOfTurnError("it is not the computer's turn")
    game.roll()


def _act_as_person(site: Site, action: Callable[[OriginalGame, Body], None]) -> Answer | Later:
    body = site.body()

    def on_own_turn(game: OriginalGame) -> None:
        if game.table.agent_to_move:
            raise cc.OutOfTurnError("it is the computer's turn")
        action(game, body)

    return _act(site, on_own_turn)


def _act(site: Site, action: Callable[[OriginalGame], None]) -> Answer | Later:
    def change(match: AnyMatch) -> None:
        match.require_playing()
        action(OriginalGame(match))

    match_id = _current_match_id()
    reply = _StateReply(site, site.client(), match_id)
    return reply.to(lambda: site.host.edit(match_id, change), waiting=lambda _: True)


def _square(body: Body) -> cc.Square:
    return cc.Square(**fields(body, _Square))
