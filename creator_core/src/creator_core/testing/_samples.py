"""Seeded games for the checks to look at."""

import contextlib
import random
from collections.abc import Iterator

from creator_core._board.formation import Formation
from creator_core._board.move import Move
from creator_core._errors import describe_exception
from creator_core._match.dice import SeededDice
from creator_core._rules.moveset import MoveSet
from creator_core._rules.variant import Variant
from creator_core._table.agent import Turn
from creator_core._table.table import Table

# The extremes, which a user's own formation may reach and no built-in one does.
AWKWARD_FORMATIONS = (
    Formation.from_grid("dot", "One cell", ["#"]),
    Formation.from_grid("block", "All 32 pawns, all shared", ["########"] * 4),
    Formation.from_grid(
        "corners", "Edge to edge", [f"#{'.' * 14}#", *["." * 16] * 10, f"#{'.' * 15}"]
    ),
    Formation.from_grid("arrow", "Arrow", ["..#..", ".###.", "#.#.#", "..#..", "..#.."]),
)


class CheckError(AssertionError):
    """A plugin failed a check."""


def require(condition: object, fault: str) -> None:
    """Fail with `fault` unless `condition` holds."""
    if not condition:
        raise CheckError(fault)


@contextlib.contextmanager
def blaming(who: str, table: Table) -> Iterator[None]:
    """Turn any failure into a `CheckError` that says where it happened."""
    try:
        yield
    except Exception as error:
        fault = (
            str(error) if isinstance(error, CheckError) else f"raised {describe_exception(error)}"
        )
        raise CheckError(
            f"{who} {fault}\n  variant: {table.variant.id}, roll: {table.pending_roll}\n"
            f"  position: {table.position!r}"
        ) from error


def seeded_table(formation: Formation, variant: Variant, seed: int) -> Table:
    """A table whose dice and agents repeat."""
    return Table(formation, variant, dice=SeededDice(f"{seed}:{formation.id}"), seed=seed)


def turns_of(table: Table, limit: int) -> Iterator[Turn]:
    """Each turn of a lively game, for the caller to look at before it is played."""
    rng = random.Random(table.seed)
    while table.outcome is None and len(table.history) < limit:
        table.roll()
        if table.pending_roll is not None:
            turn = table.turn()
            yield turn
            table.play(_lively_move(turn, rng))


def _lively_move(turn: Turn, rng: random.Random) -> Move:
    """Fill the target, capture or advance: random play would never get near a win."""
    position, team = turn.position, turn.team
    free = MoveSet.of(turn.moves).restricted(origins=~position.held_mask(team))
    target = turn.formation.target_mask(team)
    for wanted, appetite in (target, 0.9), (position.occupancy(team.opponent), 0.7):
        if (moves := free.restricted(destinations=wanted)) and rng.random() < appetite:
            return rng.choice(moves)
    goal = rng.choice(turn.formation.targets(team))
    some = [rng.choice(free or turn.moves) for _ in range(20)]
    return min(some, key=lambda move: Move(move.destination, goal).distance)
