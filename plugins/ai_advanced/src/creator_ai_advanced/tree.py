"""The expectiminimax tree: at each position six rolls, and for each roll the best few replies."""

import itertools
from collections.abc import Container, Iterator, Sequence

import attrs
import numpy as np
from numpy.typing import NDArray

import creator_core as cc
from creator_ai_advanced.candidates import propose
from creator_ai_advanced.evaluation import Evaluator, Valuation
from creator_ai_advanced.squares import Flags
from creator_core.arrays import Kernel, Moves, Positions

_REPLIES_KEPT = 3
_REPLY_MARGIN = 0.04
_FALLBACK_MOVES = 3


@attrs.define(eq=False)
class Node:
    """A position before its roll: entry `at` of a valuation."""

    values: Valuation
    at: int
    worth: float
    replies: Sequence[list["Node"]] = ()
    """For each roll, the replies that survived pruning, best first; none until it is expanded."""

    @classmethod
    def valued(cls, values: Valuation, at: int) -> "Node":
        """The node for entry `at` of a valuation."""
        return cls(values, at, values.worth.item(at))

    @property
    def position(self) -> cc.Position:
        """Made only when asked for: most nodes never are."""
        return self.values.positions[self.at]

    @property
    def side(self) -> int:
        """1 if BLUE is to move, and -1 if RED is."""
        return 1 if self.values.positions.is_blue[self.at] else -1

    @property
    def discounted(self) -> float:
        """As in `Valuation`."""
        return self.values.discounted.item(self.at)

    @property
    def result(self) -> float:
        """As in `Valuation`."""
        return self.values.result.item(self.at)

    @property
    def finished(self) -> bool:
        """Whether the game is over."""
        return self.values.finished.item(self.at)

    def expected_result(self) -> float:
        """The mean over the rolls of the best reply's result; its own, if it has no replies."""
        if not self.replies:
            return self.result
        return sum(options[0].result for options in self.replies) / len(self.replies)

    def expected_worth(self) -> float:
        """The same of its worth."""
        if not self.replies:
            return self.worth
        return sum(options[0].worth for options in self.replies) / len(self.replies)


def nodes_for(positions: Sequence[cc.Position], evaluator: Evaluator) -> list[Node]:
    """A leaf for each position."""
    values = evaluator.value(positions)
    return [Node.valued(values, at) for at in range(len(positions))]


def expand(nodes: Sequence[Node], evaluator: Evaluator, thorough: Container[Node] = ()) -> None:
    """Give each open leaf its replies. Each is valued once, for all the rolls that allow it.

    The scout knows one way to win. For the nodes in `thorough`, the variant is asked for others.
    """
    kernel = evaluator.kernel
    leaves = [node for node in nodes if not (node.replies or node.finished)]
    if not leaves:
        return
    positions = kernel.pack([node.position for node in leaves])
    moves = propose(kernel, positions, evaluator.networks.scout)
    asked = [at for at, node in enumerate(leaves) if node in thorough]
    moves = Moves.joined([moves, *_other_wins(kernel.variant, positions, moves, asked)])
    moves, allowed = _for_every_roll(kernel, positions, moves)
    values = evaluator.value(kernel.apply(positions, moves))

    worths = np.where(positions.is_blue[moves.at], values.worth, -values.worth)
    order = np.lexsort((-worths, moves.at))
    rolls, kept = np.nonzero(_best_allowed(moves.at[order], worths[order], allowed[:, order]))
    kept = order[kept]
    children = {at: Node.valued(values, at) for at in set(kept.tolist())}
    for node in leaves:
        node.replies = [[] for _ in cc.ROLLS]
    for leaf, roll, at in zip(moves.at[kept].tolist(), rolls.tolist(), kept.tolist(), strict=True):
        leaves[leaf].replies[roll].append(children[at])


def _other_wins(
    variant: cc.Variant, positions: Positions, known: Moves, asked: list[int]
) -> Iterator[Moves]:
    """The winning moves that are not `known`, in the positions `asked`."""
    for at in asked:
        if wins := variant.winning_moves(positions[at], max(cc.ROLLS)):
            proposed = known.take(known.at == at).listed()
            yield Moves.of([move for move in wins if move not in proposed], at)


def _for_every_roll(kernel: Kernel, positions: Positions, moves: Moves) -> tuple[Moves, Flags]:
    """The legal ones of `moves`, and some move or a pass for each roll that allows none of them.

    Also, by (roll, move), whether it is allowed.
    """
    allowed = kernel.allows(positions, moves)
    served = np.zeros((len(cc.ROLLS), len(positions)), bool)
    rolls, places = np.nonzero(allowed)
    served[rolls, moves.at[places]] = True
    if unserved := np.flatnonzero(~served.all(axis=0)).tolist():
        extras = (_fallbacks(kernel.variant, positions[at], served[:, at]) for at in unserved)
        moves = Moves.joined([moves, *map(Moves.of, extras, unserved)])
        allowed = kernel.allows(positions, moves)
    legal = np.flatnonzero(allowed.any(axis=0))
    legal = legal[moves.at[legal].argsort(kind="stable")]
    return moves.take(legal), allowed[:, legal]


def _fallbacks(variant: cc.Variant, position: cc.Position, served: Flags) -> list[cc.Move | None]:
    moves: list[cc.Move | None] = []
    for legal, is_served in zip(variant.moves_by_roll(position).values(), served, strict=True):
        if not legal and None not in moves:
            moves.append(None)
        elif not (is_served or any(move in legal for move in moves)):
            moves += itertools.islice(legal, _FALLBACK_MOVES)
    return moves


def _best_allowed(at: NDArray[np.int64], worths: NDArray[np.float64], allowed: Flags) -> Flags:
    """(roll, move): the replies to keep, of moves in order of position and then best first."""
    starts = np.searchsorted(at, np.arange(at[-1] + 1))
    earlier = allowed.cumsum(axis=1) - allowed
    places = earlier - earlier[:, starts[at]]
    best = np.maximum.reduceat(np.where(allowed, worths, -np.inf), starts, axis=1)
    kept: Flags = allowed & (places < _REPLIES_KEPT) & (worths >= best[:, at] - _REPLY_MARGIN)
    return kept
