"""The best way to put players in pairs, by networkx's weighted matching."""

from collections.abc import Mapping, Sequence

from creator_core._errors import CreatorError

Pair = tuple[int, int]


def cheapest(costs: Mapping[Pair, Sequence[int]]) -> list[Pair]:
    """As many of some pairs as can be had together, each with its lower number first.

    Their costs, none negative, are summed place by place. An earlier place outweighs all later.
    """
    try:
        import networkx
    except ImportError:
        raise CreatorError("Pairing needs networkx: install the core's extra `pairing`.") from None

    most_pairs = len({number for pair in costs for number in pair}) // 2
    scales = [max(place) * most_pairs + 1 for place in zip(*costs.values(), strict=True)]
    graph = networkx.Graph()
    for pair, parts in costs.items():
        cost = 0
        for part, scale in zip(parts, scales, strict=True):
            cost = cost * scale + part
        graph.add_edge(*pair, weight=-cost)
    return sorted(
        (min(pair), max(pair)) for pair in networkx.max_weight_matching(graph, maxcardinality=True)
    )
