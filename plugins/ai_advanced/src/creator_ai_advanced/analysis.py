"""Winning chances, for the coach."""

import itertools
from collections.abc import Iterable, Mapping

import attrs
import numpy as np

import creator_core as cc
from creator_ai_advanced.evaluation import Evaluator, sign
from creator_ai_advanced.network import shipped_networks
from creator_ai_advanced.search import varied
from creator_ai_advanced.tree import Node, expand, nodes_for
from creator_core.arrays import Moves

_STRONGEST = 6
# The judge learnt without a search, and its odds are a little timid for players who use one.
_SHARPNESS = 1.15


@attrs.frozen
class Rated:
    """A move or a pass, for its side, once the opponent has replied to each roll."""

    move: cc.Move | None
    chance: float
    worth: float
    """What play maximises. It still prefers a quick win where the chance no longer moves."""


class Ratings:
    """The moves of some rolls in one position. A move that several allow is valued once."""

    def __init__(self, variant: cc.Variant, position: cc.Position, rolls: Iterable[int]) -> None:
        self._evaluator = evaluator = Evaluator(variant, shipped_networks())
        self._sign = sign(position.to_move)
        legal = {roll: Moves.of(variant.legal_moves(position, roll) or [None]) for roll in rolls}
        every = Moves.joined(legal.values())
        _, firsts, places = np.unique(_keys(every), return_index=True, return_inverse=True)
        self._moves = every.take(firsts)
        kernel = evaluator.kernel
        self._values = evaluator.value(kernel.apply(kernel.pack([position]), self._moves))
        ends = np.cumsum([len(moves.at) for moves in legal.values()])
        self._orders = {
            roll: own[(-self._sign * self._values.worth[own]).argsort(kind="stable")]
            for roll, own in zip(legal, np.split(places, ends[:-1]), strict=True)
        }

    def at_a_glance(self, roll: int, most: int | None = None) -> list[cc.Move]:
        """A roll's moves, best first, by the judge alone."""
        return [move for move in self._moves.take(self._orders[roll][:most]).listed() if move]

    def rated(self, include: Mapping[int, Iterable[cc.Move]]) -> dict[int, list[Rated]]:
        """For each roll, its strongest moves and the legal ones in `include`, best first."""
        wanted = {
            roll: list(
                dict.fromkeys([*self._strongest(roll), *self._places(include.get(roll, ()))])
            )
            for roll in self._orders
        }
        rated = self._searched(sorted(set().union(*wanted.values())))
        return {
            roll: sorted((rated[at] for at in places), key=lambda each: -each.chance)
            for roll, places in wanted.items()
        }

    def _searched(self, places: list[int]) -> dict[int, Rated]:
        nodes, side = [Node.valued(self._values, at) for at in places], self._sign
        expand(nodes, self._evaluator, thorough=set(nodes))
        moves = self._moves.take(np.array(places)).listed()
        return {
            node.at: Rated(
                move, _chance(side * node.expected_result()), side * node.expected_worth()
            )
            for move, node in zip(moves, nodes, strict=True)
        }

    def _strongest(self, roll: int) -> list[int]:
        order, destinations = self._orders[roll].tolist(), self._moves.destinations.tolist()
        return list(itertools.islice(varied(order, destinations), _STRONGEST))

    def _places(self, moves: Iterable[cc.Move]) -> list[int]:
        places: list[int] = np.searchsorted(_keys(self._moves), _keys(Moves.of(moves))).tolist()
        return places


def winning_chance(variant: cc.Variant, position: cc.Position) -> float:
    """The chance of the side to move, before its roll. A draw counts as half."""
    evaluator = Evaluator(variant, shipped_networks())
    [node] = nodes_for([position], evaluator)
    expand([node], evaluator, thorough=[node])
    return _chance(sign(position.to_move) * node.expected_result())


def _keys(moves: Moves) -> np.ndarray:
    return moves.origins << 16 | moves.destinations


def _chance(result: float) -> float:
    won, lost = (max(0.0, 1 + side * result) ** _SHARPNESS for side in (1, -1))
    return float(won / (won + lost))
