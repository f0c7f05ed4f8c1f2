"""The checks for a variant."""

import random
from collections.abc import Iterable

from creator_core._board.formation import Formation
from creator_core._board.move import Move
from creator_core._board.position import Position
from creator_core._board.square import SQUARES, WHOLE_BOARD
from creator_core._board.team import PAWNS_PER_TEAM, Team
from creator_core._match.record import Record
from creator_core._rules.outlook import Outlook
from creator_core._rules.values import Mark, Outcome
from creator_core._rules.variant import Variant
from creator_core._table.agent import Turn
from creator_core.testing._samples import (
    AWKWARD_FORMATIONS,
    blaming,
    require,
    seeded_table,
    turns_of,
)


def check_variant(
    variant: Variant,
    *,
    formations: Iterable[Formation] = AWKWARD_FORMATIONS,
    turns: int = 120,
    pawns: int | None = PAWNS_PER_TEAM,
    seed: int = 0,
) -> None:
    """Play a seeded game on each formation, and check on every turn what hosts rely on.

    `pawns` is what each team must always have, with its reserve; None if that may change.
    """
    _check_description(variant)
    formations = list(formations)
    if not formations or turns < 1:
        raise ValueError("there is nothing to check: give a formation and a turn")
    rng = random.Random(seed)
    for formation in formations:
        table = seeded_table(formation, variant, seed)
        with blaming(variant.id, table):
            start = table.position
            _check_position(variant, start, pawns)
            require(variant.outcome(table.position) is None, "ends the game before it starts")
            require(
                isinstance(variant.outlook(formation), Outlook), "has an outlook that is no Outlook"
            )
            for turn in turns_of(table, turns):
                _check_moves(turn, rng)
                _check_result(turn, rng.choice(turn.moves), pawns)
                _check_position(variant, turn.position, pawns)
                table.view()
            require(any(turn.move for turn in table.history), "never allows a move")
            replayed = Record.loads(table.record().dumps(), {variant.id: variant}).match
            # A record would keep another start, and so hide that it varies.
            is_same = (variant.start(formation), replayed.position) == (start, table.position)
            require(is_same, "gives another game when it is replayed")


def _check_description(variant: Variant) -> None:
    require(isinstance(variant, Variant), f"{variant!r} is not an instance of Variant")
    if type(variant) is not Variant:
        for field in "id", "name", "summary", "rules":
            own = getattr(variant, field)
            require(own and own != getattr(Variant, field), f"{variant.id} needs its own `{field}`")
    require(not isinstance(variant.rules, str), f"{variant.id}: `rules` is a list of paragraphs")


def _check_position(variant: Variant, position: Position, pawns: int | None) -> None:
    require(isinstance(position, Position), f"gave {position!r:.40}, not a Position")
    require(not position.blue_mask & position.red_mask, "puts two pawns on one square")
    for team in Team:
        require(0 <= position.occupancy(team) <= WHOLE_BOARD, "puts a pawn off the board")
        total = len(position.pawns(team)) + position.reserve(team)
        require(pawns in (None, total), f"leaves {team} with {total} pawns, not {pawns}")
    outcome = variant.outcome(position)
    require(isinstance(outcome, Outcome | None), f"has the outcome {outcome!r}, not an Outcome")
    require(all(isinstance(m, Mark) for m in variant.marks(position)), "has a mark that is no Mark")
    require(isinstance(variant.notice(position), str), "has a notice that is not text")


def _check_moves(turn: Turn, rng: random.Random) -> None:
    variant, position, moves = turn.variant, turn.position, list(turn.moves)
    again = list(variant.legal_moves(position, turn.roll))
    require(moves == again, "gives other moves, or another order, when asked again")
    legal = set(moves)
    require(len(legal) == len(moves), "lists a move twice")
    require(
        set(variant.moves_by_roll(position)[turn.roll]) == legal,
        "has moves_by_roll at odds with legal_moves",
    )
    protected = variant.protected(position, turn.roll)
    own = position.occupancy(turn.team)
    require(all(own & move.origin.mask for move in moves), "moves a pawn that the mover lacks")
    require(not any(protected & m.destination.mask for m in moves), "captures a protected pawn")
    stray = Move(rng.choice(moves).origin, rng.choice(SQUARES))
    if stray not in legal:
        reason = variant.refusal(position, turn.roll, stray)
        require(reason and isinstance(reason, str), f"gives no reason for refusing {stray}")


def _check_result(turn: Turn, move: Move, pawns: int | None) -> None:
    variant, before = turn.variant, turn.position
    after = variant.apply(before, move)
    _check_position(variant, after, pawns)
    require(after == variant.apply(before, move), f"gives two results for {move}; keep no state")
    require(after.formation == before.formation, "changes the formation")
    if variant.outcome(after) is None:
        require(after.turn_count > before.turn_count, f"does not count the turn after {move}")
