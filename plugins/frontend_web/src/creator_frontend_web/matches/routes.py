"""Starting, showing and acting in a match of any game."""

import functools
from http import HTTPStatus
from typing import Any, TypedDict, is_typeddict

import creator_core as cc
from creator_core import tr
from creator_frontend_web.matches import exhibitions
from creator_frontend_web.matches.acting import Acting
from creator_frontend_web.matches.match_json import (
    DEFAULT_GAME,
    AnyMatch,
    MatchReply,
    TurnReply,
    match_reply,
)
from creator_frontend_web.serving.bodies import (
    Body,
    Count,
    From,
    Revision,
    Typed,
    fields,
    require_known,
)
from creator_frontend_web.serving.errors import NoPlayerError
from creator_frontend_web.serving.openapi import merged
from creator_frontend_web.serving.routes import Endpoint, Routes
from creator_frontend_web.serving.visit import Visit
from creator_frontend_web.serving.watching import Watch, watched
from creator_store import accounts, club
from creator_store.errors import RefusedError

_MOST_TURNS_SENT = 500
_ABOUT = {
    "join": "Takes an open seat. No GET ever does, so a link preview cannot.",
    "offer": "Offers a `kind` in `can_offer`. Offering a draw or a rematch in return accepts it.",
    "accept": "Accepts the offer. An agreed rematch is named in `rematch`.",
    "decline": "Declines the offer or a challenge to you, or withdraws your own offer.",
    "abort": "Ends an invitation, or a match before its second turn, with no result.",
    "publish": "Lists an invitation in the lobby.",
}

routes = Routes()


class Clock(TypedDict, total=False):
    """Whole seconds, `initial` from 10; or 1 to 14 `days` a move."""

    initial: int
    increment: int
    days: int


class NewMatch(TypedDict, total=False):
    """With `auto`, the server plays the computers by itself. `public` and `rated` need a link.

    Any `game` but CREATOR must be named. `invite` names the one player who may take the open seat.
    """

    clock: Clock | None
    public: bool
    rated: bool
    invite: Typed
    game: str
    auto: bool


class Offer(TypedDict):
    """Such as `draw`, `takeback` or `rematch`."""

    kind: str


class _Moment(TypedDict, total=False):
    at: Count


Turns = TypedDict("Turns", {"from": int, "turns": list[TurnReply]})


def of_the_games(host: cc.Host) -> Routes:
    """The routes whose bodies depend on what is installed."""
    games, found = host.games, Routes()
    actions = {
        id: {**game.actions, "resign": game.actions.get("resign", dict)}
        for id, game in games.items()
    }
    for action in dict.fromkeys(name for names in actions.values() for name in names):
        having = {id: game for id, game in games.items() if action in actions[id]}
        bodies = [
            merged(f"{id} {action}", actions[id][action], *[Revision] * (not game.simultaneous))
            for id, game in having.items()
        ]
        about = [f"{host.registry.games[id].name}: {_doc(actions[id][action])}" for id in having]
        found.append(_action(action, bodies, " ".join(about)))
    for action in cc.HOST_ACTIONS:
        body = merged("offering", Revision, Offer) if action == "offer" else Revision
        found.append(_action(action, [body], _ABOUT[action]))
    settings = [merged(f"new {id} match", game.settings, NewMatch) for id, game in games.items()]
    found.post("/matches", HTTPStatus.CREATED, takes=settings)(create)
    return found


def create(visit: Visit, body: Body) -> MatchReply:
    """Starts a match of a `game`, by default CREATOR, from its settings. It refuses other keys."""
    site, asked = visit.site, fields(body, NewMatch)
    game_id, auto = asked.get("game", DEFAULT_GAME), asked.get("auto", False)
    require_known(body, schema := site.host.game(game_id).settings, NewMatch)
    require_known(body.get("clock") or {}, Clock)
    settings: Body = fields(body, schema)
    clock = None if (given := asked.get("clock")) is None else cc.TimeControl.of(given)
    invitee = ""
    if "invite" in asked:
        if (account := accounts.named(site.store.database, asked["invite"])) is None:
            raise NoPlayerError(tr("There is no player of that name."))
        invitee = account.id
        if game_id == DEFAULT_GAME:
            settings.setdefault("opponent", "link")
    public, rated = bool(asked.get("public")), bool(asked.get("rated"))
    terms = cc.Terms(clock=clock, public=public, rated=rated, invitee=invitee)
    site.pace.require_time_for_a_match()
    player = visit.client(admit=True).player or ""
    return match_reply(site.host.start(game_id, settings, player, auto=auto, terms=terms), player)


@watched(routes, "/matches/{match_id}")
def show(visit: Visit, match_id: str, query: _Moment) -> Watch[MatchReply]:
    """The match as you may see it; with `at`, as it was after so many turns."""
    site, at = visit.site, query.get("at")
    if not match_id.isprintable():
        raise cc.NoMatchError(tr("There is no such match."))

    def company(match: AnyMatch, _player: str | None) -> object:
        return {"present": site.presence.seats_present(match)} if match.by_link else {}

    return Watch(
        site.matches,
        match_id,
        lambda: site.host.open(match_id),
        lambda match, player: match_reply(match, player, at),
        company,
        is_secret=lambda match: match.game.has_secrets,
        post=functools.partial(_submit, visit, match_id),
    )


@routes.get("/matches/{match_id}/turns")
def turns(visit: Visit, match_id: str, query: From) -> Turns:
    """Up to 500 of its turns."""
    first, match = query.get("from", 0), visit.site.host.open(match_id)
    played = match.game.turns(match.state)[first : first + _MOST_TURNS_SENT]
    return {"from": first, "turns": list(map(match.game.view_turn, played))}


@routes.post("/matches/{match_id}/computer", takes=[Revision])
async def computer(visit: Visit, match_id: str, body: Body) -> MatchReply:
    """Has the computers choose, and waits for them."""

    def begin() -> Any:
        host, player = visit.site.host, visit.client().player or ""
        if not (match := host.open(match_id)).involves(player):
            raise cc.NoSeatError(tr("You have no seat in this match."))
        return exhibitions.advance(visit, match, fields(body, Revision)["revision"])

    return await Acting(visit, match_id).step(begin)


def _doc(body: type) -> str:
    return (is_typeddict(body) and body.__doc__) or "One of its actions."


def _submit(visit: Visit, match_id: str, action: str, body: Body) -> AnyMatch:
    if action == "join":
        visit.site.pace.require_time_for_a_match()
        _require_maker_let_in(visit, match_id)
    player = visit.client(admit=action == "join").player or ""
    recalled = visit.site.store.recalled(match_id, body.get("revision"))
    return visit.site.host.submit(match_id, player, action, body, fields, recalled)


def _require_maker_let_in(visit: Visit, match_id: str) -> None:
    if visit.site.door.is_closed:
        maker = visit.site.host.open(match_id).starter
        with visit.site.store.database.reading() as connection:
            if club.shuts_out(connection, maker):
                raise RefusedError(
                    tr("Whoever invited you cannot come in while the server is closed.")
                )


def _action(action: str, bodies: list[type], about: str) -> Endpoint:
    async def act(visit: Visit, match_id: str, body: Body) -> MatchReply:
        take = functools.partial(_submit, visit, match_id, action, body)
        # Without `auto`, a client is promised that the computer has learnt when the reply comes.
        return await Acting(visit, match_id).take(take, waiting=lambda match: not match.auto)

    return Endpoint("POST", f"/matches/{{match_id}}/{action}", act, takes=bodies, about=about)
