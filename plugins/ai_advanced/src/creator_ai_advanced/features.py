"""What the network sees of a position: counts of what each side holds, lacks and can reach.

Arrays with an axis of two are for the side to move, then the other side.
"""

import functools
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

import creator_core as cc
from creator_ai_advanced.bitboards import MASK_BYTES, Boards, count, pack, reach

Floats = NDArray[np.float32]

BLUE = cc.Team.BLUE
_ROLLS = np.array(cc.ROLLS)[:, None, None]
_NO_ROLL = 7
_CLOCK_LIMIT = 160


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
).transpose(2, 0, 1)  # (zone, team, word)


@functools.lru_cache(maxsize=512)
def _target_bytes(formation: cc.Formation) -> tuple[bytes, bytes]:
    """Both targets, the mover's first: with RED to move, and with BLUE."""
    blue, red = (formation.target_mask(team).to_bytes(MASK_BYTES, "little") for team in cc.Team)
    return red + blue, blue + red


class Encoder:
    """Encodes positions under one variant, which it asks about distances and shields."""

    def __init__(self, variant: cc.Variant) -> None:
        self.variant = variant
        self.has_shields = type(variant).protected is not cc.Variant.protected
        self._distances = [frozenset(variant.distances(roll)) for roll in cc.ROLLS]
        self._shields: dict[tuple[int, int, int], tuple[int, int]] = {}

    def encode(self, positions: Sequence[cc.Position]) -> tuple[Floats, Floats]:
        """The features, (features, positions); and the mover's lead as a share of a win."""
        masks, facts = self._read(positions)
        is_blue, turns, needed = facts
        pawns, target = masks[:2], masks[2:]
        held, free, missing = pawns & target, pawns & ~target, target & ~pawns
        scores = count(held).astype(np.int64)
        shields = self._capture_rolls(positions, scores, turns)
        lead, short = scores - scores[::-1], needed - scores
        by_free, by_held, near_missing = reach(
            np.stack([free, held, missing]), self._distances
        ).swapaxes(0, 1)
        zones = _ZONES[:, np.stack([is_blue, 1 - is_blue])].swapaxes(2, 3)
        shared = target & target[::-1]
        sizes = [held & shared, missing & shared, missing & ~by_free[-1], missing & pawns[::-1]]
        clock = np.minimum(turns, _CLOCK_LIMIT) / 100 * self.has_shields
        parts = [
            *_tactics(held, free, missing, by_free, by_held, near_missing, shields),
            count(np.stack(sizes)) * np.float32(1 / 6),
            count(free & zones) * np.float32(1 / 10),
            count(missing & zones[1:4]) * np.float32(1 / 6),
            np.stack([scores / needed, short / 12, lead / 6]),
            short <= np.array([1, 2, 3, 5, 8])[:, None, None],
            lead >= np.array([1, 2, 3, 4, 6])[:, None, None],
            shields > _ROLLS,
            np.stack(
                [needed / 16, count(shared[0]) / 10, clock, np.full_like(clock, self.has_shields)]
            ),
        ]
        rows = [part.reshape(-1, len(positions)) for part in parts]
        features = np.concatenate(rows, dtype=np.float32, casting="unsafe")
        return features, np.clip(lead[0] / needed, -1, 1).astype(np.float32)

    def _read(self, positions: Sequence[cc.Position]) -> tuple[Boards, NDArray[np.int64]]:
        chunks: list[bytes] = []
        facts: list[int] = []
        formation, targets, needed = None, (b"", b""), 0
        for position in positions:
            if position.formation is not formation:
                formation = position.formation
                targets, needed = _target_bytes(formation), self.variant.score_to_win(formation)
            is_blue = position.to_move is BLUE
            blue, red = position.blue_mask, position.red_mask
            both = blue | red << 256 if is_blue else red | blue << 256
            chunks += (both.to_bytes(2 * MASK_BYTES, "little"), targets[is_blue])
            facts += (is_blue, position.turn_count, needed)
        return pack(b"".join(chunks), 4), np.array(facts).reshape(-1, 3).T

    def _capture_rolls(
        self, positions: Sequence[cc.Position], scores: NDArray[np.int64], turns: NDArray[np.int64]
    ) -> NDArray[np.int64]:
        """The least roll with which each side may capture a placed pawn."""
        if not self.has_shields:
            return np.ones_like(scores)
        # Asked once for each score and turn. That is exact for momentum, and a fair guess for
        # other shields; it never decides what is legal.
        rolls: list[int] = []
        keys = zip(scores[0].tolist(), scores[1].tolist(), turns.tolist(), strict=True)
        for key, position in zip(keys, positions, strict=True):
            if key not in self._shields:
                turned = self.variant.pass_turn(position)
                self._shields[key] = self._capture_roll(position), self._capture_roll(turned)
            rolls += self._shields[key]
        return np.array(rolls).reshape(-1, 2).T

    def _capture_roll(self, position: cc.Position) -> int:
        placed = position.held_mask(position.to_move.opponent)
        if not placed:
            return 1
        return self.variant.capture_roll(position, cc.SQUARES[placed.bit_length() - 1]) or _NO_ROLL


def _tactics(
    held: Boards,
    free: Boards,
    missing: Boards,
    by_free: Boards,
    by_held: Boards,
    near_missing: Boards,
    shields: NDArray[np.int64],
) -> list[NDArray[np.generic]]:
    """For each roll and side: whether each kind of move is there to make, and how many."""
    theirs, their_free = held[::-1], free[::-1]
    open_squares, contested = missing & ~theirs, missing & theirs
    uncovered = theirs & ~by_free[2, ::-1]
    poised = their_free & near_missing[3, ::-1]
    captures = np.concatenate(
        [
            count(by_free[:, None] & np.stack([contested, theirs & ~missing, uncovered])),
            count(by_held[:, None] & np.stack([contested, theirs & ~missing])),
        ],
        axis=1,
    )
    others = np.concatenate(
        [
            count(by_free[:, None] & np.stack([open_squares, held, poised, missing & their_free])),
            count(by_held & open_squares)[:, None],
            count(near_missing & free)[:, None],
        ],
        axis=1,
    )
    unshielded = (shields <= _ROLLS)[:, None]
    scale = np.float32(1 / 5)
    return [
        (captures > 0) & unshielded,
        others > 0,
        np.minimum(captures, 6) * scale,
        np.minimum(others, 12) * scale,
    ]
