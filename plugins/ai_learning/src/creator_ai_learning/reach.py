"""Where pawns can land, for all six rolls at once.

A *stack* is six board masks in one integer, a layer for each roll, so that one `&` and one
`bit_count` answer a question for the whole die.
"""

import functools
from collections.abc import Iterable

import creator_core as cc

_LAYER = len(cc.SQUARES)
_BOARD = (1 << _LAYER) - 1
_SHIFTS = tuple(_LAYER * layer for layer in range(len(cc.ROLLS)))
_EVERY_LAYER = sum(1 << shift for shift in _SHIFTS)


def stack(masks: Iterable[int]) -> int:
    """The stack of one mask for each roll."""
    return sum((mask & _BOARD) << shift for mask, shift in zip(masks, _SHIFTS, strict=True))


def spread(mask: int) -> int:
    """The stack with `mask` in every layer."""
    return mask * _EVERY_LAYER


def mean_count(layers: int) -> float:
    """How many squares a layer has, on average."""
    return layers.bit_count() / len(_SHIFTS)


def chance(layers: int) -> float:
    """The share of the rolls whose layer has any square."""
    if not layers:
        return 0.0
    return len([shift for shift in _SHIFTS if layers >> shift & _BOARD]) / len(_SHIFTS)


def best_case(layers: int) -> int:
    """The mask of the squares that are in any layer."""
    squares = 0
    for shift in _SHIFTS:
        squares |= layers >> shift
    return squares & _BOARD


class Reach:
    """The straight moves of one variant, whatever stands in the way."""

    def __init__(self, distances: tuple[tuple[int, ...], ...]) -> None:
        self.from_square = [
            stack(cc.MoveSet.straight(square.mask, each, _BOARD).reach() for each in distances)
            for square in cc.SQUARES
        ]
        # Most groups of pawns are the same after each of a turn's candidate moves.
        self.from_mask = functools.lru_cache(maxsize=256)(self._from_mask)

    def _from_mask(self, pawns: int) -> int:
        layers = 0
        while pawns:
            index = pawns.bit_length() - 1
            pawns ^= 1 << index
            layers |= self.from_square[index]
        return layers


_reach = functools.lru_cache(maxsize=16)(Reach)


def reach_under(variant: cc.Variant) -> Reach:
    """The reach that `variant` gives a pawn."""
    return _reach(tuple(tuple(variant.distances(roll)) for roll in cc.ROLLS))
