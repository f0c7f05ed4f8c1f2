"""Keeps a Swiss of many rounds from pairing itself into a corner, where two must meet again."""

import functools
import random
from collections.abc import Iterator, Mapping, Sequence

from creator_core._tournament.matching import Pair, cheapest

Pairs = frozenset[Pair]

# Every round is tried in a field of this size. A larger one's are drawn at random.
_LARGEST_SEARCHED, _DRAWS = 10, 100


def leaving_room(costs: Mapping[Pair, Sequence[int]], rounds: int) -> list[Pair]:
    """The best round after which so many more need no repeat, or as many as the field allows."""
    everyone = sorted({number for pair in costs for number in pair})
    fresh = frozenset(pair for pair, cost in costs.items() if not any(cost[:2]))
    best, is_small = cheapest(costs), len(everyone) <= _LARGEST_SEARCHED
    fewest = min((sum(number in pair for pair in fresh) for number in everyone), default=0)
    # By Dirac's theorem there is a round while everyone has half of the field yet to meet.
    if 2 * (fewest - rounds) >= len(everyone):
        return best

    @functools.cache
    def allows(left: Pairs, rounds: int) -> bool:
        if not is_small:
            return bool(_drawn(everyone, left, rounds))
        return not rounds or any(allows(left - it, rounds - 1) for it in _rounds(everyone, left))

    def cost(pairs: Pairs) -> list[int]:
        return [sum(place) for place in zip(*(costs[pair] for pair in pairs), strict=True)]

    for ahead in range(min(rounds, fewest - 1), 0, -1):
        if fresh >= set(best) and allows(fresh - set(best), ahead):
            return best
        if is_small:
            ways = sorted(_rounds(everyone, fresh), key=cost)
            found = next((it for it in ways if allows(fresh - it, ahead)), None)
        else:
            found = min(_drawn(everyone, fresh, ahead + 1), key=cost, default=None)
        if found:
            return sorted(found)
    return best


def _drawn(everyone: Sequence[int], allowed: Pairs, rounds: int) -> list[Pairs]:
    """So many rounds that share no pair; or none, if none were found."""
    chance = random.Random(0)
    for _ in range(_DRAWS):
        left, found = allowed, []
        while pairs := next(_rounds(chance.sample(everyone, len(everyone)), left), None):
            left -= pairs
            found.append(pairs)
            if len(found) == rounds:
                return found
    return []


def _rounds(unpaired: Sequence[int], allowed: Pairs) -> Iterator[Pairs]:
    if not unpaired:
        yield frozenset()
        return
    first, *others = unpaired
    for other in others:
        if (pair := (min(first, other), max(first, other))) in allowed:
            for rest in _rounds([each for each in others if each != other], allowed):
                yield rest | {pair}
