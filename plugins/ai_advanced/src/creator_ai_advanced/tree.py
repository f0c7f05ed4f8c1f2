"""The expectiminimax tree: at each position six rolls, and for each roll the best few replies."""

from collections.abc import Container, Sequence

import attrs

import creator_core as cc
from creator_ai_advanced.candidates import propose
from creator_ai_advanced.evaluation import Evaluator, Valuation, sign

_REPLIES_KEPT = 3
_REPLY_MARGIN = 0.04
_FALLBACK_MOVES = 3


@attrs.define(eq=False)
class Node:
    """A position before its roll, with its entry in a `Valuation`."""

    position: cc.Position
    worth: float
    discounted: float
    result: float
    finished: bool
    replies: Sequence[list["Node"]] = ()
    """For each roll, the replies that survived pruning, best first; none until it is expanded."""

    @classmethod
    def valued(cls, position: cc.Position, values: Valuation, at: int) -> "Node":
        """The node for entry `at` of a valuation."""
        return cls(
            position,
            values.worth.item(at),
            values.discounted.item(at),
            values.result.item(at),
            values.finished.item(at),
        )

    def expected_result(self) -> float:
        """The mean over the rolls of the best reply's result; its own, if it has no replies."""
        if not self.replies:
            return self.result
        return sum(options[0].result for options in self.replies) / len(self.replies)


def nodes_for(positions: Sequence[cc.Position], evaluator: Evaluator) -> list[Node]:
    """A leaf for each position."""
    values = evaluator.value(positions)
    return [Node.valued(position, values, at) for at, position in enumerate(positions)]


def expand(nodes: Sequence[Node], evaluator: Evaluator, thorough: Container[Node] = ()) -> None:
    """Give each open leaf its replies. Each is valued once, for all the rolls that allow it.

    The scout knows one way to win. For the nodes in `thorough`, the variant is asked for others.
    """
    variant = evaluator.variant
    leaves = [node for node in nodes if not (node.replies or node.finished)]
    if not leaves:
        return
    proposals = propose(variant, [node.position for node in leaves], evaluator.networks.scout)
    for node, proposed in zip(leaves, proposals, strict=True):
        if node in thorough:
            wins = variant.winning_moves(node.position, max(cc.ROLLS))
            proposed.extend([move for move in wins if move not in proposed])
    plans = [
        (node, *_moves(variant, node.position, proposed))
        for node, proposed in zip(leaves, proposals, strict=True)
    ]
    positions = [
        variant.apply(node.position, move) if move else variant.pass_turn(node.position)
        for node, moves, _ in plans
        for move in moves
    ]
    values = evaluator.value(positions)
    start = 0
    for node, moves, legal_by_roll in plans:
        worth = values.worth[start : start + len(moves)] * sign(node.position.to_move)
        order, worths = (-worth).argsort(kind="stable").tolist(), worth.tolist()
        kept = [_best_legal(order, worths, moves, legal) for legal in legal_by_roll]
        children = {
            at: Node.valued(positions[start + at], values, start + at) for at in set().union(*kept)
        }
        node.replies = [[children[at] for at in options] for options in kept]
        start += len(moves)


def _moves(
    variant: cc.Variant, position: cc.Position, proposed: list[cc.Move]
) -> tuple[list[cc.Move | None], list[cc.MoveSet]]:
    """Some moves for every roll, with None for a pass; and what each roll allows."""
    legal_by_roll = list(variant.moves_by_roll(position).values())
    highest = legal_by_roll[-1]
    moves: list[cc.Move | None] = [
        move
        for move in proposed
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
