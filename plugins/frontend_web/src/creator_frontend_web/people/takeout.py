"""All that the server keeps of one player, as a ZIP."""

import functools
import io
import json
import zipfile
from typing import Any

import msgspec

import creator_core as cc
from creator_frontend_web.matches.match_json import CREATOR
from creator_frontend_web.matches.records import record_of
from creator_frontend_web.serving.file_work import Call, admitted, in_turn
from creator_frontend_web.serving.routes import Download, Routes
from creator_frontend_web.serving.site import Site
from creator_frontend_web.serving.visit import Visit
from creator_store import accounts, handover, ratings
from creator_store.errors import UnavailableError
from creator_store.store import MOST_TURNS

routes = Routes()


@routes.get("/profile/data")
async def takeout(visit: Visit) -> Download:
    """A ZIP of `player.json`, which is at version 1, and a file for each match and formation."""
    site, player = visit.site, (await visit.run(visit.client)).player or ""
    lengths, memories = await visit.run(handover.all_of, site.store.database, player)
    content, unreadable = io.BytesIO(), dict[str, str]()
    archive = zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED)

    def add_match(match_id: str, call: Call) -> None:
        try:
            archive.writestr(f"matches/{match_id}.json", _file(site, player, match_id, call))
        except UnavailableError:
            raise
        except cc.CreatorError as error:
            unreadable[match_id] = str(error)

    def add_the_rest(_: Call) -> None:
        account = accounts.of(site.store.database, player)
        summary = {
            "format": "creator-player",
            "version": 1,
            **(account.standing | {"created": account.created} if account else {"name": None}),
            "results": ratings.results_of(site.store.database, player, None),
            "progress": site.host.progress.of(player).to_json(),
            "memories": {id: site.store.get_memory(player, id).memory for id in memories},
            "unreadable_matches": unreadable,
        }
        with archive:
            for formation in site.store.formations.of(player):
                archive.writestr(f"formations/{formation.id}.json", cc.export_formation(formation))
            archive.writestr("player.json", json.dumps(summary, indent=1, ensure_ascii=False))

    with admitted(visit, min(sum(lengths.values()), MOST_TURNS)):
        # A match at a time, so that others' work gets by.
        for match_id, length in lengths.items():
            await in_turn(visit, length, functools.partial(add_match, match_id))
        await in_turn(visit, 0, add_the_rest)
    return Download(content.getvalue(), "creator-player.zip", "application/zip")


def _file(site: Site, player: str, match_id: str, call: Call) -> bytes:
    match = site.host.open(match_id)
    if match.game_id == CREATOR:
        return record_of(site, match, call)
    # Another game's own file may hold an opponent's secret choice.
    game, turns = match.game, match.game.turns(match.state)[:]
    seen: dict[str, Any] = {"game": match.game_id, "view": game.view(match, player)}
    return msgspec.json.encode(seen | {"turns": list(map(game.view_turn, turns))})
