"""A position from the middle of a game under each variant, for the rulebook's pictures."""

import functools
import logging

import creator_core as cc
from creator_core.frontend import BoardJson, FormationJson, board_json, formation_json

_FORMATION = cc.Formation.from_grid(
    "example", "Arrow", ["..#..", ".###.", "#.#.#", "..#..", "..#.."]
)
_LEAST_TURNS, _MOST_TURNS = 9, 40

_log = logging.getLogger(__name__)


class Example(BoardJson):
    """A position from the middle of a match."""

    formation: FormationJson


@functools.lru_cache(maxsize=64)
def example_json(variant: cc.Variant) -> Example | None:
    """Play a few seeded turns, up to where the variant has something to show."""
    try:
        table = cc.Table(_FORMATION, variant, dice=cc.SeededDice(3), seed=0)
        while not table.outcome and len(table.history) < _MOST_TURNS and not _is_telling(table):
            table.roll()
            if table.pending_roll:
                table.play(_straight_for_the_target(table.turn()))
        # A finished position has no marks and no notice.
        view = table.view(len(table.history) - bool(table.outcome))
        return {"formation": formation_json(_FORMATION), **board_json(view)}
    except Exception:  # noqa: BLE001 - one plugin's fault must not take the setup screen with it
        _log.exception("The variant %s could not play an example", variant.id)
        return None


def _is_telling(table: cc.Table) -> bool:
    blue, red = map(table.position.score, cc.Team)
    return len(table.history) >= _LEAST_TURNS and blue != red and min(blue, red) > 1


def _straight_for_the_target(turn: cc.Turn) -> cc.Move:
    held = turn.position.held_mask(turn.team)
    goals = cc.squares_of(turn.formation.target_mask(turn.team) & ~held)
    moves = cc.MoveSet.of(turn.moves).restricted(origins=~held) or cc.MoveSet.of(turn.moves)
    distances = {
        square: min((cc.Move(square, goal).distance for goal in goals), default=0)
        for square in cc.squares_of(moves.reach())
    }
    return min(moves, key=lambda move: distances[move.destination])
