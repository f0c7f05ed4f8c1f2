"""My matches: the list, taking a match off it, and deleting one for good."""

from typing import Annotated, Any, NotRequired, TypedDict

import attrs

from creator_core.frontend import ListedMatch
from creator_frontend_web.matches.screens import screen_of
from creator_frontend_web.serving.bodies import PageNumber
from creator_frontend_web.serving.openapi import one_of
from creator_frontend_web.serving.routes import Routes
from creator_frontend_web.serving.visit import Visit
from creator_store import deletion
from creator_store.deletion import Removed

_ON_A_PAGE = 12

routes = Routes()


class _Wanted(TypedDict, total=False):
    games: str
    page: PageNumber


class Listed(TypedDict):
    """`state` says whose turn it is, or the result. `url` is its screen, and `record` its file."""

    url: str
    record: str | None


class Damaged(TypedDict):
    """A match that cannot be read."""

    id: str
    error: str


class Listing(TypedDict):
    """`more` says whether a page follows."""

    matches: list[Annotated[dict[str, Any], one_of("Listed")]]
    more: bool
    damaged: NotRequired[list[Damaged]]


class Removal(TypedDict):
    """A challenge that is removed is `withdrawn` too."""

    id: str
    removed: bool
    withdrawn: NotRequired[bool]


class Deletion(TypedDict):
    """A match that has gone."""

    id: str
    deleted: bool


@routes.get("/matches")
def mine(visit: Visit, query: _Wanted) -> Listing:
    """Your matches in pages of 12, unfinished first; with `games=ID,ID`, only of those games."""
    games = query.get("games", "all")
    wanted = None if games == "all" else games.split(",")
    page = visit.player().matches(query.get("page", 1), _ON_A_PAGE, wanted)
    reply: Listing = {"matches": [_listed(visit, each) for each in page.matches], "more": page.more}
    if page.damaged:
        reply["damaged"] = [{"id": id, "error": error} for id, error in page.damaged.items()]
    return reply


@routes.get("/matches/removed")
def removed(visit: Visit) -> Removed:
    """Counts the matches that you have removed."""
    return deletion.removed(visit.site.store.database, visit.client().player or "")


@routes.post("/matches/removed/restore")
def restore_removed(visit: Visit) -> Removed:
    """Puts them all back on your list."""
    deletion.restore_removed(visit.site.store.database, visit.client().player or "")
    return removed(visit)


@routes.post("/matches/removed/delete")
def delete_removed(visit: Visit) -> Removed:
    """Deletes for good all of them that can be."""
    deletion.delete_removed(visit.site.store.database, visit.client().player or "")
    return removed(visit)


@routes.post("/matches/{match_id}/remove")
def remove(visit: Visit, match_id: str) -> Removal:
    """Takes it off your list."""
    reply: Removal = {"id": match_id, "removed": True}
    if visit.player().remove(match_id):
        reply["withdrawn"] = True
    return reply


@routes.post("/matches/{match_id}/restore")
def restore(visit: Visit, match_id: str) -> Removal:
    """Puts it back on your list."""
    visit.player().restore(match_id)
    return {"id": match_id, "removed": False}


@routes.post("/matches/{match_id}/delete")
def delete(visit: Visit, match_id: str) -> Deletion:
    """Deletes it for good, unless it is under way with somebody else. An opponent keeps it."""
    visit.site.store.delete(visit.client().player or "", match_id)
    return {"id": match_id, "deleted": True}


def _listed(visit: Visit, match: ListedMatch) -> dict[str, Any]:
    fields = attrs.asdict(match, recurse=False)
    # Without its plugin a match has no mode, and its record cannot be written.
    record = f"{visit.root}/api/v1/matches/{match.id}/record" if match.mode else None
    url = screen_of(visit, match.game, match.id)
    return {**fields.pop("details"), **fields, "url": url, "record": record}
