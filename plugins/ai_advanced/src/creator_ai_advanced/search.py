"""Choosing a move: value all of them at a glance, then search below the contenders."""

import collections
import itertools
import math
import time
from collections.abc import Iterable, Iterator, Sequence

import creator_core as cc
from creator_ai_advanced.evaluation import Evaluator, sign
from creator_ai_advanced.growth import Growth
from creator_ai_advanced.tree import Node, expand

# In a level game, a move this far behind the best gets e times less attention.
_DOUBT = 0.03
# Moves onto one square differ little, and would crowd the others out.
_PER_DESTINATION = 3
_CONTENDERS = 40
# A leaf must matter this much, divided by the effort: an obvious move is played at once.
_WORTH_A_LOOK = 0.3
_LEAST_BUDGET = 6
# Large batches are cheaper for each leaf, and small ones are better aimed.
_LEAST_BATCH, _MOST_BATCH = 12, 48
# Seconds for a leaf, until some have been timed.
_FIRST_PACE = 0.003


class Search:
    """The moves of one turn, and a tree of what may follow them."""

    def __init__(
        self, evaluator: Evaluator, position: cc.Position, moves: Sequence[cc.Move]
    ) -> None:
        self._evaluator = evaluator
        self._sign = sign(position.to_move)
        self._values = evaluator.value_moves(position, moves)
        self._order = (-self._sign * self._values.worth).argsort(kind="stable").tolist()
        self.at_a_glance = [moves[at] for at in self._order]
        """Every move, best first, by the judge alone."""

    def ranking(self, effort: int, deadline: float = math.inf) -> list[cc.Move]:
        """The contenders, best first, after at most `effort` expansions or at the deadline."""
        contenders = itertools.islice(self._varied(), _CONTENDERS)
        moves = {Node.valued(self._values, at): move for at, move in contenders}
        ranked, growth, spent = list(moves), Growth(self._evaluator), 0
        started = time.perf_counter()
        while len(ranked) > 1:
            now = time.perf_counter()
            pace = (now - started + _FIRST_PACE) / (spent + 1)
            left = min(_budget(effort, ranked[0]) - spent, (deadline - now) / pace)
            size = int(min(max(_LEAST_BATCH, spent // 3), _MOST_BATCH, max(left, 0)))
            likeliest = growth.likeliest_leaves(
                self._attention(ranked, growth), _WORTH_A_LOOK / max(effort, 1)
            )
            leaves = list(itertools.islice(likeliest, size))
            if not leaves:
                break
            growth.grow(leaves)
            spent += len(leaves)
            ranked.sort(key=lambda node: -self._sign * growth.worth(node))
        # A move that only leads because it was never searched is not to be trusted.
        ranked.sort(key=lambda node: not growth.is_searched(node))
        return [moves[node] for node in ranked]

    def results(self, moves: Iterable[cc.Move]) -> dict[cc.Move, float]:
        """The mover's expected result after each move and the opponent's reply, from -1 to 1."""
        nodes = {move: self._node(move) for move in moves}
        expand(list(nodes.values()), self._evaluator, thorough=nodes.values())
        return {move: self._sign * node.expected_result() for move, node in nodes.items()}

    def varied(self) -> Iterator[cc.Move]:
        """`at_a_glance`, with only the best few moves onto any one square."""
        return (move for _, move in self._varied())

    def _varied(self) -> Iterator[tuple[int, cc.Move]]:
        seen: collections.Counter[int] = collections.Counter()
        for at, move in zip(self._order, self.at_a_glance, strict=True):
            seen[move.destination.index] += 1
            if seen[move.destination.index] <= _PER_DESTINATION:
                yield at, move

    def _attention(self, ranked: Sequence[Node], growth: Growth) -> dict[Node, float]:
        """How much each move's exact worth matters. The best matters as much as its rival."""
        best, *rest = (self._sign * growth.worth(node) for node in ranked)
        # Worths lie closer together as a game nears its decision.
        doubt = _DOUBT * (1.1 - best**2)
        rivals = [math.exp((worth - best) / doubt) / rank for rank, worth in enumerate(rest, 1)]
        return dict(zip(ranked, [rivals[0], *rivals], strict=True))

    def _node(self, move: cc.Move) -> Node:
        return Node.valued(self._values, self._order[self.at_a_glance.index(move)])


def _budget(effort: int, best: Node) -> int:
    """The effort that is worth spending: less in a game that is all but decided."""
    at_stake = 1 - best.expected_result() ** 2
    return min(effort, max(_LEAST_BUDGET, round(2 * at_stake * effort)))
