"""A match, or a shape, as a picture to show to somebody."""

from typing import TypedDict

import creator_core as cc
from creator_core import pictures
from creator_core.frontend import drawn_formation, gif_from_a_worker
from creator_core.workers import JobError
from creator_frontend_web.play.opening import open_creator_match
from creator_frontend_web.serving.errors import BusyError
from creator_frontend_web.serving.file_work import admitted, in_turn
from creator_frontend_web.serving.routes import Download, Routes
from creator_frontend_web.serving.visit import Visit

routes = Routes()


class _Drawing(TypedDict):
    text: str


@routes.get("/matches/{match_id}/picture.png")
async def picture(visit: Visit, match_id: str) -> Download:
    """The position now; or the winner's shape, once that is finished."""
    match = await visit.run(open_creator_match, visit.site.host, match_id)
    return await _png(
        visit, await visit.run(pictures.moment_of, match.state), f"creator-{match.id}"
    )


@routes.get("/matches/{match_id}/replay.gif")
async def replay(visit: Visit, match_id: str) -> Download:
    """The whole match, in 200 frames at most."""
    site, client = visit.site, await visit.glance(visit.client)
    match = await visit.run(open_creator_match, site.host, match_id)
    with visit.holding(site.replays):
        moments = await in_turn(visit, 0, lambda _: pictures.moments_of(match.state))
        runner = site.runner.on_behalf_of(("group", client.address), client.player)
        try:
            content = await visit.result(gif_from_a_worker(runner, moments))
        except JobError as error:
            raise BusyError(str(error)) from error
    return Download(content, f"creator-{match.id}.gif", "image/gif", inline=True)


@routes.get("/formations/picture.png")
async def shape(visit: Visit, query: _Drawing) -> Download:
    """A formation's `text` form, as it looks when it is finished."""
    formation = drawn_formation(query["text"])
    finished = cc.Position(formation, formation.target_mask(cc.Team.BLUE), 0)
    return await _png(visit, pictures.Moment(finished, hero=cc.Team.BLUE), "formation")


async def _png(visit: Visit, moment: pictures.Moment, name: str) -> Download:
    await visit.glance(visit.client)
    with admitted(visit, 0):
        content = await in_turn(visit, 0, lambda _: pictures.png(moment))
    return Download(content, f"{name}.png", "image/png", inline=True)
