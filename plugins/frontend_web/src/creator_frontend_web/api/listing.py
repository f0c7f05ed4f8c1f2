"""A player's matches, described without reading any of their turns."""

import logging
from collections.abc import Collection

from flask import request

import creator_core as cc
from creator_frontend_web.api.match_json import CREATOR, Match, mode, next_action
from creator_frontend_web.api.values import Json, formation_json
from creator_frontend_web.plugin_pages import page_path
from creator_frontend_web.site import Site

_FRIENDS = {"local": "A friend at this screen", "link": "A friend by link"}

_log = logging.getLogger(__name__)


def list_matches(
    site: Site, games: Collection[str] | None, limit: int
) -> tuple[list[Json], list[Json]]:
    """The asker's latest matches of `games`, and apart from them those that are damaged."""
    player = site.client().player
    if player is None:
        return [], []
    sound: list[Json] = []
    damaged: list[Json] = []
    for match_id, read in site.store.matches_of(player, games, limit).items():
        try:
            sound.append(_summary(site, read(), player))
        except Exception as fault:  # noqa: BLE001 - one match must not take the list with it
            error = (
                fault
                if isinstance(fault, cc.DamagedError)
                else cc.DamagedError.of(match_id, "it cannot be described")
            )
            _log.error("%s (%r)", error, fault.__cause__ or fault)
            damaged.append({"id": match_id, "error": str(error)})
    return sound, damaged


def _summary(site: Site, stored: cc.StoredMatch, player: str) -> Json:
    spec = site.registry.games.get(stored.game)
    is_creator = stored.game == CREATOR
    home = f"{request.script_root}/match" if is_creator else f"{page_path(stored.game)}/games"
    known = {
        "id": stored.id,
        "game": stored.game,
        "game_name": spec.name if spec else stored.game,
        "url": f"{home}/{stored.id}",
        "finished": stored.finished,
        "ply": len(stored.turns),
        "updated": stored.updated,
    }
    try:
        match = site.host.resume(stored)
    except cc.MissingPluginError as error:
        return known | _without_plugin(stored, str(error))
    held = match.seats_of(player)
    return {
        **known,
        **match.game.summary(match, player),
        "mode": mode(match),
        "waiting": bool(match.open_seats),
        "your_turn": any(
            seat.owes and not seat.agent and seat.name in held for seat in match.seats
        ),
        **(_of_creator(match, held) if is_creator else {}),
    }


def _of_creator(match: Match, teams: list[str]) -> Json:
    table: cc.Table = match.state
    computers = [p.name or p.agent for p in table.players.values() if not p.is_human]
    result = f"{table.outcome}." if table.outcome else ""
    if table.outcome and table.outcome.winner and len(teams) == 1:
        result = f"You {'won' if table.outcome.winner in teams else 'lost'}: {result}"
    return {
        "formation": formation_json(table.formation),
        "variant": table.variant.id,
        "variant_name": table.variant.name,
        "opponent": _FRIENDS.get(mode(match)) or " and ".join(computers),
        "your_turn": next_action(match, teams) is not None,
        "result": result,
    }


def _without_plugin(stored: cc.StoredMatch, reason: str) -> Json:
    unknown = {"title": "", "status": reason, "mode": "", "your_turn": False, "waiting": False}
    if stored.game != CREATOR:
        return unknown
    formation, variant = (
        cc.Formation.parse(stored.snapshot["formation"]),
        stored.snapshot["variant"],
    )
    return {
        **unknown,
        "formation": formation_json(formation),
        "variant": variant,
        "variant_name": variant,
        "opponent": "",
        "result": reason,
    }
