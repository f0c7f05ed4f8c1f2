"""A variant's rules, applied to many positions at once."""

import functools
from collections.abc import Sequence

import attrs
import numpy as np

from creator_core._board.position import Position
from creator_core._board.square import BOARD_SIZE
from creator_core._board.team import BLUE
from creator_core._errors import CreatorError
from creator_core._rules.data import RuleData
from creator_core._rules.values import ROLLS
from creator_core._rules.variant import Variant
from creator_core.arrays._boards import (
    ALONE,
    Boards,
    Flags,
    count,
    mirrored,
    pack,
    reach,
    steps_onto,
)
from creator_core.arrays._lines import LENGTHS, NOWHERE, Integers
from creator_core.arrays._positions import Moves, Positions

_ROLLS = np.array(ROLLS)[:, None]
# By square, the word that holds it and its bit there.
_WORD, _BIT = ALONE.argmax(axis=0), ALONE.max(axis=0)


class Kernel:
    """Answers as the variant would. For a rule in `rules.coded` it asks the variant, slowly."""

    def __init__(self, variant: Variant) -> None:
        self.variant = variant
        self.rules, self._lengths, self._homes = _tables(_Same(variant))

    def pack(self, positions: Sequence[Position]) -> Positions:
        """The positions as arrays. Free if they are already."""
        if isinstance(positions, Positions):
            return positions
        return Positions.of(positions, self.rules.score_to_win)

    def reach(self, boards: Boards) -> Boards:
        """By roll, the squares a straight move from each set, whatever stands on them."""
        return reach(boards, self.rules.distances)

    def protected(self, positions: Positions) -> Boards:
        """(roll, word, position): the enemy pawns that the side to move may not capture."""
        if "protected" in self.rules.coded:
            masks = (self.variant.protected(each, roll) for each in positions for roll in ROLLS)
            return pack(masks, len(ROLLS))
        if self.rules.shield is None:
            return np.zeros((len(ROLLS), *positions.pawns.shape[1:]), np.uint64)
        own, theirs = positions.scores.astype(np.int64)
        least = self.rules.shield.least_roll(theirs - own, positions.turn_counts)
        protected: Boards = positions.held[1] * (least > _ROLLS)[:, None]
        return protected

    def legal_steps(
        self, positions: Positions, rolls: Integers, *, flipped: Flags | None = None
    ) -> Boards:
        """(length - 1, direction, word, position): the pawns that may go so, with each one's roll.

        The lengths go up to the variant's longest, and the directions are those of `DESTINATIONS`.
        Where `flipped`, they are the steps on the board turned top to bottom.
        """
        if "legal_moves" in self.rules.coded:
            raise CreatorError(
                f"The {self.variant.name} rules have their own legal_moves, "
                "which cannot be had as straight steps."
            )
        own, places = positions.pawns[0], rolls - 1
        barred = np.take_along_axis(self.protected(positions), places[None, None], axis=0)[0]
        if flipped is not None:
            own, barred = (np.where(flipped, mirrored(each), each) for each in (own, barred))
        longest = max(max(each, default=0) for each in self.rules.distances)
        steps = steps_onto(~(own | barred), longest)
        steps &= own * self._lengths[places, 1 : longest + 1].T[:, None, None]
        return steps

    def allows(self, positions: Positions, moves: Moves) -> Flags:
        """(roll, move): whether it is legal. A pass is, with a roll that allows no move."""
        if self.rules.coded & {"legal_moves", "moves_by_roll"}:
            return self._ask_allows(positions, moves)
        at, origins, destinations = moves
        own = positions.pawns[0]
        landing = ~(own | self.protected(positions))
        allowed: Flags = self._lengths[:, LENGTHS[origins, destinations]]
        allowed &= own[_WORD[origins], at] & _BIT[origins] != 0
        allowed &= landing[:, _WORD[destinations], at] & _BIT[destinations] != 0
        if (passes := origins == NOWHERE).any():
            allowed[:, passes] = ~(self.reach(own) & landing).any(axis=1)[:, at[passes]]
        return allowed

    def apply(self, positions: Positions, moves: Moves) -> Positions:
        """The position after each move or pass, which must be legal."""
        passes = moves.origins == NOWHERE
        if "apply" in self.rules.coded or ("pass_turn" in self.rules.coded and passes.any()):
            return self._ask_apply(positions, moves)
        now = positions.take(moves.at)  # A copy, and so ours to change.
        own, enemy = now.pawns
        landing = ALONE.take(moves.destinations, axis=1)
        own ^= ALONE.take(moves.origins, axis=1) | landing
        won = (count(own & now.targets[0]) >= now.scores_to_win) & ~passes
        landing &= enemy
        enemy ^= landing
        captured = landing.any(axis=0)
        now.losses[1] += captured
        now.reserves[1] += captured
        # The victim returns first. Then one more of each reserve may enter.
        for side, may_enter in (1, captured), (0, ~passes), (1, captured):
            self._enter(now, side, np.logical_and(may_enter, now.reserves[side]).nonzero()[0])
        after = Positions(
            now.pawns[::-1],
            now.targets[::-1],
            ~now.is_blue,
            now.turn_counts + 1,
            now.reserves[::-1],
            now.losses[::-1],
            now.scores_to_win,
            now.formations,
        )
        return now.where(won, after) if won.any() else after

    def outcomes(self, positions: Positions) -> tuple[Flags, Integers]:
        """Whether each game is over; and who won: 1 for BLUE, -1 for RED, 0 for nobody."""
        if "outcome" in self.rules.coded:
            outcomes = [self.variant.outcome(each) for each in positions]
            winners = [outcome and outcome.winner for outcome in outcomes]
            signs = [0 if team is None else 1 if team is BLUE else -1 for team in winners]
            return np.array([bool(each) for each in outcomes], bool), np.array(signs, np.int64)
        complete = positions.scores >= positions.scores_to_win
        blue, red = np.where(positions.is_blue, complete, complete[::-1])
        return blue | red, np.where(blue, 1, -red.astype(np.int64))

    def _enter(self, positions: Positions, side: int, at: Integers) -> None:
        """In the positions `at`, put one of the side's reserve on its first free home square."""
        if not len(at):
            return
        homes = self._homes[positions.is_blue[at] ^ side]  # (position, choice)
        empty = ~(positions.pawns[0] | positions.pawns[1])
        free = empty[_WORD[homes], at[:, None]] & _BIT[homes] != 0
        free[:, -1] = True  # With no room, the pawn goes nowhere.
        squares = homes[np.arange(len(at)), free.argmax(axis=1)]
        positions.pawns[side, _WORD[squares], at] |= _BIT[squares]
        positions.reserves[side, at] -= squares != NOWHERE

    def _ask_allows(self, positions: Positions, moves: Moves) -> Flags:
        places = moves.at.tolist()
        by_roll = {at: self.variant.moves_by_roll(positions[at]).values() for at in set(places)}
        allowed = [
            move in legal if move else not legal
            for at, move in zip(places, moves.listed(), strict=True)
            for legal in by_roll[at]
        ]
        return np.array(allowed, bool).reshape(-1, len(ROLLS)).T

    def _ask_apply(self, positions: Positions, moves: Moves) -> Positions:
        variant, befores = self.variant, list(positions)
        return self.pack(
            [
                variant.apply(befores[at], move) if move else variant.pass_turn(befores[at])
                for at, move in zip(moves.at.tolist(), moves.listed(), strict=True)
            ]
        )


@attrs.frozen
class _Same:
    """A variant as a cache's key. Its own class may compare by value, or not hash at all."""

    variant: Variant = attrs.field(eq=id)


@functools.lru_cache(maxsize=16)
def _tables(key: _Same) -> tuple[RuleData, Flags, Integers]:
    """Made once, since a variant holds no state and an agent makes a kernel for every move."""
    rules = key.variant.rule_data()
    # By (roll, length), whether a move may be so long.
    lengths = np.array([[n in each for n in range(BOARD_SIZE)] for each in rules.distances])
    # By (RED or BLUE, choice), the home orders, padded with `NOWHERE`.
    homes = np.full((2, max(map(len, rules.home_orders)) + 1), NOWHERE)
    for row, order in zip(homes, rules.home_orders[::-1], strict=True):
        row[: len(order)] = [square.index for square in order]
    return rules, lengths, homes
