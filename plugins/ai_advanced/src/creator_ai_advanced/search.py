"""Choosing a move: value all of them at a glance, then search below the contenders."""

import collections
import itertools
import math
import time
from collections.abc import Iterable, Iterator, Sequence

import creator_core as cc
from creator_ai_advanced.evaluation import Evaluator, sign
from creator_ai_advanced.growth import Growth
from creator_ai_advanced.tree import Node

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
        self._evaluator, self._moves = evaluator, moves
        self._sign = sign(position.to_move)
        self._values = evaluator.value_moves(position, moves)
        self._order = (-self._sign * self._values.worth).argsort(kind="stable").tolist()
        self.at_a_glance = [moves[at] for at in self._order]
        """Every move, best first, by the judge alone."""

    def ranking(self, effort: int, deadline: float = math.inf) -> list[cc.Move]:
        """The contenders, best first, after at most `effort` expansions or at the deadline."""
        destinations = [move.destination.index for move in self._moves]
        contenders = itertools.islice(varied(self._order, destinations), _CONTENDERS)
        moves = {Node.valued(self._values, at): self._moves[at] for at in contenders}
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

    def _attention(self, ranked: Sequence[Node], growth: Growth) -> dict[Node, float]:
        """How much each move's exact worth matters. The best matters as much as its rival."""
        best, *rest = (self._sign * growth.worth(node) for node in ranked)
        # Worths lie closer together as a game nears its decision.
        doubt = _DOUBT * (1.1 - best**2)
        rivals = [math.exp((worth - best) / doubt) / rank for rank, worth in enumerate(rest, 1)]
        return dict(zip(ranked, [rivals[0], *rivals], strict=True))


def varied(order: Iterable[int], destinations: Sequence[int]) -> Iterator[int]:
    """Of moves in `order`, only the first few onto any one square."""
    seen: collections.Counter[int] = collections.Counter()
    for at in order:
        seen[destinations[at]] += 1
        if seen[destinations[at]] <= _PER_DESTINATION:
            yield at


def _budget(effort: int, best: Node) -> int:
    """The effort that is worth spending: less in a game that is all but decided."""
    at_stake = 1 - best.expected_result() ** 2
    return min(effort, max(_LEAST_BUDGET, round(2 * at_stake * effort)))
