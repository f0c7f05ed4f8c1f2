"""Where the opponent can land with each roll, in the Advanced baseline's look-ahead."""

import functools

import creator_core as cc
from creator_arena.baselines.distances import indexes

Landings = tuple[tuple[int, int], ...]
"""For one roll: each change in the opponent's score, with the mask of the landings that make it."""

_BOARD_BITS = len(cc.SQUARES)
_BOARD = (1 << _BOARD_BITS) - 1


class Replies:
    """Asks the variant for the legal moves on every board: right for any rules, and slow."""

    def __init__(self, position: cc.Position, variant: cc.Variant) -> None:
        self._position, self._variant = position, variant
        self._opponent = position.to_move.opponent
        self._their_target = position.formation.target_mask(self._opponent)

    def by_roll(self, own: int, enemies: int) -> list[Landings]:
        """The opponent's landings for each roll, once the pawns stand on these masks."""
        target = self._their_target
        moves = self._variant.moves_by_roll(self._after(own, enemies)).values()
        return [self._by_gain(each.reach(~target), each.reach(target)) for each in moves]

    def _by_gain(self, from_outside: int, from_target: int) -> Landings:
        arriving, staying = from_outside & self._their_target, from_target & self._their_target
        return (1, arriving), (0, from_outside ^ arriving | staying), (-1, from_target ^ staying)

    def _after(self, own: int, enemies: int) -> cc.Position:
        now = self._position
        blue, red = (own, enemies) if now.to_move is cc.Team.BLUE else (enemies, own)
        return cc.Position(
            now.formation, blue, red, self._opponent, now.turn_count + 1, now.reserves, now.losses
        )


class StraightReplies(Replies):
    """Shares its work between boards, under the variants that it `suits`."""

    @staticmethod
    def suits(variant: cc.Variant) -> bool:
        """Whether moves are straight, and the scores alone say if placed pawns are shielded."""
        return variant.rule_data().coded.isdisjoint({"legal_moves", "protected"})

    def __init__(self, position: cc.Position, variant: cc.Variant) -> None:
        super().__init__(position, variant)
        self._own_target = position.formation.target_mask(position.to_move)
        rays = _rays(tuple(tuple(variant.distances(roll)) for roll in cc.ROLLS))
        self._enemies = position.occupancy(self._opponent)
        self._rays = rays
        # Squares reached once and twice, so that one pawn's share can be taken out again.
        self._once, self._twice = [0, 0], [0, 0]
        for at in indexes(self._enemies):
            placed = self._their_target >> at & 1
            self._twice[placed] |= self._once[placed] & rays[at]
            self._once[placed] |= rays[at]
        self._unshielded: dict[int, list[Landings]] = {}
        self._shields: dict[tuple[int, int], list[bool]] = {}

    def by_roll(self, own: int, enemies: int) -> list[Landings]:
        """As for `Replies`. At most one enemy has been captured."""
        if enemies not in self._unshielded:
            self._unshielded[enemies] = self._landings(enemies)
        held = own & self._own_target
        scores = held.bit_count(), (enemies & self._their_target).bit_count()
        if scores not in self._shields:
            after = self._after(own, enemies)
            self._shields[scores] = [bool(self._variant.protected(after, r)) for r in cc.ROLLS]
        unshielded, shields = self._unshielded[enemies], self._shields[scores]
        if True not in shields:
            return unshielded
        allowed = _BOARD ^ held
        return [
            ((1, each[0][1] & allowed), (0, each[1][1] & allowed), (-1, each[2][1] & allowed))
            if shielded
            else each
            for each, shielded in zip(unshielded, shields, strict=True)
        ]

    def _landings(self, enemies: int) -> list[Landings]:
        reach = self._once.copy()
        for at in indexes(self._enemies ^ enemies):
            placed = self._their_target >> at & 1
            reach[placed] ^= self._rays[at] & ~self._twice[placed]
        free = _BOARD ^ enemies
        return [
            self._by_gain(reach[0] >> shift & free, reach[1] >> shift & free)
            for shift in range(0, _BOARD_BITS * len(cc.ROLLS), _BOARD_BITS)
        ]


@functools.cache
def _rays(distances_by_roll: tuple[tuple[int, ...], ...]) -> list[int]:
    """For each square, its reach with each roll: six masks side by side in one integer."""
    return [
        sum(
            cc.MoveSet.straight(square.mask, distances, _BOARD).reach() << _BOARD_BITS * place
            for place, distances in enumerate(distances_by_roll)
        )
        for square in cc.SQUARES
    ]
