"""Every route under /api/v1. Run as a program, it prints their OpenAPI document."""

import functools
import json
from typing import Any

from starlette.responses import HTMLResponse

import creator_core as cc
from creator_core.frontend import ListedMatch
from creator_frontend_web.club import backup
from creator_frontend_web.club import routes as club
from creator_frontend_web.coach import advice, exercises
from creator_frontend_web.gallery import files, shared
from creator_frontend_web.gallery import routes as gallery
from creator_frontend_web.inbox import routes as inbox
from creator_frontend_web.matches import listing, records
from creator_frontend_web.matches import routes as matches
from creator_frontend_web.matches.match_json import reply_types, with_summaries
from creator_frontend_web.people import bots, language, profile, takeout
from creator_frontend_web.people import routes as people
from creator_frontend_web.play import catalogue, pictures, progress
from creator_frontend_web.play import routes as play
from creator_frontend_web.serving import openapi
from creator_frontend_web.serving.routes import Endpoint, Routes
from creator_frontend_web.serving.screens import render
from creator_frontend_web.serving.visit import Visit
from creator_frontend_web.tournaments import routes as tournaments

ROOT = "/api/v1"

# In the order in which they are tried, so `/matches/removed` comes before `/matches/ID`.
_FEATURES = (
    *(listing, matches, records, advice, exercises, catalogue, play, progress, pictures),
    *(shared, gallery, files, people, profile, bots, takeout, inbox, tournaments, club, backup),
    language,
)

# Beside these, a bot may start a match and act in one.
_READ_BY_BOTS = {
    *("/openapi.json", "/catalogue", "/profile", "/inbox", "/lobby", "/leaderboard", "/players"),
    *("/matches", "/tournaments", "/tournaments/{id}"),
    *(f"/matches/{{match_id}}{part}" for part in ("", "/turns", "/record", "/people")),
}

_own = Routes()


@_own.get("/openapi.json")
def describe(visit: Visit) -> dict[str, Any]:
    """This document, with the settings, actions and views of the games that are installed."""
    return {**document(visit.site.host), "servers": [{"url": visit.root + ROOT}]}


def _reference(visit: Visit) -> HTMLResponse:
    return HTMLResponse(render(visit, "reference", api=document(visit.site.host)))


REFERENCE = Endpoint("GET", "", _reference)
"""The document as a page."""


def endpoints(host: cc.Host) -> list[Endpoint]:
    """All of them, a turn's first."""
    playing = matches.of_the_games(host)
    found = [*playing, *(each for it in _FEATURES for each in it.routes), *_own]
    for each in found:
        is_reading = each.method == "GET" and each.path in _READ_BY_BOTS
        each.for_bots = is_reading or each in playing or each.function is matches.computer
    return found


@functools.lru_cache(maxsize=1)
def document(host: cc.Host) -> dict[str, Any]:
    """Their OpenAPI document."""
    listed = {
        "Listed": [with_summaries(host, listing.Listed, ListedMatch)],
        "LobbyEntry": [with_summaries(host, people.LobbyEntry)],
    }
    return openapi.document(ROOT, endpoints(host), reply_types(host) | listed)


if __name__ == "__main__":
    with cc.AgentRunner() as runner:
        print(json.dumps(document(cc.Host(cc.discover(), runner, cc.LocalStore())), indent=1))
