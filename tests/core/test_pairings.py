import collections
import itertools
import random

import pytest

from creator_core.tournament import (
    Pairing,
    System,
    round_robin_round,
    standings,
    swiss_round,
    unmet,
)


def field(count):
    return [f"p{number}" for number in range(count)]


def results(boards, round, rng):
    scores = 1.0, 0.0, 1.0, 0.0, 0.5
    return [Pairing(round, *pair, rng.choice(scores) if pair[1] else None) for pair in boards]


def leans(played):
    counts = collections.Counter(each.blue for each in played if each.red)
    counts.subtract(each.red for each in played if each.red)
    return counts


def every_round(players):
    """Every way to pair them all, None being the bye."""
    if not players:
        yield []
    for at in range(1, len(players)):
        for rest in every_round(players[1:at] + players[at + 1 :]):
            yield [(players[0], players[at]), *rest]


def faults(boards, played):
    """Earlier byes of the one who rests, and then repeats."""
    met = collections.Counter(frozenset(each[1:3]) for each in played)
    byes = sum(met[frozenset(pair)] for pair in boards if None in pair)
    return byes, sum(met[frozenset(pair)] for pair in boards if None not in pair)


@pytest.mark.parametrize("seed", range(12))
def test_no_swiss_round_has_fewer_second_byes_or_repeats_as_people_come_and_go(seed):
    rng, played = random.Random(seed), []
    for round in range(1, 9):
        players = [each for each in field(4 + seed % 5) if rng.random() < 0.85]
        if len(players) > 1:
            boards = swiss_round(players, played, 8 - round)
            everyone = players + [None] * (len(players) % 2)
            assert collections.Counter(itertools.chain(*boards)) == collections.Counter(everyone)
            assert faults(boards, played) == min(faults(it, played) for it in every_round(everyone))
            played += results(boards, round, rng)


@pytest.mark.parametrize("seed", range(6))
def test_no_swiss_round_matches_points_better_without_a_graver_fault(seed):
    rng, players = random.Random(seed), field(8)
    played = results(swiss_round(players, [], 0), 1, rng)
    points = {each.player: each.points for each in standings(System.SWISS, players, played)}

    def gaps(boards):
        return faults(boards, played), sum((points[a] - points[b]) ** 2 for a, b in boards)

    assert gaps(swiss_round(players, played, 0)) == min(map(gaps, every_round(players)))


@pytest.mark.parametrize(
    "count", [5, 6, 7, 8, *(pytest.param(n, marks=pytest.mark.slow) for n in (12, 15))]
)
def test_a_long_swiss_does_not_pair_itself_into_a_repeat(count):
    for seed in range(5):
        rng, played, rounds = random.Random(seed), [], count - 1 + count % 2
        for round in range(1, rounds + 1):
            played += results(swiss_round(field(count), played, rounds - round), round, rng)
        assert len({frozenset(each[1:3]) for each in played}) == len(played)


@pytest.mark.parametrize("count", [14, 15, pytest.param(101, marks=pytest.mark.slow)])
def test_a_swiss_keeps_sides_balanced(count):
    rng, played = random.Random(count), []
    for round in range(1, 7):
        boards = swiss_round(field(count), played, 6 - round)
        assert (len(boards), faults(boards, played)) == ((count + 1) // 2, (0, 0))
        played += results(boards, round, rng)
        assert max(map(abs, leans(played).values())) <= 2


def test_a_swiss_begins_with_the_top_half_against_the_bottom_and_spares_a_latecomer_the_bye():
    boards = swiss_round(list("abcde"), [], 3)
    assert boards == [("a", "c"), ("d", "b"), ("e", None)]
    played = [Pairing(1, "a", "c", 1.0), Pairing(1, "d", "b", 0.0)]
    assert swiss_round(list("abcdz"), played, 2)[-1] == ("d", None)


@pytest.mark.parametrize("count", range(2, 13))
def test_a_round_robin_takes_the_fewest_rounds_with_even_sides_and_one_bye_each(count):
    players, played = field(count), []
    for round in range(1, count + count % 2):
        played += results(round_robin_round(players, (), played), round, random.Random(0))
    assert not unmet(players, played)
    assert len(played) == count * (count - 1) // 2 + count * (count % 2)
    assert sorted(each.blue for each in played if not each.red) == sorted(players * (count % 2))
    assert max(map(abs, leans(played).values())) == 1 - count % 2


@pytest.mark.parametrize("seed", range(10))
def test_in_a_round_robin_a_latecomer_meets_everyone_who_stays_and_nobody_meets_twice(seed):
    rng, players, gone, played = random.Random(seed), field(4 + seed % 5), set(), []
    for round in itertools.count(1):
        players += ["late"] * (round == 2)
        gone |= {rng.choice(players[:-1])} if round == 3 else set()
        if not unmet([each for each in players if each not in gone], played):
            break
        boards = round_robin_round(players, gone, played)
        assert not gone & set(itertools.chain(*boards))
        played += results(boards, round, rng)
    games = [frozenset(each[1:3]) for each in played if each.red]
    assert len(games) == len(set(games))
    assert round <= len(players) + 2


def test_standings_by_points_then_tie_breaks_and_equals_share_a_place():
    played = [
        *(Pairing(1, "a", "b", 1.0), Pairing(1, "c", "d", 0.5), Pairing(1, "e", None)),
        *(Pairing(2, "e", "a", 0.5), Pairing(2, "b", "c"), Pairing(2, "d", None)),
    ]
    table = [each[:4] for each in standings(System.SWISS, list("abcde"), played)]
    assert table == [
        ("a", 1, 1.5, (1.5, 0.75)),
        ("e", 1, 1.5, (1.5, 0.75)),
        ("d", 3, 1.5, (0.5, 0.25)),
        ("c", 4, 0.5, (1.5, 0.75)),
        ("b", 5, 0.0, (1.5, 0.0)),
    ]
    first, *_ = standings(System.ROUND_ROBIN, list("abcde"), played)
    assert first[:4] == ("a", 1, 1.5, (0.25, 1.0))
    assert [tuple(each) for each in first.encounters] == [(1, "b", True, 1.0), (2, "e", False, 0.5)]
