"""Tournaments: round robin and Swiss, for any game of two."""

import contextlib
from http import HTTPStatus
from typing import Annotated, Any, Required, TypedDict

import msgspec

import creator_core as cc
from creator_core import tr
from creator_core.store import clean_name
from creator_core.tournament import System
from creator_frontend_web.matches.match_json import DEFAULT_GAME
from creator_frontend_web.matches.routes import Clock
from creator_frontend_web.people.bots import managed_bot
from creator_frontend_web.people.profile import whose_code
from creator_frontend_web.serving.bodies import Body, PageNumber, Typed, fields, require_known
from creator_frontend_web.serving.errors import ForbiddenError, InvalidError, NoPlayerError
from creator_frontend_web.serving.routes import Download, Routes
from creator_frontend_web.serving.visit import Visit
from creator_frontend_web.serving.watching import Watch, watched
from creator_frontend_web.tournaments import director, replies
from creator_frontend_web.tournaments.replies import (
    SCORES,
    Result,
    TournamentReply,
    TournamentSummary,
)
from creator_frontend_web.tournaments.seating import pinned
from creator_store import accounts, tournaments
from creator_store.names import place_of
from creator_store.schema import players

_MOST_ROUNDS, _LONGEST_NAME, _ON_A_PAGE = 20, 60, 20
_REST_SECONDS = 0.5
# Bytes enough for a whole field's names, however they are escaped.
_WITH_NAMES = 128 * 1024

routes = Routes()

Names = Annotated[list[Typed], msgspec.Meta(max_length=max(director.MOST_PLAYERS.values()))]


class NewTournament(TypedDict, total=False):
    """Beside these go its game's settings, as for a match, but for those that say who plays.

    `each_round` has settings that differ by round, which are taken in turn. A `computer` fills an
    odd place, where there would be a bye. Only the owner may name `players`.
    """

    name: Required[Typed]
    system: Required[System]
    rounds: Annotated[int, msgspec.Meta(ge=1, le=_MOST_ROUNDS)]
    game: str
    clock: Clock | None
    rated: bool
    each_round: Annotated[list[Body], msgspec.Meta(max_length=_MOST_ROUNDS)]
    computer: str
    players: Names


class Joining(TypedDict, total=False):
    """In place of yourself, a `bot` of yours. The owner may name any `players`, or the `roster`.

    Any organiser may name those whom they withdrew.
    """

    bot: Typed
    players: Names
    roster: bool


class Leaving(TypedDict, total=False):
    """In place of yourself, a `bot` of yours. The organiser may `name` anybody.

    One whom the organiser withdraws cannot join again by themselves.
    """

    bot: Typed
    name: Typed


class NextRound(TypedDict, total=False):
    """With its number, a request that is sent twice pairs one `round`."""

    round: int


class PairingResult(TypedDict):
    """Null takes an entered result back. A pair that then has none is given a new match."""

    pairing: Typed
    result: Result | None


class OneScreen(TypedDict):
    """One of the pair gives any `code` that signs the other in."""

    pairing: Typed
    code: Typed


class Tournaments(TypedDict):
    """`more` says whether a page follows."""

    tournaments: list[TournamentSummary]
    more: bool


class _Page(TypedDict, total=False):
    page: PageNumber


@routes.get("/tournaments")
def listing(visit: Visit, query: _Page) -> Tournaments:
    """The newest first, in pages of 20."""
    first, found = (query.get("page", 1) - 1) * _ON_A_PAGE, []
    ids = tournaments.latest(visit.site.store.database, _ON_A_PAGE + 1, first)
    for id in ids[:_ON_A_PAGE]:
        with contextlib.suppress(
            tournaments.NoTournamentError, cc.DamagedError, cc.MissingPluginError
        ):
            found.append(replies.summary(visit.site, id))
    return {"tournaments": found, "more": len(ids) > _ON_A_PAGE}


@routes.post("/tournaments", HTTPStatus.CREATED, takes=[NewTournament], largest=_WITH_NAMES)
def create(visit: Visit, body: Body) -> TournamentReply:
    """Any named player may organise one, and then `join` it or not."""
    site, asked, organiser = visit.site, fields(body, NewTournament), visit.client().player
    if organiser != site.store.owner() and not accounts.of(site.store.database, organiser):
        raise ForbiddenError(tr("Choose a name before you organise a tournament."))
    assert organiser
    if not 0 < len(name := clean_name(asked["name"])) <= _LONGEST_NAME:
        raise InvalidError(
            tr("A tournament's name has 1 to {most} characters.", most=_LONGEST_NAME)
        )
    if asked.get("players"):
        visit.owner()
    entered = _all_named(visit, asked.get("players", []))
    id = director.create(
        site.store, organiser, name, _plan(site.host, body, asked, organiser), entered
    )
    return replies.reply(site, id, organiser)


@watched(routes, "/tournaments/{id}")
def show(visit: Visit, id: str) -> Watch[TournamentReply]:
    """Its pairings so far, and its standings. A socket is also sent it when a name changes."""
    if not id.isprintable():
        raise tournaments.NoTournamentError

    def shown(_news: object, player: str | None) -> TournamentReply:
        return replies.reply(visit.site, id, player)

    room, key = visit.site.store.topics, tournaments.topic(id)
    return Watch(room, key, lambda: None, shown, shown, rest_seconds=_REST_SECONDS)


