"""All that the server keeps of one player, as a ZIP."""

import functools
import io
import json
import zipfile

import creator_core as cc
from creator_frontend_web.matches.records import record_of
from creator_frontend_web.serving.errors import explained
from creator_frontend_web.serving.file_work import Call, admitted, in_turn
from creator_frontend_web.serving.routes import Download, Routes
from creator_frontend_web.serving.visit import Visit
from creator_store import accounts, bots, handover, ratings, tournaments
from creator_store.errors import UnavailableError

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
            archive.writestr(f"matches/{match_id}.json", record_of(site, match_id, player, call))
        except UnavailableError:
            raise
        except Exception as error:  # noqa: BLE001 - one game must not keep the rest from its player
            unreadable[match_id] = explained(error)[2]

    def add_the_rest(_: Call) -> None:
        account = accounts.of(site.store.database, player)
        summary = {
            "format": "creator-player",
            "version": 1,
            **({**account.standing, "created": account.created} if account else {"name": None}),
            "results": ratings.results_of(site.store.database, player, None),
            "tournament_games": tournaments.games_of(site.store.database, player),
            "bots": [each.standing for each in bots.made_by(site.store.database, player)],
            "progress": site.host.progress.of(player).to_json(),
            "memories": {id: site.store.get_memory(player, id).memory for id in memories},
            "unreadable_matches": unreadable,
        }
        with archive:
            for formation in site.store.formations.of(player):
                archive.writestr(f"formations/{formation.id}.json", cc.export_formation(formation))
            archive.writestr("player.json", json.dumps(summary, indent=1, ensure_ascii=False))

    with admitted(visit, sum(lengths.values())):
        # A match at a time, so that others' work gets by.
        for match_id, length in lengths.items():
            await in_turn(visit, length, functools.partial(add_match, match_id))
        await in_turn(visit, 0, add_the_rest)
    return Download(content.getvalue(), "creator-player.zip", "application/zip")
