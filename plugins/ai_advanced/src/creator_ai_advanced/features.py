"""What the judge sees of a position: counts of what each side holds, lacks and can reach.

Arrays with an axis of two are for the side to move, then the other side.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

import creator_core as cc
from creator_core.arrays import Boards, Kernel, Positions, count, pack

Counts = NDArray[np.uint8]
Integers = NDArray[np.integer]

FLAG = np.uint8(4)
"""What a yes weighs beside the counts."""

_ROLLS = np.array(cc.ROLLS)[:, None, None]
_NO_ROLL = 7
_TURNS_TO_WAIT = np.array([[0], [1]])
_CLOCK_STEPS = np.arange(0, 100, 10)[:, None]
_SHORT_BY = np.array([1, 2, 3, 5, 8])[:, None, None]
_AHEAD_BY = np.array([1, 2, 3, 4, 6])[:, None, None]


def _zone(inside: Callable[[int, int], bool]) -> Boards:
    """A part of the board by (rows from the team's own edge, column): BLUE's, then RED's."""
    squares = [square for square in cc.SQUARES if inside(square.row, square.col)]
    return pack([cc.mask_of(squares), cc.mask_of(square.mirrored() for square in squares)], 2)


_ZONES = np.array(
    [
        _zone(lambda row, col: row >= 2),
        _zone(lambda row, col: row >= 6),
        _zone(lambda row, col: row >= 8),
        _zone(lambda row, col: row >= 10),
        _zone(lambda row, col: 3 <= row <= 12 and 3 <= col <= 12),
        _zone(lambda row, col: row <= 2 and 4 <= col <= 11),
    ]
)  # (zone, team, word, 1)


class Encoder:
    """Encodes positions under one variant's distances and shields."""

    def __init__(self, kernel: Kernel) -> None:
        self._kernel = kernel
        self.has_shields = kernel.rules.shield is not None or "protected" in kernel.rules.coded
        self._shields: dict[int, tuple[int, int]] = {}

    def encode(self, positions: Positions) -> Counts:
        """(feature, position)."""
        pawns, target, held = positions.pawns, positions.targets, positions.held
        free, missing = pawns ^ held, target ^ held  # (side, word, position)
        scores, turns = positions.scores, positions.turn_counts
        needed = np.maximum(positions.scores_to_win, 1)
        shields = self._capture_rolls(positions)
        lead, short = scores - scores[::-1], needed - scores  # (side, position)
        zones = np.where(positions.is_blue, _ZONES, _ZONES[:, ::-1])
        shared = target & target[::-1]
        reaches = self._kernel.reach(np.array([free, held, missing, target[::-1]]))
        beyond_reach = missing & ~reaches[-1, 0]
        counts = [
            count(np.array([held & shared, missing & shared, beyond_reach, missing & pawns[::-1]])),
            count(free & zones) // 2,
            count(missing & zones[1:4]),
            np.array([8 * scores // needed, short // 2, lead]).clip(0, 16),
            needed // 4,
            np.clip(turns * self.has_shields - _CLOCK_STEPS, 0, 8) // 2,
        ]
        flags = [
            short <= _SHORT_BY,
            lead >= _AHEAD_BY,
            shields > _ROLLS,
            np.full(len(positions), self.has_shields),
        ]
        available, how_many = _tactics(held, free, missing, reaches, shields)
        parts = [*(part * FLAG for part in [*available, *flags]), *how_many, *counts]
        rows = [part.reshape(-1, len(positions)) for part in parts]
        return np.concatenate(rows, dtype=np.uint8, casting="unsafe")

    def _capture_rolls(self, positions: Positions) -> Integers:
        """(side, position): the least roll with which it may capture a placed pawn, in its turn."""
        scores, turns, rules = positions.scores, positions.turn_counts, self._kernel.rules
        if not self.has_shields:
            return np.ones_like(scores)
        scores = scores.astype(np.int64)
        if rules.shield and "capture_roll" not in rules.coded:
            least = rules.shield.least_roll(scores[::-1] - scores, turns + _TURNS_TO_WAIT)
            return np.where(scores[::-1], least, 1)
        # Asked once for each score and turn. That is a fair guess, and never decides what is legal.
        keys, examples, places = np.unique(
            turns << 16 | scores[0] << 8 | scores[1], return_index=True, return_inverse=True
        )
        for key, example in zip(keys.tolist(), examples.tolist(), strict=True):
            if key not in self._shields:
                position = positions[example]
                turned = self._kernel.variant.pass_turn(position)
                self._shields[key] = self._capture_roll(position), self._capture_roll(turned)
        return np.array([self._shields[key] for key in keys.tolist()])[places].T

    def _capture_roll(self, position: cc.Position) -> int:
        placed = position.held_mask(position.to_move.opponent)
        if not placed:
            return 1
        square = cc.SQUARES[placed.bit_length() - 1]
        return self._kernel.variant.capture_roll(position, square) or _NO_ROLL


def _tactics(
    held: Boards, free: Boards, missing: Boards, reaches: Boards, shields: Integers
) -> tuple[list[NDArray[np.bool_]], list[Counts]]:
    """For each roll and side: whether each kind of move is there to make; and how many are."""
    by_free, by_held, near_missing, _ = reaches.swapaxes(0, 1)
    theirs, their_free = held[::-1], free[::-1]
    open_squares, contested, elsewhere = missing & ~theirs, missing & theirs, theirs & ~missing
    # Out of the enemy's reach with a 2, and with a 4.
    unwatched, remote = ~by_free[1, ::-1], ~by_free[3, ::-1]
    poised = their_free & near_missing[3, ::-1]
    goals = [contested, contested & remote, elsewhere]  # Captures.
    goals += open_squares, open_squares & unwatched, open_squares & remote
    goals += missing & their_free, poised, held, missing[::-1]
    # These are (kind, roll, side, position).
    of_free = count(by_free & np.array(goals)[:, None]).astype(np.uint8)
    of_held = count(by_held & np.array([contested, elsewhere, open_squares])[:, None]).astype(
        np.uint8
    )
    near = count(reaches[:, 2:] & free).swapaxes(0, 1).astype(np.uint8)
    captures = np.concatenate([of_free[:3], of_held[:2]])
    moves = np.concatenate([of_free[3:8], of_held[2:]])
    support = np.concatenate([of_free[8:], near])
    available = [(captures > 0) & (shields <= _ROLLS), moves > 0]
    return available, [captures.clip(0, 6), moves.clip(0, 8), support.clip(0, 16)]
