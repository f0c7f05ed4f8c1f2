import random
import statistics
from collections import Counter

import pytest

from creator_arena.histogram import median, milliseconds, time_bucket
from creator_arena.ratings import PairedScore, elo, expected_score


def pair_points(rng, score, link):
    """`link` is how often the second game repeats the first's luck (or, below 0, mirrors it)."""
    first = rng.random()
    second = (first if link > 0 else 1 - first) if rng.random() < abs(link) else rng.random()
    return (first < score) + (second < score)


def test_elo_is_the_usual_scale():
    assert elo(0.75) == pytest.approx(190.85, abs=0.01)
    assert expected_score(400) == pytest.approx(10 / 11)
    assert [elo(0), elo(1), elo(None)] == [None] * 3


@pytest.mark.parametrize(("score", "link"), [(0.5, 0), (0.6, 0.9), (0.55, -0.7), (0.95, 0)])
def test_intervals_cover_the_truth_however_a_pair_is_linked(score, link):
    rng, covered = random.Random(1), 0
    for _ in range(1000):
        paired = PairedScore()
        for _ in range(100):
            paired.add_pair(pair_points(rng, score, link), 2)
        low, high = paired.interval()
        covered += low <= score <= high
    assert 930 <= covered <= 990


def test_a_whitewash_counts_pairs_not_games():
    paired = PairedScore()
    for _ in range(10):
        paired.add_pair(2, 2)
    assert paired.interval() == pytest.approx((0.7225, 1), abs=1e-4)  # Wilson's, for 10 of 10.


@pytest.mark.parametrize(("lead", "truth"), [(0, "H0"), (100, "H1")])
def test_sprt_keeps_its_error_rate(lead, truth):
    rng, wrong = random.Random(2), 0
    for _ in range(600):
        paired = PairedScore()
        while not (verdict := paired.sprt_verdict(0, 100)):
            paired.add_pair(pair_points(rng, expected_score(lead), 0), 2)
        wrong += verdict != truth
    assert wrong / 600 < 0.065


@pytest.mark.parametrize("values", [[7], [1, 2], [3, 3, 9, 20], [5, 1, 1, 8, 2]])
def test_the_median_of_counts_is_exact(values):
    assert median(Counter(values)) == statistics.median(values)


def test_move_time_percentiles_are_close():
    buckets = Counter(time_bucket(ms / 1000) for ms in range(1, 1001))
    assert milliseconds(buckets, 0.5) == pytest.approx(500, rel=0.012)
    assert milliseconds(buckets, 0.99) == pytest.approx(990, rel=0.012)
