"""Winning chances, for the coach."""

import itertools
from collections.abc import Iterable

import creator_core as cc
from creator_ai_advanced.evaluation import Evaluator, sign
from creator_ai_advanced.network import shipped_network
from creator_ai_advanced.search import Search
from creator_ai_advanced.tree import Node, expand

_STRONGEST = 6
# The network's own odds are too timid. This power on them was fitted to 795 self-play games.
_SHARPNESS = 1.55


def winning_chance(variant: cc.Variant, position: cc.Position) -> float:
    """The chance of the side to move, before its roll. A draw counts as half."""
    evaluator = Evaluator(variant, shipped_network())
    node = Node.valued(position, evaluator.value([position]), 0)
    expand(list(node.frontier(0)), evaluator)
    return _chance(sign(position.to_move) * node.backed_up(1)[1])


def rate_roll(
    variant: cc.Variant, position: cc.Position, roll: int, include: Iterable[cc.Move] = ()
) -> list[tuple[cc.Move, float]]:
    """The strongest moves and those in `include`, best first, each with the mover's chance."""
    moves = list(variant.legal_moves(position, roll))
    if not moves:
        return []
    search = Search(Evaluator(variant, shipped_network()), position, moves)
    results = search.results([*itertools.islice(search.varied(), _STRONGEST), *include])
    return sorted(
        ((move, _chance(result)) for move, result in results.items()), key=lambda r: -r[1]
    )


def _chance(result: float) -> float:
    won, lost = (max(0.0, 1 + side * result) ** _SHARPNESS for side in (1, -1))
    return float(won / (won + lost))
