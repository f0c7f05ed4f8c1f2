"""Choosing a move: look at all of them briefly, then at ever fewer ever more deeply."""

import collections
import itertools
import math
import time
from collections.abc import Iterable, Iterator, Sequence

import creator_core as cc
from creator_ai_advanced.evaluation import Evaluator, sign
from creator_ai_advanced.tree import Node, expand

# For each further turn of depth: how far behind the best a move may be and stay in the running,
# and the share of the effort then left that the stage may use. The last stage repeats.
_STAGES = ((0.25, 0.14), (0.10, 0.35), (0.06, 1.0))
# Moves onto one square differ little, and would crowd the others out.
_PER_DESTINATION = 3
_DECIDED = 0.985
_NODES_PER_BATCH = 8


class OutOfTimeError(Exception):
    """The deadline came before the search was done."""


class Search:
    """The moves of one turn. Asked again with more effort, it reuses what it has worked out."""

    def __init__(
        self, evaluator: Evaluator, position: cc.Position, moves: Sequence[cc.Move]
    ) -> None:
        self._evaluator = evaluator
        self._sign = sign(position.to_move)
        self._afters = [evaluator.variant.apply(position, move) for move in moves]
        self._values = evaluator.value(self._afters)
        self._places = {move: at for at, move in enumerate(moves)}
        self._nodes: dict[cc.Move, Node] = {}
        order = (-self._sign * self._values.worth).argsort(kind="stable").tolist()
        self.at_a_glance = [moves[at] for at in order]
        """Every move, best first, by the network alone."""

    def ranking(self, effort: int, deadline: float = math.inf) -> list[cc.Move]:
        """The moves that stayed in the running, best first, after about `effort` expansions."""
        running = list(itertools.islice(self.varied(), effort))
        stages = itertools.chain(_STAGES, itertools.repeat(_STAGES[-1]))
        for depth, (margin, share) in enumerate(stages):
            contenders, frontier = self._affordable(running, depth, margin, effort * share)
            if len(contenders) < 2 or not frontier:
                break
            self._expand(frontier, deadline)
            effort -= len(frontier)
            running = sorted(contenders, key=lambda move: -self._backed_up(move, depth + 1)[0])
            if depth and abs(self._backed_up(running[0], depth + 1)[1]) > _DECIDED:
                break
        return running

    def results(self, moves: Iterable[cc.Move]) -> dict[cc.Move, float]:
        """The mover's expected result after each move and the opponent's reply, from -1 to 1."""
        nodes = {move: self._node(move) for move in moves}
        self._expand([node for node in nodes.values() if not node.finished], math.inf)
        return {move: self._backed_up(move, 1)[1] for move in nodes}

    def varied(self) -> Iterator[cc.Move]:
        """`at_a_glance`, with only the best few moves onto any one square."""
        seen: collections.Counter[cc.Square] = collections.Counter()
        for move in self.at_a_glance:
            seen[move.destination] += 1
            if seen[move.destination] <= _PER_DESTINATION:
                yield move

    def _affordable(
        self, ranked: list[cc.Move], depth: int, margin: float, budget: float
    ) -> tuple[list[cc.Move], list[Node]]:
        floor = self._backed_up(ranked[0], depth)[0] - margin
        moves: list[cc.Move] = []
        frontier: list[Node] = []
        for move in ranked:
            leaves = list(self._node(move).frontier(depth))
            if self._backed_up(move, depth)[0] < floor or len(frontier) + len(leaves) > budget:
                break
            moves.append(move)
            frontier += leaves
        return moves, frontier

    def _expand(self, nodes: list[Node], deadline: float) -> None:
        for start in range(0, len(nodes), _NODES_PER_BATCH):
            if time.perf_counter() > deadline:
                raise OutOfTimeError
            expand(nodes[start : start + _NODES_PER_BATCH], self._evaluator)

    def _backed_up(self, move: cc.Move, depth: int) -> tuple[float, float]:
        worth, result = self._node(move).backed_up(depth)
        return self._sign * worth, self._sign * result

    def _node(self, move: cc.Move) -> Node:
        if move not in self._nodes:
            at = self._places[move]
            self._nodes[move] = Node.valued(self._afters[at], self._values, at)
        return self._nodes[move]
