"""The expectiminimax tree: at each position six rolls, and for each roll the best few replies."""

from collections.abc import Iterator, Sequence

import attrs
import numpy as np

import creator_core as cc
from creator_ai_advanced.candidates import propose
from creator_ai_advanced.evaluation import DISCOUNT, Evaluator, Valuation, sign

_REPLIES_KEPT = 2
_REPLY_MARGIN = 0.04
_FALLBACK_MOVES = 3


@attrs.define(eq=False)
class Node:
    """A position before its roll. Its numbers are BLUE's, from -1 to 1."""

    position: cc.Position
    worth: float
    result: float
    """The expected result, without the discount that `worth` has."""
    finished: bool
    replies: list[list["Node"]] = attrs.Factory(list)
    """For each roll, the replies that survived pruning; empty until the node is expanded."""

    @classmethod
    def valued(cls, position: cc.Position, values: Valuation, at: int) -> "Node":
        """The node for entry `at` of a valuation."""
        return cls(
            position, float(values.worth[at]), float(values.outputs[1, at]), values.finished[at]
        )

    def backed_up(self, depth: int) -> tuple[float, float]:
        """Worth and result `depth` turns on: the mean over the rolls of the mover's best reply."""
        if not depth or not self.replies:
            return self.worth, self.result
        choose = max if self.position.to_move is cc.Team.BLUE else min
        below = {child: child.backed_up(depth - 1) for child in self._children()}
        best = [choose(below[child] for child in options) for options in self.replies]
        worth, result = (sum(column) / len(best) for column in zip(*best, strict=True))
        return DISCOUNT * worth, result

    def frontier(self, depth: int) -> Iterator["Node"]:
        """The unfinished nodes `depth` turns below this one."""
        if depth:
            for child in self._children():
                yield from child.frontier(depth - 1)
        elif not self.finished:
            yield self

    def _children(self) -> dict["Node", None]:
        # One reply often serves several rolls; it is searched once.
        return dict.fromkeys(child for options in self.replies for child in options)


def expand(nodes: Sequence[Node], evaluator: Evaluator) -> None:
    """Give each node its replies. Each reply is valued once, for all the rolls that allow it."""
    variant = evaluator.variant
    plans = [(node, *_moves(variant, node.position)) for node in nodes if not node.replies]
    if not plans:
        return
    positions = [
        variant.apply(node.position, move) if move else variant.pass_turn(node.position)
        for node, moves, _ in plans
        for move in moves
    ]
    values = evaluator.value(positions)
    start = 0
    for node, moves, legal_by_roll in plans:
        worth = values.worth[start : start + len(moves)] * sign(node.position.to_move)
        order, worths = np.argsort(-worth, kind="stable").tolist(), worth.tolist()
        children: dict[int, Node] = {}
        for legal in legal_by_roll:
            kept = _best_legal(order, worths, moves, legal)
            for at in kept:
                if at not in children:
                    children[at] = Node.valued(positions[start + at], values, start + at)
            node.replies.append([children[at] for at in kept])
        start += len(moves)


def _moves(
    variant: cc.Variant, position: cc.Position
) -> tuple[list[cc.Move | None], list[cc.MoveSet]]:
    """Some moves for every roll, with None for a pass; and what each roll allows."""
    legal_by_roll = list(variant.moves_by_roll(position).values())
    highest = legal_by_roll[-1]
    moves: list[cc.Move | None] = [
        move
        for move in propose(variant, position)
        if move in highest or any(move in legal for legal in legal_by_roll)
    ]
    for legal in legal_by_roll:
        if not legal:
            moves.append(None)
        elif not any(move in legal for move in moves):
            moves += [legal[at] for at in range(min(len(legal), _FALLBACK_MOVES))]
    return moves, legal_by_roll


def _best_legal(
    order: list[int], worths: list[float], moves: list[cc.Move | None], legal: cc.MoveSet
) -> list[int]:
    if not legal:
        return [moves.index(None)]
    kept: list[int] = []
    for at in order:
        if len(kept) == _REPLIES_KEPT or (kept and worths[at] < worths[kept[0]] - _REPLY_MARGIN):
            break
        if moves[at] in legal:
            kept.append(at)
    return kept
