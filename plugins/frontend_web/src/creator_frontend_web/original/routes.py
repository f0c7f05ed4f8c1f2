"""The original interface's routes. A cookie names one match; the computer plays RED."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, NotRequired, TypedDict

import creator_core as cc
from creator_frontend_web.matches.acting import Acting
from creator_frontend_web.matches.match_json import AnyMatch
from creator_frontend_web.original.game import OriginalGame
from creator_frontend_web.original.state import state_of
from creator_frontend_web.play.opening import CREATOR
from creator_frontend_web.serving.bodies import Body, fields
from creator_frontend_web.serving.cookies import ORIGINAL_COOKIE, new_secret, secret_in
from creator_frontend_web.serving.errors import AttachedError, InvalidError
from creator_frontend_web.serving.routes import Routes
from creator_frontend_web.serving.visit import Visit
from creator_store.codes import fingerprint

State = dict[str, Any]

_PATTERN_SUFFIX = ".json"

routes = Routes()


class _NewGame(TypedDict):
    pattern: str
    variant: NotRequired[str]
    mode: NotRequired[str]


class _Square(TypedDict):
    row: int
    col: int


class _StateActing(Acting):
    def accepted(self, match: AnyMatch) -> State:
        return state_of(OriginalGame(match))

    def refused(self, error: Exception) -> Exception:
        # These clients know no revisions: the loser of a race is judged as if it came second.
        if isinstance(error, cc.StaleError):
            error = cc.OutOfTurnError("it is not the computer's turn")
        return AttachedError(error, state=self.accepted(self.host.open(self.match_id)))


@routes.get("/health")
async def health(_visit: Visit) -> dict[str, str]:
    """That the server runs."""
    return {"status": "ok", "service": "creator"}


@routes.get("/api/patterns")
def patterns(visit: Visit) -> list[dict[str, object]]:
    """The installed formations."""
    by_file = {each.id + _PATTERN_SUFFIX: each for each in visit.site.registry.formations.values()}
    return [
        {"file": file, "name": by_file[file].name, "size": by_file[file].size}
        for file in sorted(by_file)
    ]


@routes.get("/api/state")
def state(visit: Visit) -> State:
    """The cookie's match."""
    try:
        return state_of(OriginalGame(_current(visit)))
    except cc.NoMatchError:
        return {"needs_new_game": True}


@routes.post("/api/new")
def new(visit: Visit, body: _NewGame) -> State:
    """Replaces the cookie's match."""
    site, pattern = visit.site, body["pattern"]
    if not pattern.endswith(_PATTERN_SUFFIX):
        raise InvalidError(f"There is no pattern {pattern!r}. /api/patterns lists them.")
    table, _ = site.host.game(CREATOR).start(
        {
            "formation": pattern.removesuffix(_PATTERN_SUFFIX),
            "variant": body.get("variant", cc.Variant.id),
            "opponent": site.registry.player(body.get("mode", cc.HUMAN)).agent,
        }
    )
    site.pace.require_time_for_a_match()
    secret, player = new_secret(), visit.client().player
    # These clients have one cookie, new for each match, so a match inherits its player.
    with suppress(cc.DamagedError):
        previous = site.store.get(_current_id(visit))
        player = player or (previous.starter if previous else None)
    match = site.host.seat(CREATOR, table, player or fingerprint(secret))
    visit.stand_for(match.starter)
    # With no seat held, it is in no list, and only its cookie plays it.
    match.id, match.owners = _match_id(secret), {}
    match.notes.extra = OriginalGame.first_notes(table)
    site.host.add(match, replacing=_current_id(visit))
    visit.give_cookie(ORIGINAL_COOKIE, secret)
    return state_of(OriginalGame(match))


@routes.post("/api/roll")
async def roll(visit: Visit, body: Body) -> State:
    """Rolls."""
    return await _act_as_person(visit, OriginalGame.roll)


@routes.post("/api/select")
async def select(visit: Visit, body: Body) -> State:
    """Picks a pawn."""
    return await _act_as_person(visit, lambda game: game.select(_square(body)))


@routes.post("/api/move")
async def move(visit: Visit, body: Body) -> State:
    """Moves the picked pawn."""
    return await _act_as_person(visit, lambda game: game.move(_square(body)))


@routes.post("/api/ai")
async def ai(visit: Visit, body: Body) -> State:
    """Rolls for the computer; called again, moves for it."""
    site, match = visit.site, await visit.run(_current, visit)
    if not (match.thinkers and match.state.pending_roll):
        return await _act(visit, _roll_for_computer)

    def begin() -> Future[AnyMatch]:
        if "ply" not in match.notes.extra:
            site.host.edit(match.id, lambda copy: OriginalGame(copy).note(None))
        return site.host.advance(match.id, match.starter)

    visit.stand_for(match.starter)
    return await _StateActing(visit, match.id).step(begin)


def _match_id(secret: str) -> str:
    return f"session-{fingerprint(secret)}"


def _current_id(visit: Visit) -> str:
    return _match_id(secret_in(visit.headers.get("cookie", ""), ORIGINAL_COOKIE))


def _current(visit: Visit) -> AnyMatch:
    try:
        return visit.site.host.open(_current_id(visit))
    except cc.NoMatchError:
        raise cc.NoMatchError("There is no match. Start one with /api/new.") from None


def _roll_for_computer(game: OriginalGame) -> None:
    if game.table.agent_to_move is None:
        raise cc.OutOfTurnError("it is not the computer's turn")
    game.roll()


async def _act_as_person(visit: Visit, action: Callable[[OriginalGame], None]) -> State:
    def on_own_turn(game: OriginalGame) -> None:
        if game.table.agent_to_move:
            raise cc.OutOfTurnError("it is the computer's turn")
        action(game)

    return await _act(visit, on_own_turn)


async def _act(visit: Visit, action: Callable[[OriginalGame], None]) -> State:
    def change(match: AnyMatch) -> None:
        match.require_playing()
        action(OriginalGame(match))

    def edit() -> AnyMatch:
        return visit.site.host.edit(_current(visit).id, change)

    return await _StateActing(visit, _current_id(visit)).take(edit, waiting=lambda _: True)


def _square(body: Body) -> cc.Square:
    return cc.Square(**fields(body, _Square))
