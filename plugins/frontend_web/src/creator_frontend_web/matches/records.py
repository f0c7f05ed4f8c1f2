"""Opening and downloading records."""

from http import HTTPStatus
from typing import Any, TypedDict

import creator_core as cc
from creator_core.store import LazyTurns
from creator_frontend_web.matches.match_json import (
    CREATOR,
    AnyMatch,
    MatchReply,
    match_reply,
    open_creator_match,
)
from creator_frontend_web.serving.file_work import LEAST_BYTES_A_TURN, Call, admitted, in_turn
from creator_frontend_web.serving.routes import JSON, Download, Routes
from creator_frontend_web.serving.site import Site
from creator_frontend_web.serving.visit import Visit
from creator_store import turns
from creator_store.store import MOST_TURNS

_LONGEST_NAME = 200

routes = Routes()


class _Opening(TypedDict, total=False):
    auto: bool


@routes.post("/matches/import", HTTPStatus.CREATED)
async def open_record(visit: Visit, query: _Opening, body: bytes) -> MatchReply:
    """Starts a match from a record of 2 MB at most."""
    host, player = visit.site.host, (await visit.run(lambda: visit.client(admit=True))).player or ""

    def work(call: Call) -> MatchReply:
        snapshot, count, rows = call(_read, body)
        game, played = host.game(CREATOR), turns.PackedTurns("", count, rows)
        history = LazyTurns.converted(played, lambda turn: game.read_turn(snapshot, turn))
        state = game.resume(snapshot, history)
        match = host.seat(CREATOR, state, player, auto=query.get("auto", False))
        return match_reply(host.add(match, turns=played), player)

    visit.site.pace.require_time_for_a_match()
    with admitted(visit, count := min(len(body) // LEAST_BYTES_A_TURN, MOST_TURNS)):
        return await in_turn(visit, count, work)


@routes.get("/matches/{match_id}/record")
async def download(visit: Visit, match_id: str) -> Download:
    """Its record, which holds no roll to come."""
    site = visit.site
    await visit.glance(visit.client)
    count = len((await visit.run(open_creator_match, site.host, match_id)).state.history)
    with admitted(visit, count):
        text = await in_turn(
            visit, count, lambda call: record_of(site, site.host.open(match_id), call)
        )
    return Download(text, f"creator-{match_id}.json", JSON)


def record_of(site: Site, match: AnyMatch, call: Call) -> bytes:
    """A match's record, with its players' names. `call` is what `in_turn` hands its work."""
    table, database = match.state.shown_with(match.names), site.store.database
    rows = turns.read_rows(database, match.id, match.revision, 0, len(table.history))
    try:
        text: bytes = call(_write, match.id, table.snapshot(), len(table.history), rows)
    except cc.DamagedError:
        turns.require_revision(database, match.id, match.revision)
        raise
    return text


def _read(registry: cc.Registry, content: bytes) -> tuple[dict[str, Any], int, turns.Rows]:
    record = cc.Record.loads(content, registry.variants, name="The file", max_turns=MOST_TURNS)
    table = cc.Table.from_record(record)
    # Without this, a file could make every later request carry megabytes.
    texts = [table.formation.id, table.formation.name, record.blue.name, record.red.name]
    texts += [record.blue.agent, record.red.agent]
    grid = table.formation.grid
    if (
        max(len(record.match.undone_rolls), len(grid), len(grid[0]), *map(len, texts))
        > _LONGEST_NAME
    ):
        raise cc.RecordError(
            f"The file has a name, a grid or a list of rolls over {_LONGEST_NAME} long."
        )
    played = [turn.to_json() for turn in table.history]
    return table.snapshot(), len(played), turns.pack(played)


def _write(
    registry: cc.Registry, match_id: str, snapshot: dict[str, Any], count: int, rows: turns.Rows
) -> bytes:
    formation = cc.Formation.parse(snapshot["formation"])
    stored = turns.PackedTurns(match_id, count, rows)[:]
    try:
        history = [cc.PlayedTurn.from_json(turn, formation) for turn in stored]
    except (LookupError, TypeError, ValueError) as error:
        raise cc.DamagedError.of(match_id, "one of its turns cannot be read") from error
    return cc.Table.resume(snapshot, history, registry.variants).record().dumps().encode()
