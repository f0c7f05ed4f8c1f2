"""All that the server keeps of one player, as a ZIP."""

import io
import json
import zipfile
from http import HTTPStatus
from typing import Any

import msgspec

import creator_core as cc
from creator_frontend_web.answers import Answer
from creator_frontend_web.api.file_work import Call, Steps, in_turns
from creator_frontend_web.api.match_json import CREATOR
from creator_frontend_web.api.records import record_of
from creator_frontend_web.later import Later
from creator_frontend_web.site import Site
from creator_store import accounts, handover, ratings
from creator_store.clients import Client
from creator_store.store import MOST_TURNS


def takeout(site: Site, client: Client) -> Later:
    """Answer with `player.json`, and a file for each match, formation and memory."""
    player, database = client.player or "", site.store.database
    lengths, memories = handover.all_of(database, player)

    def steps() -> Steps:
        content, account = io.BytesIO(), accounts.of(database, player)
        unreadable = {}
        with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
            for match_id, length in lengths.items():
                call = yield length
                try:
                    archive.writestr(
                        f"matches/{match_id}.json", _file(site, player, match_id, call)
                    )
                except cc.CreatorError as error:
                    unreadable[match_id] = str(error)
            yield 0
            for formation in site.store.formations.of(player):
                archive.writestr(f"formations/{formation.id}.json", cc.export_formation(formation))
            summary = {
                "format": "creator-player",
                "version": 1,
                **(account.standing | {"created": account.created} if account else {"name": None}),
                "results": ratings.results_of(database, player, None),
                "progress": site.host.progress.of(player).to_json(),
                "memories": {id: site.store.get_memory(player, id).memory for id in memories},
                "unreadable_matches": unreadable,
            }
            archive.writestr("player.json", json.dumps(summary, indent=1, ensure_ascii=False))
        disposition = "Content-Disposition", 'attachment; filename="creator-player.zip"'
        headers = ("Content-Type", "application/zip"), ("Cache-Control", "no-store"), disposition
        return Answer(HTTPStatus.OK, content.getvalue(), headers)

    return in_turns(site, client, min(sum(lengths.values()), MOST_TURNS), steps())


def _file(site: Site, player: str, match_id: str, call: Call) -> bytes:
    match = site.host.open(match_id)
    if match.game_id == CREATOR:
        return record_of(site, match, call)
    # Another game's own file may hold an opponent's secret choice.
    game, turns = match.game, match.game.turns(match.state)[:]
    seen: dict[str, Any] = {"game": match.game_id, "view": game.view(match, player)}
    return msgspec.json.encode(seen | {"turns": list(map(game.view_turn, turns))})
