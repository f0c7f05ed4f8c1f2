"""Growing the tree where play is likeliest to go, and keeping its values backed up."""

import collections
import heapq
import itertools
import math
from collections.abc import Iterator, Mapping, Sequence

from creator_ai_advanced.evaluation import DISCOUNT, Evaluator
from creator_ai_advanced.tree import Node, expand

# A reply this far behind the best is e times less likely to turn out the best.
_DOUBT = 0.02


class Growth:
    """The part of the tree that has been searched."""

    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator = evaluator
        self._parents: dict[Node, Node] = {}
        self._worths: dict[Node, float] = {}
        self._shares: dict[Node, Mapping[Node, float]] = {}

    def worth(self, node: Node) -> float:
        """The expectiminimax value for BLUE, as far as the tree goes."""
        return self._worths.get(node, node.worth)

    def is_searched(self, node: Node) -> bool:
        """Whether its worth is more than a glance."""
        return node.finished or node in self._worths

    def likeliest_leaves(self, weights: Mapping[Node, float], least: float) -> Iterator[Node]:
        """The open leaves below weighted nodes, by the weight that reaches them, to `least`."""
        ties = itertools.count()
        heap = [(-weight, next(ties), node) for node, weight in weights.items()]
        heapq.heapify(heap)
        while heap and -heap[0][0] >= least:
            weight, _, node = heapq.heappop(heap)
            if not self.is_searched(node):
                yield node
            for child, share in self._shares.get(node, {}).items():
                heapq.heappush(heap, (weight * share, next(ties), child))

    def grow(self, leaves: Sequence[Node]) -> None:
        """Expand the leaves, and update all that lies above them."""
        roots = [leaf for leaf in leaves if leaf not in self._parents]
        expand(leaves, self._evaluator, thorough=roots)
        for leaf in leaves:
            for options in leaf.replies:
                self._parents.update(dict.fromkeys(options, leaf))
        changed = leaves
        while changed:
            for node in changed:
                self._back_up(node)
            changed = list(dict.fromkeys(self._parents[n] for n in changed if n in self._parents))

    def _back_up(self, node: Node) -> None:
        side, total = node.side, 0.0
        shares: dict[Node, float] = collections.defaultdict(float)
        for options in node.replies:
            worths = [side * self.worth(child) for child in options]
            best = max(worths)
            total += side * best
            odds = [math.exp((worth - best) / _DOUBT) for worth in worths]
            scale = 1 / (sum(odds) * len(node.replies))
            for child, each in zip(options, odds, strict=True):
                shares[child] += each * scale
        self._worths[node] = DISCOUNT * total / len(node.replies)
        self._shares[node] = shares
