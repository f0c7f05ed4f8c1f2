"""A match as one visitor sees it: the game's view, as JSON."""

import functools
from typing import Annotated, Any

import creator_core as cc
from creator_core import frontend
from creator_core.frontend import Finale, Finisher, as_shown
from creator_frontend_web.matches.values import (
    Json,
    board_json,
    formation_json,
    names,
    opponent_json,
    turn_json,
    variant_json,
)
from creator_frontend_web.serving.openapi import one_of
from creator_store.errors import RefusedError

CREATOR = "creator"

AnyMatch = cc.HostedMatch[Any]
MatchReply = Annotated[dict[str, Any], one_of("Match")]


def open_creator_match(host: cc.Host, match_id: str) -> AnyMatch:
    """A match, which must be one of CREATOR."""
    match = host.open(match_id)
    if match.game_id != CREATOR:
        raise RefusedError("Only a match of CREATOR has that.")
    return match


def match_reply(match: AnyMatch, player: str | None, at: int | None = None) -> MatchReply:
    """The reply that shows a match. All who watch are sent the same one."""
    reply: MatchReply = _reply(match, player if match.involves(player) else None, at)
    return reply


def match_json(match: AnyMatch, player: str | None, at: int | None = None) -> Any:
    """Describe a match; one of CREATOR also as it was after `at` turns."""
    if match.game_id != CREATOR:
        return frontend.match_json(match, player)
    teams, (table, view, shared) = match.seats_of(player), _shared(match, at)
    action = next_action(match, teams) if view.ply == view.plies else None
    destinations = view.destinations if action == "move" else {}
    advised = cc.Adviser.may_ask(match, player)
    resigns = teams and not table.outcome
    prompt = view.prompt(teams, failed=bool(match.failure))
    return {
        **shared,
        **cc.company_json(match, player),
        "sides": {team: {**side, "yours": team in teams} for team, side in shared["sides"].items()},
        "destinations": {str(pawn): names(squares) for pawn, squares in destinations.items()},
        "next": action,
        "prompt": shared["status"] if shared["waiting"] else prompt,
        "finale": view.outcome and _finale_json(Finale.of(table, teams, match.game.registry)),
        "resigns_as": table.resigning_team(teams) if resigns else None,
        "can_join": shared["waiting"] and not teams,
        "can_undo": bool(teams) and not match.by_link and view.can_undo,
        "can_redo": bool(teams) and view.can_redo,
        "can_hint": advised and action == "move",
        "can_analyse": advised,
        "may_be_decided": advised and Finisher.may_be_decided(match),
    }


def _finale_json(finale: Finale | None) -> Json | None:
    if finale is None:
        return None
    return {
        "headline": finale.headline,
        "detail": finale.detail,
        "lit": names(finale.lit),
        "sound": finale.sound,
        "next_opponent": finale.next_opponent and opponent_json(finale.next_opponent),
    }


def next_action(match: AnyMatch, teams: list[str]) -> str | None:
    """What the holder of `teams` is to post now: for their own turn, or their computer rival's."""
    table: cc.Table = match.state
    if not teams or match.outcome or match.due is not None or match.open_seats:
        return None
    if table.finishing:
        return "finish"
    if table.position.to_move not in teams and not table.agent_to_move:
        return None
    if table.pending_roll is None:
        return "roll"
    return "computer" if table.agent_to_move else "move"


# A revision that has just been stored is sent to its mover, the opponent and any watchers.
@functools.lru_cache(maxsize=32)
def _reply(match: AnyMatch, player: str | None, at: int | None) -> Any:
    return match_json(match, player, at)


@functools.lru_cache(maxsize=16)
def _shared(match: AnyMatch, at: int | None) -> tuple[cc.Table, cc.View, dict[str, Any]]:
    table = as_shown(match)
    view, waiting = table.view(at), bool(match.open_seats)
    outcome = view.outcome
    shared: Json = {
        **board_json(view),
        "id": match.id,
        "game": CREATOR,
        "revision": match.revision,
        "mode": match.mode,
        "title": table.formation.title,
        "auto": match.auto,
        "failure": match.failure,
        "finishing": table.finishing,
        "ply": view.ply,
        "plies": view.plies,
        "formation": formation_json(table.formation),
        "variant": variant_json(table.variant),
        "roll": view.roll,
        "last": turn_json(view.last) if view.last else None,
        "status": "Waiting for the second player." if waiting else view.status,
        "warning": view.warning,
        "outcome": {"winner": outcome.winner, "reason": outcome.reason} if outcome else None,
        "waiting": waiting,
        "rematch": match.sequel,
    }
    return table, view, shared
