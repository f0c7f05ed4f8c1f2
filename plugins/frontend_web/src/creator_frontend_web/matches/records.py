"""Opening and downloading records. A long one's turns go to and from a worker packed."""

import re
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any, TypedDict

import attrs

import creator_core as cc
from creator_core import tr
from creator_core.store import LazyTurns, read_record, write_record
from creator_frontend_web.matches.match_json import DEFAULT_GAME, MatchReply, match_reply
from creator_frontend_web.serving.file_work import LEAST_BYTES_A_TURN, Call, admitted, in_turn
from creator_frontend_web.serving.routes import JSON, Download, Routes
from creator_frontend_web.serving.site import Site
from creator_frontend_web.serving.visit import Visit
from creator_store import turns

routes = Routes()


class _Opening(TypedDict, total=False):
    auto: bool


@routes.post("/matches/import", HTTPStatus.CREATED)
async def open_record(visit: Visit, query: _Opening, body: bytes) -> MatchReply:
    """Starts a match from a record of 2 MB at most, of any game that reads its own."""
    host, player = visit.site.host, (await visit.run(lambda: visit.client(admit=True))).player or ""

    def work(call: Call) -> MatchReply:
        game_id, snapshot, count, rows = call(_read, body)
        game, played = host.game(game_id), turns.PackedTurns("", count, rows)
        history = LazyTurns.converted(played, lambda turn: game.read_turn(snapshot, turn))
        state = game.resume(snapshot, history)
        match = host.seat(game_id, state, player, auto=query.get("auto", False))
        return match_reply(host.add(match, turns=played), player)

    visit.site.pace.require_time_for_a_match()
    with admitted(visit, count := len(body) // LEAST_BYTES_A_TURN):
        return await in_turn(visit, count, work)


@routes.get("/matches/{match_id}/record")
async def download(visit: Visit, match_id: str) -> Download:
    """Its record, which holds no secret of a match under way."""
    site, player = visit.site, (await visit.glance(visit.client)).player
    match = await visit.run(site.host.open, match_id)
    with admitted(visit, count := match.turn_count):
        text = await in_turn(visit, count, lambda call: record_of(site, match_id, player, call))
    name = re.sub(r"[^\w-]", "_", match.game_id)
    return Download(text, f"{name}-{match_id}.json", JSON)


def record_of(site: Site, match_id: str, player: str | None, call: Call) -> bytes:
    """A match's record, with its players' names. `call` is what `in_turn` hands its work."""
    if (stored := site.store.get(match_id)) is None:
        raise cc.NoMatchError(tr("There is no such match."))
    database, count = site.store.database, len(stored.turns)
    rows = turns.read_rows(database, match_id, stored.revision, 0, count)
    packed = attrs.evolve(stored, turns=turns.PackedTurns(match_id, count, rows), names_of=None)
    try:
        text: str = call(write_record, packed, site.store.names_of(stored.owners.values()), player)
    except cc.DamagedError:
        turns.require_revision(database, match_id, stored.revision)
        raise
    return text.encode()


def _read(registry: cc.Registry, content: bytes) -> tuple[str, Mapping[str, Any], int, turns.Rows]:
    game_id, snapshot, played = read_record(registry, content, DEFAULT_GAME)
    return game_id, snapshot, len(played), turns.pack(played)
