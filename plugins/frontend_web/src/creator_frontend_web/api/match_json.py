"""A match as one visitor sees it: the core's view model, as JSON."""

import creator_core as cc
from creator_frontend_web.api import seats
from creator_frontend_web.api.catalogue import variant_json
from creator_frontend_web.api.values import Json, board_json, formation_json, names, turn_json
from creator_frontend_web.errors import NeedsPluginError
from creator_frontend_web.matches import Matches, OpenMatch
from creator_frontend_web.store import StoredMatch

_FRIENDS = {"local": "A friend at this screen", seats.LINK: "A friend by link"}


def match_json(
    matches: Matches, match: OpenMatch, visitor: str | None, at: int | None = None
) -> Json:
    """Describe a match, now or after `at` turns. A visitor without a seat is a spectator."""
    table, teams = match.table, seats.own_teams(match, visitor)
    view, mode, waiting = table.view(at), seats.mode(match), seats.open_seat(match) is not None
    outcome = view.outcome
    next_action = _next_action(match, teams) if view.ply == view.plies else None
    destinations = view.destinations if next_action == "move" else {}
    advised = bool(teams and matches.registry.analysts) and seats.may_be_advised(match)
    return {
        **board_json(view, teams),
        "id": match.id,
        "revision": match.revision,
        "mode": mode,
        "ply": view.ply,
        "plies": view.plies,
        "formation": formation_json(table.formation),
        "variant": variant_json(table.variant),
        "roll": view.roll,
        "destinations": {str(pawn): names(squares) for pawn, squares in destinations.items()},
        "last": turn_json(view.last) if view.last else None,
        "status": "Waiting for the second player." if waiting else view.status,
        "warning": view.warning,
        "outcome": {"winner": outcome.winner, "reason": outcome.reason} if outcome else None,
        "next": next_action,
        "waiting": waiting,
        "resigns_as": seats.resigning_team(table, teams) if teams and not table.outcome else None,
        "can_join": waiting and not teams,
        "can_undo": bool(teams) and mode != seats.LINK and view.can_undo,
        "can_hint": advised and next_action == "move",
        "can_review": advised and view.plies > 0,
        "can_rematch": seats.may_rematch(match, teams),
        "rematch": match.notes.get("rematch"),
    }


def summary_json(matches: Matches, stored: StoredMatch, visitor: str) -> Json:
    """Describe a match in a list, without reading any of its turns."""
    known = {
        "id": stored.id,
        "finished": stored.finished,
        "ply": len(stored.turns),
        "updated": stored.updated,
    }
    try:
        match = matches.resume(stored)
    except NeedsPluginError as error:
        variant = stored.snapshot["variant"]
        formation = formation_json(cc.Formation.parse(stored.snapshot["formation"]))
        unknown = {"mode": "", "opponent": "", "your_turn": False, "waiting": False}
        return {
            **known,
            **unknown,
            "formation": formation,
            "variant": variant,
            "variant_name": variant,
            "result": str(error),
        }
    table, mode = match.table, seats.mode(match)
    computers = [p.name or p.agent for p in table.players.values() if not p.is_human]
    return {
        **known,
        "formation": formation_json(table.formation),
        "variant": table.variant.id,
        "variant_name": table.variant.name,
        "mode": mode,
        "opponent": _FRIENDS.get(mode) or " and ".join(computers),
        "your_turn": seats.may_advance(match, seats.own_teams(match, visitor)),
        "waiting": seats.open_seat(match) is not None,
        "result": _result(match, seats.own_teams(match, visitor)),
    }


def _result(match: OpenMatch, teams: list[cc.Team]) -> str:
    outcome = match.table.outcome
    if outcome is None:
        return ""
    if outcome.winner and len(teams) == 1:
        return f"You {'won' if outcome.winner in teams else 'lost'}: {outcome}."
    return f"{outcome}."


def _next_action(match: OpenMatch, teams: list[cc.Team]) -> str | None:
    if not seats.may_advance(match, teams):
        return None
    if match.table.pending_roll is None:
        return "roll"
    return "computer" if match.table.agent_to_move else "move"
