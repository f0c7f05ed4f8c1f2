"""What the judge sees of a position: counts of what each side holds, lacks and can reach.

Arrays with an axis of two are for the side to move, then the other side.
"""

import functools
import itertools
import operator
from collections.abc import Callable, Sequence

import attrs
import numpy as np
from numpy.typing import NDArray

import creator_core as cc
from creator_ai_advanced.bitboards import MASK_BYTES, Boards, count, pack, reach

Counts = NDArray[np.uint8]
Integers = NDArray[np.int64]

BLUE = cc.Team.BLUE
FLAG = np.uint8(4)
"""What a yes weighs beside the counts."""

_ROLLS = np.array(cc.ROLLS)[:, None, None]
_NO_ROLL = 7
_CLOCK_STEPS = np.arange(0, 100, 10)[:, None]
_SHORT_BY = np.array([1, 2, 3, 5, 8])[:, None, None]
_AHEAD_BY = np.array([1, 2, 3, 4, 6])[:, None, None]


def _zone(inside: Callable[[int, int], bool]) -> bytes:
    """A part of the board by (rows from the team's own edge, column): RED's, then BLUE's."""
    squares = [square for square in cc.SQUARES if inside(square.row, square.col)]
    masks = cc.mask_of(square.mirrored() for square in squares), cc.mask_of(squares)
    return b"".join(mask.to_bytes(MASK_BYTES, "little") for mask in masks)


_ZONES = pack(
    _zone(lambda row, col: row >= 2)
    + _zone(lambda row, col: row >= 6)
    + _zone(lambda row, col: row >= 8)
    + _zone(lambda row, col: row >= 10)
    + _zone(lambda row, col: 3 <= row <= 12 and 3 <= col <= 12)
    + _zone(lambda row, col: row <= 2 and 4 <= col <= 11),
    2,
).transpose(2, 0, 1)[..., None]  # (zone, team, word, 1)


@functools.lru_cache(maxsize=512)
def _target_bytes(formation: cc.Formation) -> bytes:
    return b"".join(formation.target_mask(team).to_bytes(MASK_BYTES, "little") for team in cc.Team)


@attrs.frozen
class Encoding:
    """Arrays whose last axis is the positions."""

    features: Counts
    is_blue: NDArray[np.bool_]
    progress: NDArray[np.float64]
    """Each side's score, as a share of the score that wins."""


class Encoder:
    """Encodes positions under one variant, which it asks about distances and shields."""

    def __init__(self, variant: cc.Variant) -> None:
        self.variant = variant
        self.has_shields = type(variant).protected is not cc.Variant.protected
        self._distances = [frozenset(variant.distances(roll)) for roll in cc.ROLLS]
        self._shields: dict[int, tuple[int, int]] = {}

    def encode(self, positions: Sequence[cc.Position]) -> Encoding:
        """Encode many positions at once."""
        is_blue = np.array([position.to_move is BLUE for position in positions])
        turns = np.array([position.turn_count for position in positions])
        by_team, needed = self._read(positions)
        pawns, target = np.where(is_blue, by_team, by_team[:, ::-1])
        held, free, missing = pawns & target, pawns & ~target, target & ~pawns
        scores = count(held).astype(np.int64)
        shields = self._capture_rolls(positions, scores, turns)
        lead, short = scores - scores[::-1], needed - scores
        zones = np.where(is_blue, _ZONES[:, ::-1], _ZONES)
        shared = target & target[::-1]
        reaches = reach(np.stack([free, held, missing, target[::-1]]), self._distances)
        beyond_reach = missing & ~reaches[-1, 0]
        counts = [
            count(np.stack([held & shared, missing & shared, beyond_reach, missing & pawns[::-1]])),
            count(free & zones) // 2,
            count(missing & zones[1:4]),
            np.clip([8 * scores // needed, short // 2, lead], 0, 16),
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
        features = np.concatenate(rows, dtype=np.uint8, casting="unsafe")
        return Encoding(features, is_blue, scores / needed)

    def _read(self, positions: Sequence[cc.Position]) -> tuple[Boards, Integers]:
        """Pawns and targets, each BLUE's and then RED's; and the score that wins."""
        chunks: list[bytes] = []
        needed: list[int] = []
        for formation, run in itertools.groupby(positions, operator.attrgetter("formation")):
            targets = _target_bytes(formation)
            masks = [
                p.blue_mask.to_bytes(MASK_BYTES, "little")
                + p.red_mask.to_bytes(MASK_BYTES, "little")
                + targets
                for p in run
            ]
            chunks += masks
            needed += [max(self.variant.score_to_win(formation), 1)] * len(masks)
        return pack(b"".join(chunks), 4).reshape(2, 2, 4, -1), np.array(needed)

    def _capture_rolls(
        self, positions: Sequence[cc.Position], scores: Integers, turns: Integers
    ) -> Integers:
        """The least roll with which each side may capture a placed pawn."""
        if not self.has_shields:
            return np.ones_like(scores)
        # Asked once for each score and turn. That is exact for momentum, and a fair guess for
        # other shields; it never decides what is legal.
        keys, examples, places = np.unique(
            turns << 16 | scores[0] << 8 | scores[1], return_index=True, return_inverse=True
        )
        for key, example in zip(keys.tolist(), examples.tolist(), strict=True):
            if key not in self._shields:
                position = positions[example]
                turned = self.variant.pass_turn(position)
                self._shields[key] = self._capture_roll(position), self._capture_roll(turned)
        return np.array([self._shields[key] for key in keys.tolist()])[places].T

    def _capture_roll(self, position: cc.Position) -> int:
        placed = position.held_mask(position.to_move.opponent)
        if not placed:
            return 1
        return self.variant.capture_roll(position, cc.SQUARES[placed.bit_length() - 1]) or _NO_ROLL


def _tactics(
    held: Boards, free: Boards, missing: Boards, reaches: Boards, shields: Integers
) -> tuple[list[NDArray[np.bool_]], list[Counts]]:
    """For each roll and side: whether each kind of move is there to make; and how many are."""
    by_free, by_held, near_missing, near_their_target = reaches.swapaxes(0, 1)
    theirs, their_free = held[::-1], free[::-1]
    open_squares, contested, elsewhere = missing & ~theirs, missing & theirs, theirs & ~missing
    # Out of the enemy's reach with a 2, and with a 4.
    unwatched, remote = ~by_free[1, ::-1], ~by_free[3, ::-1]
    poised = their_free & near_missing[3, ::-1]
    captures = np.stack(
        [
            count(by_free & contested),
            count(by_free & (contested & remote)),
            count(by_free & elsewhere),
            count(by_held & contested),
            count(by_held & elsewhere),
        ]
    )
    moves = np.stack(
        [
            count(by_free & open_squares),
            count(by_free & (open_squares & unwatched)),
            count(by_free & (open_squares & remote)),
            count(by_free & (missing & their_free)),
            count(by_free & poised),
            count(by_held & open_squares),
        ]
    )
    support = np.stack(
        [
            count(by_free & held),
            count(by_free & missing[::-1]),
            count(near_missing & free),
            count(near_their_target & free),
        ]
    )
    available = [(captures > 0) & (shields <= _ROLLS), moves > 0]
    return available, [np.minimum(captures, 6), np.minimum(moves, 8), np.minimum(support, 16)]
