"""Opening and downloading records."""

from http import HTTPStatus
from typing import Any

from flask import request

import creator_core as cc
from creator_core.store import LazyTurns
from creator_frontend_web.answers import Answer
from creator_frontend_web.api.file_work import (
    LARGEST_FILE,
    LEAST_BYTES_A_TURN,
    Call,
    Variants,
    in_turn,
)
from creator_frontend_web.api.match_json import CREATOR, AnyMatch, match_answer
from creator_frontend_web.bodies import read_bytes
from creator_frontend_web.later import Later
from creator_frontend_web.site import Site
from creator_store import turns
from creator_store.store import MOST_TURNS

_LONGEST_NAME = 200


def open_record(site: Site, *, auto: bool) -> Answer | Later:
    """Start a match from the record that is the request's body."""
    content, client = (
        read_bytes(request.environ, site.limits, LARGEST_FILE),
        site.client(admit=True),
    )

    def work(call: Call) -> Answer:
        snapshot, count, rows = call(_read, content)
        game, played = site.host.game(CREATOR), turns.PackedTurns("", count, rows)
        history = LazyTurns.converted(played, lambda turn: game.read_turn(snapshot, turn))
        match = site.host.seat(
            CREATOR, game.resume(snapshot, history), client.player or "", auto=auto
        )
        site.host.add(match, turns=played)
        return match_answer(match, client.player).as_created()

    return in_turn(site, client, min(len(content) // LEAST_BYTES_A_TURN, MOST_TURNS), work)


def download(site: Site, match: AnyMatch) -> Answer | Later:
    """Answer with a match's record."""
    count = len(match.state.history)

    def work(call: Call) -> Answer:
        text = record_of(site, site.host.open(match.id), call)
        name = f'attachment; filename="creator-{match.id}.json"'
        return Answer(HTTPStatus.OK, text).with_header("Content-Disposition", name)

    return in_turn(site, site.client(), count, work)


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


def _read(variants: Variants, content: bytes) -> tuple[dict[str, Any], int, turns.Rows]:
    record = cc.Record.loads(content, variants, name="The file", max_turns=MOST_TURNS)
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
    variants: Variants, match_id: str, snapshot: dict[str, Any], count: int, rows: turns.Rows
) -> bytes:
    formation = cc.Formation.parse(snapshot["formation"])
    stored = turns.PackedTurns(match_id, count, rows)[:]
    try:
        history = [cc.PlayedTurn.from_json(turn, formation) for turn in stored]
    except (LookupError, TypeError, ValueError) as error:
        raise cc.DamagedError.of(match_id, "one of its turns cannot be read") from error
    return cc.Table.resume(snapshot, history, variants).record().dumps().encode()
