"""A player's matches, as JSON."""

import attrs
from flask import request

import creator_core as cc
from creator_core.frontend import ListedMatch
from creator_frontend_web.api.match_json import CREATOR
from creator_frontend_web.api.values import Json, formation_json
from creator_frontend_web.screens import page_path

_ONLY_OF_CREATOR = ("formation", "variant", "variant_name", "result")


def listing_json(listing: cc.Listing) -> Json:
    """The `matches`, and apart from them any that are `damaged`."""
    damaged = [{"id": id, "error": error} for id, error in listing.damaged.items()]
    return {
        "matches": list(map(_listed_json, listing.matches)),
        "more": listing.more,
        **({"damaged": damaged} if damaged else {}),
    }


def screen_of(game_id: str, match_id: str) -> str:
    """The path at which a match is played."""
    if game_id == CREATOR:
        return f"{request.script_root}/match/{match_id}"
    return f"{page_path(game_id)}/games/{match_id}"


def _listed_json(match: ListedMatch) -> Json:
    fields = {**attrs.asdict(match, recurse=False), **match.details}
    del fields["details"]
    url = screen_of(match.game, match.id)
    if match.game == CREATOR and match.formation:
        # Without its variant a match has no mode, and its record cannot be written.
        record = f"{request.script_root}/api/v1/matches/{match.id}/record" if match.mode else None
        formation = formation_json(match.formation)
        return {**fields, "url": url, "record": record, "formation": formation}
    common = {name: value for name, value in fields.items() if name not in _ONLY_OF_CREATOR}
    return {**common, "url": url, "record": None}
