"""Winning chances, for the coach."""

import itertools
from collections.abc import Iterable

import creator_core as cc
from creator_ai_advanced.evaluation import Evaluator, sign
from creator_ai_advanced.network import shipped_networks
from creator_ai_advanced.search import Search
from creator_ai_advanced.tree import expand, nodes_for

_STRONGEST = 6
# The judge learnt without a search, and its odds are a little timid for players who use one.
_SHARPNESS = 1.15


def winning_chance(variant: cc.Variant, position: cc.Position) -> float:
    """The chance of the side to move, before its roll. A draw counts as half."""
    evaluator = Evaluator(variant, shipped_networks())
    [node] = nodes_for([position], evaluator)
    expand([node], evaluator, thorough=[node])
    return _chance(sign(position.to_move) * node.expected_result())


def rate_roll(
    variant: cc.Variant, position: cc.Position, roll: int, include: Iterable[cc.Move] = ()
) -> list[tuple[cc.Move, float]]:
    """The strongest moves and those in `include`, best first, each with the mover's chance."""
    moves = list(variant.legal_moves(position, roll))
    if not moves:
        return []
    search = Search(Evaluator(variant, shipped_networks()), position, moves)
    results = search.results([*itertools.islice(search.varied(), _STRONGEST), *include])
    return sorted(
        ((move, _chance(result)) for move, result in results.items()), key=lambda r: -r[1]
    )


def _chance(result: float) -> float:
    won, lost = (max(0.0, 1 + side * result) ** _SHARPNESS for side in (1, -1))
    return float(won / (won + lost))
