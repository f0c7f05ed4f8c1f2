"""The core's values as JSON."""

from collections.abc import Iterable, Sequence
from typing import Any, TypedDict

import attrs

import creator_core as cc

Json = dict[str, Any]
Frame = Json
TurnJson = Json


class FormationJson(TypedDict):
    """A formation, as BLUE sees it."""

    id: str
    name: str
    grid: Sequence[Sequence[int]]


class MoveJson(TypedDict):
    """Squares are written `e2`."""

    origin: str
    destination: str


class OpponentJson(TypedDict):
    """A rung of the ladder."""

    id: str
    agent: str
    name: str
    description: str
    rating: int | None


class VariantJson(TypedDict):
    """Its own `rules` say only what it changes of the `base_rules`."""

    id: str
    name: str
    summary: str
    rules: list[str]
    base_rules: list[str]


_NAMES = [str(square) for square in cc.SQUARES]


def names(squares: Iterable[cc.Square]) -> list[str]:
    """Write squares as `e2`."""
    return [_NAMES[square.index] for square in squares]


def formation_json(formation: cc.Formation) -> FormationJson:
    """Describe a formation."""
    return {"id": formation.id, "name": formation.name, "grid": formation.grid}


def opponent_json(opponent: cc.Opponent) -> OpponentJson:
    """Describe a rung of the ladder."""
    return {
        "id": opponent.id,
        "agent": opponent.spec.id,
        "name": opponent.name,
        "description": opponent.description,
        "rating": opponent.rating,
    }


def variant_json(variant: cc.Variant) -> VariantJson:
    """Describe a variant."""
    return {
        "id": variant.id,
        "name": variant.name,
        "summary": variant.summary,
        "rules": list(variant.rules),
        "base_rules": [] if variant.rules == cc.Variant.rules else list(cc.Variant.rules),
    }


def move_json(move: cc.Move) -> MoveJson:
    """Describe a move."""
    return {"origin": str(move.origin), "destination": str(move.destination)}


def turn_json(turn: cc.PlayedTurn) -> Json:
    """Describe a played turn and its effects."""
    return {
        "team": turn.team,
        "roll": turn.roll,
        "move": turn.move and move_json(turn.move),
        "notation": turn.notation,
        "captured": turn.captured,
        "returned_to": turn.returned_to and str(turn.returned_to),
        "entered": [{"team": team, "square": str(square)} for team, square in turn.entered],
        "description": turn.describe(),
    }


def board_json(view: cc.View) -> Json:
    """Describe what is drawn of a view."""
    return {
        "sides": {team: _side(view, team) for team in cc.Team},
        "to_move": view.position.to_move,
        "target": names(view.target),
        "marks": [_mark(mark) for mark in view.marks],
        "notice": view.notice,
    }


def frame_json(view: cc.View) -> Json:
    """Describe a board that is played on outside a match."""
    return {
        **board_json(view),
        "ply": view.ply,
        "roll": view.roll,
        "last": turn_json(view.last) if view.last else None,
        "destinations": {str(pawn): names(squares) for pawn, squares in view.destinations.items()},
        "outcome": view.outcome and attrs.asdict(view.outcome),
    }


def _side(view: cc.View, team: cc.Team) -> Json:
    side = view.sides[team]
    return {
        "name": side.name,
        "agent": side.player.agent,
        "yours": False,
        "pawns": names(view.position.pawns(team)),
        "target": names(side.target),
        "held": names(side.held),
        "score": side.score,
        "needed": side.needed,
        "reserve": side.reserve,
        "captures_suffered": side.captures_suffered,
        "near_win": side.near_win,
        "rolls": side.rolls,
    }


def _mark(mark: cc.Mark) -> Json:
    return {
        "square": str(mark.square),
        "kind": mark.kind,
        "label": mark.label,
        "description": mark.description,
    }
