"""For the routes that only a match of CREATOR has."""

import creator_core as cc
from creator_store.errors import RefusedError

CREATOR = "creator"


def open_creator_match(host: cc.Host, match_id: str) -> cc.HostedMatch[cc.Table]:
    """A match, which must be one of CREATOR."""
    match = host.open(match_id)
    if match.game_id != CREATOR:
        raise RefusedError("Only a match of CREATOR has that.")
    return match
