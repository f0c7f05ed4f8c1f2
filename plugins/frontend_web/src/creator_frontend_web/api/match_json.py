"""A match as one visitor sees it: the core's view model, as JSON."""

from collections.abc import Iterable

import creator_core as cc
from creator_frontend_web.api.catalogue import formation_json, variant_json
from creator_frontend_web.api.seats import may_advance, resigning_team
from creator_frontend_web.matches import OpenMatch


def match_json(match: OpenMatch, teams: list[cc.Team]) -> dict[str, object]:
    """Describe a match to the owner of `teams`; with none, to a spectator."""
    table = match.table
    view = table.view()
    outcome, next_action = view.outcome, _next_action(table, teams)
    destinations = view.destinations if next_action == "move" else {}
    return {
        "id": match.id,
        "revision": match.revision,
        "ply": view.ply,
        "formation": formation_json(table.formation),
        "variant": variant_json(table.variant),
        "sides": {team: _side(view, team, yours=team in teams) for team in cc.Team},
        "to_move": view.position.to_move,
        "roll": view.roll,
        "target": _names(view.target),
        "destinations": {str(pawn): _names(squares) for pawn, squares in destinations.items()},
        "last": _played_turn(view.last) if view.last else None,
        "marks": [_mark(mark) for mark in view.marks],
        "status": view.status,
        "notice": view.notice,
        "warning": view.warning,
        "outcome": {"winner": outcome.winner, "reason": outcome.reason} if outcome else None,
        "next": next_action,
        "resigns_as": resigning_team(table, teams) if teams and not outcome else None,
    }


def _next_action(table: cc.Table, teams: list[cc.Team]) -> str | None:
    if table.outcome or not may_advance(table, teams):
        return None
    if table.pending_roll is None:
        return "roll"
    return "computer" if table.agent_to_move else "move"


def _side(view: cc.View, team: cc.Team, *, yours: bool) -> dict[str, object]:
    side = view.sides[team]
    return {
        "name": side.name,
        "yours": yours,
        "pawns": _names(view.position.pawns(team)),
        "target": _names(side.target),
        "held": _names(side.held),
        "score": side.score,
        "needed": side.needed,
        "reserve": side.reserve,
        "captures_suffered": side.captures_suffered,
        "near_win": side.near_win,
    }


def _played_turn(turn: cc.PlayedTurn) -> dict[str, object]:
    move = turn.move
    return {
        "team": turn.team,
        "roll": turn.roll,
        "move": move and {"origin": str(move.origin), "destination": str(move.destination)},
        "captured": turn.captured,
        "returned_to": turn.returned_to and str(turn.returned_to),
        "description": turn.describe(),
    }


def _mark(mark: cc.Mark) -> dict[str, object]:
    return {
        "square": str(mark.square),
        "kind": mark.kind,
        "label": mark.label,
        "description": mark.description,
    }


def _names(squares: Iterable[cc.Square]) -> list[str]:
    return [str(square) for square in squares]
