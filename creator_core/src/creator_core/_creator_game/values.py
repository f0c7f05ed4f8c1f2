"""CREATOR's values as JSON, each beside its type. Squares are written `e2`."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, TypedDict

from creator_core._board.formation import Formation
from creator_core._board.move import Move
from creator_core._board.square import SQUARES, Square
from creator_core._board.team import Team
from creator_core._match.played_turn import PlayedTurn
from creator_core._plugins.opponents import Opponent
from creator_core._rules.moveset import MoveSet
from creator_core._rules.values import Mark
from creator_core._rules.variant import Variant
from creator_core._table.view import View

_NAMES = [str(square) for square in SQUARES]


def square_names(squares: Iterable[Square]) -> list[str]:
    """Each as text."""
    return [_NAMES[square.index] for square in squares]


class FormationJson(TypedDict):
    """A formation, whose `grid` has rows of 0 and 1."""

    id: str
    name: str
    grid: Sequence[Sequence[int]]


def formation_json(formation: Formation) -> FormationJson:
    """Describe a formation."""
    return {"id": formation.id, "name": formation.name, "grid": formation.grid}


class VariantJson(TypedDict):
    """A variant. Its `rules` say only what it changes of the `base_rules`."""

    id: str
    name: str
    summary: str
    rules: Sequence[str]
    base_rules: Sequence[str]


def variant_json(variant: Variant) -> VariantJson:
    """Describe a variant."""
    return {
        "id": variant.id,
        "name": variant.name,
        "summary": variant.summary,
        "rules": list(variant.rules),
        "base_rules": [] if variant.rules == Variant.rules else list(Variant.rules),
    }


class OpponentJson(TypedDict):
    """A rung of the ladder. Its `id` is the `agent` with any options."""

    id: str
    agent: str
    name: str
    description: str
    rating: int | None


def opponent_json(opponent: Opponent) -> OpponentJson:
    """Describe a rung of the ladder."""
    return {
        "id": opponent.id,
        "agent": opponent.spec.id,
        "name": opponent.name,
        "description": opponent.description,
        "rating": opponent.rating,
    }


class MoveJson(TypedDict):
    """A move."""

    origin: str
    destination: str


def move_json(move: Move) -> MoveJson:
    """Describe a move."""
    return {"origin": _NAMES[move.origin.index], "destination": _NAMES[move.destination.index]}


class EnteredJson(TypedDict):
    """A pawn that came onto the board from the reserve."""

    team: Team
    square: str


class TurnJson(TypedDict):
    """A played turn. A pass has no `move`; a captured pawn is `returned_to` a square, or waits."""

    team: Team
    roll: int
    move: MoveJson | None
    notation: str
    captured: bool
    returned_to: str | None
    entered: Sequence[EnteredJson]
    description: str


def turn_json(turn: PlayedTurn) -> TurnJson:
    """Describe a played turn and its effects."""
    return {
        "team": turn.team,
        "roll": turn.roll,
        "move": move_json(turn.move) if turn.move else None,
        "notation": turn.notation,
        "captured": turn.captured,
        "returned_to": str(turn.returned_to) if turn.returned_to else None,
        "entered": [{"team": team, "square": str(square)} for team, square in turn.entered],
        "description": turn.describe(),
    }


class SideJson(TypedDict):
    """A team. It wins with a `score` of `needed`; `rolls` says how often each face came.

    `label` is what it is called in the sentences that you are shown. `counters` words
    `captures_suffered` and `reserve`, where they matter.
    """

    name: str
    label: str
    counters: str
    agent: str
    yours: bool
    pawns: Sequence[str]
    target: Sequence[str]
    held: Sequence[str]
    score: int
    needed: int
    reserve: int
    captures_suffered: int
    near_win: bool
    rolls: Sequence[int]


class MarkJson(TypedDict):
    """A variant's badge on a square."""

    square: str
    kind: str
    label: str
    description: str


class OutcomeJson(TypedDict):
    """An ending. `winner` is null in a draw, and if the `reason` is `aborted`."""

    winner: Team | None
    reason: str


class BoardJson(TypedDict):
    """A board after `ply` turns, of which `last` is the latest.

    `target` is that of the side to move, `destinations` are by pawn, and `notice` is the variant's.
    """

    sides: Mapping[Literal["BLUE", "RED"], SideJson]
    to_move: Team
    target: Sequence[str]
    marks: Sequence[MarkJson]
    notice: str
    ply: int
    roll: int | None
    last: TurnJson | None
    destinations: Mapping[str, Sequence[str]]
    outcome: OutcomeJson | None


def board_json(view: View) -> BoardJson:
    """Describe what is drawn of a view, to someone who holds neither side."""
    outcome = view.outcome
    return {
        "sides": {"BLUE": _side(view, Team.BLUE), "RED": _side(view, Team.RED)},
        "to_move": view.position.to_move,
        "target": square_names(view.target),
        "marks": list(map(_mark, view.marks)),
        "notice": view.notice,
        "ply": view.ply,
        "roll": view.roll,
        "last": turn_json(view.last) if view.last else None,
        "destinations": MoveSet.of(view.moves).by_pawn(_NAMES),
        "outcome": {"winner": outcome.winner, "reason": outcome.reason} if outcome else None,
    }


def _side(view: View, team: Team) -> SideJson:
    side = view.sides[team]
    return {
        "name": side.name,
        "label": side.name,
        "counters": side.counters,
        "agent": side.player.agent,
        "yours": False,
        "pawns": square_names(view.position.pawns(team)),
        "target": square_names(side.target),
        "held": square_names(side.held),
        "score": side.score,
        "needed": side.needed,
        "reserve": side.reserve,
        "captures_suffered": side.captures_suffered,
        "near_win": side.near_win,
        "rolls": side.rolls,
    }


def _mark(mark: Mark) -> MarkJson:
    return {
        "square": str(mark.square),
        "kind": mark.kind,
        "label": mark.label,
        "description": mark.description,
    }
