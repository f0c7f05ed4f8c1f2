"""Percentiles from counts, so that memory does not grow with a run."""

import math
from collections import Counter

_BUCKETS_PER_DOUBLING = 32
_SHORTEST_MS = 0.001


def time_bucket(seconds: float) -> int:
    """The bucket of a duration. Its middle is within 1.1% of the duration."""
    return round(math.log2(max(seconds * 1000, _SHORTEST_MS)) * _BUCKETS_PER_DOUBLING)


def milliseconds(buckets: Counter[int], share: float) -> float | None:
    """The duration that `share` of the counted ones do not exceed; None if there are none."""
    if not buckets:
        return None
    bucket = _ranked(buckets, math.ceil(share * buckets.total()))
    return float(f"{2 ** (bucket / _BUCKETS_PER_DOUBLING):.3g}")


def median(counts: Counter[int]) -> float | None:
    """The exact median of the counted values; None if there are none."""
    total = counts.total()
    if not total:
        return None
    twice = _ranked(counts, (total + 1) // 2) + _ranked(counts, total // 2 + 1)
    return twice / 2 if twice % 2 else twice // 2


def _ranked(counts: Counter[int], rank: int) -> int:
    for value in sorted(counts):
        rank -= counts[value]
        if rank <= 0:
            break
    return value