@routes.get("/tournaments/{id}/standings.csv")
def spreadsheet(visit: Visit, id: str) -> Download:
    """The standings, with each round's result."""
    shown = replies.reply(visit.site, id, None)
    return Download(replies.spreadsheet(shown), f"standings-{id}.csv", "text/csv")


@routes.post("/tournaments/{id}/join", largest=_WITH_NAMES)
def join(visit: Visit, id: str, body: Joining) -> TournamentReply:
    """Enters you for the rounds to come, also after you have withdrawn."""
    tournament, database = _director(visit, id), visit.site.store.database
    if body.get("roster"):
        visit.owner()
        on_roster = accounts.ACCOUNTS.where(players.c.on_roster)
        if not (roster := accounts.found(database, on_roster)):
            raise InvalidError(tr("Nobody is on the roster yet. Add players on the club's page."))
        tournament.enter([each.id for each in sorted(roster, key=lambda it: place_of(it.name))])
    elif "bot" in body:
        tournament.enter([managed_bot(visit, body["bot"]).id])
    elif "players" in body:
        is_owner = visit.client().player == visit.site.store.owner()
        (tournament.enter if is_owner else tournament.readmit)(_all_named(visit, body["players"]))
    elif account := accounts.of(database, visit.client().player):
        tournament.enter([account.id])
    else:
        raise ForbiddenError(tr("Choose a name before you join a tournament."))
    return _now(visit, id)


@routes.post("/tournaments/{id}/withdraw")
def withdraw(visit: Visit, id: str, body: Leaving) -> TournamentReply:
    """Leaves the rounds to come. Results stay, and so does a pairing that is under way."""
    tournament, name = _director(visit, id), body.get("bot", body.get("name"))
    if not (player := visit.client().player if name is None else _named(visit, name)):
        raise ForbiddenError(tr("You are not in this tournament."))
    tournament.withdraw(player)
    return _now(visit, id)


@routes.post("/tournaments/{id}/next")
def next_round(visit: Visit, id: str, body: NextRound) -> TournamentReply:
    """The organiser pairs the next round, the first one too, once every result is in."""
    tournament = _director(visit, id)
    with visit.holding(visit.site.pairings):
        tournament.pair_next_round(body.get("round"))
    return _now(visit, id)


@routes.post("/tournaments/{id}/result")
def result(visit: Visit, id: str, body: PairingResult) -> TournamentReply:
    """The organiser enters or corrects one. That changes no rating, and ends a match under way."""
    if body["result"] is None:
        _director(visit, id).clear_result(body["pairing"])
    else:
        _director(visit, id).enter_result(body["pairing"], SCORES[body["result"]])
    return _now(visit, id)


@routes.post("/tournaments/{id}/screen")
def one_screen(visit: Visit, id: str, body: OneScreen) -> TournamentReply:
    """Lets a pair play in your browser, under their own names. That match is not rated."""
    tournament = _director(visit, id)
    with visit.site.store.database.reading() as connection:
        consenting = whose_code(visit, connection, body["code"])
    tournament.play_at_own_screen(body["pairing"], consenting)
    return _now(visit, id)


@routes.post("/tournaments/{id}/finish")
def finish(visit: Visit, id: str) -> TournamentReply:
    """The organiser makes the latest round the last."""
    _director(visit, id).finish()
    return _now(visit, id)


@routes.post("/tournaments/{id}/delete")
def delete(visit: Visit, id: str) -> dict[str, Any]:
    """The organiser deletes its table, and ends its matches. Those stay in their players' lists."""
    _director(visit, id).delete()
    return {}


def _plan(host: cc.Host, body: Body, asked: NewTournament, organiser: str) -> tournaments.Plan:
    game_id = asked.get("game", DEFAULT_GAME)
    game, rounds = host.game(game_id), asked.get("each_round") or [{}]
    require_known(body, game.settings, NewTournament)
    require_known(body.get("clock") or {}, Clock)
    if ("rounds" in asked) != (asked["system"] is System.SWISS):
        raise InvalidError('A Swiss needs a number of "rounds", and a round robin takes none.')
    shared = {key: body[key] for key in body if key not in NewTournament.__annotations__}
    for each in rounds:
        require_known(each, game.settings)
    settings = [pinned(host, game_id, shared | each, organiser) for each in rounds]
    if (computer := asked.get("computer", "")) not in ("", *game.fillers()):
        raise InvalidError(f'"computer" is one of: {", ".join(game.fillers()) or "none"}.')
    if (clock := asked.get("clock")) is not None and not game.has_clocks:
        raise InvalidError("This game cannot be played with a clock.")
    if (rated := asked.get("rated", False)) and not game.has_ratings:
        raise InvalidError("This game has no ratings.")
    control = "" if clock is None else cc.TimeControl.of(clock).id
    return tournaments.Plan(
        asked["system"], asked.get("rounds"), game_id, settings, control, rated, computer
    )


def _director(visit: Visit, id: str) -> director.Director:
    return director.Director(visit.site.host, visit.site.store, id, visit.client().player)


def _now(visit: Visit, id: str) -> TournamentReply:
    return replies.reply(visit.site, id, visit.client().player)


def _all_named(visit: Visit, names: list[str]) -> list[str]:
    return list(dict.fromkeys(_named(visit, name) for name in names))


def _named(visit: Visit, name: str) -> str:
    if (account := accounts.named(visit.site.store.database, name)) is None:
        raise NoPlayerError(tr("There is no player called {name}.", name=clean_name(name)))
    return account.id
