import collections
import json
import random

import pytest

import creator_core as cc
import literal_baselines as literal
import setups
from creator_arena.baselines import SPECS
from creator_arena.baselines.advanced import ceilings
from creator_arena.baselines.basic import score_moves
from creator_arena.baselines.learning import weights_for
from creator_arena.baselines.lookahead import LookAhead

CREATE = {spec.id: spec.create for spec in SPECS}
HOOK = cc.Formation.from_grid("hook", "Hook", ["###", "#..", "#.#"])
VARIANTS = ["classic", "momentum", "exact", "three-quarters", "adjudicated"]


class SafeColumns(cc.Variant):
    """A stranger's rule, for which no short cut holds."""

    id = "safe-columns"

    def protected(self, position, roll):
        pawns = position.pawns(position.to_move.opponent)
        return cc.mask_of(pawn for pawn in pawns if (pawn.col + roll) % 2)


def pair(move):
    return move.origin.index, move.destination.index


def small_turns(variant, count):
    """Few pawns around the target, with any scores short of a win."""
    rng = random.Random(variant.id)
    middle = [square for square in cc.SQUARES if 4 <= square.row <= 11 and 4 <= square.col <= 10]
    while count:
        masks, taken = [], 0
        for team in cc.Team:
            placed = rng.sample(HOOK.targets(team), rng.randint(0, variant.score_to_win(HOOK) - 1))
            masks.append(cc.mask_of(placed + rng.sample(middle, rng.randint(1, 2))) & ~taken)
            taken |= masks[-1]
        position = cc.Position(HOOK, *masks, rng.choice(list(cc.Team)), rng.choice([0, 19, 39, 99]))
        turn = cc.Turn(position, variant, rng.randint(1, 2), rng=rng)
        if turn.moves and not variant.outcome(position):
            count -= 1
            yield turn


def game_turns(formation, variant, seed, length=120):
    match, rng = cc.Match(formation, variant, cc.SeededDice(seed)), random.Random(seed)
    while match.outcome is None and len(match.history) < length:
        roll = match.roll()
        if match.legal_moves():
            turn = cc.Turn(match.position, variant, roll, match.history, rng)
            yield turn
            player = rng.choice(["published-basic", "published-learning", "random"])
            match.play(CREATE[player]().choose(turn))


def assert_could_pick(agent, turn, scores, noise):
    for _ in range(3):
        assert scores[agent.choose(turn)] > max(scores.values()) - noise, turn


def test_the_four_are_hidden_and_only_advanced_searches():
    assert [(spec.id, spec.hidden, spec.searches) for spec in SPECS] == [
        ("random", True, False),
        ("published-basic", True, False),
        ("published-learning", True, False),
        ("published-advanced", True, True),
    ]


def test_basic_reproduces_the_recorded_scores(shared_data):
    lines = (shared_data / "basic_scores.jsonl").read_text().splitlines()
    assert len(lines) == 60
    for case in map(json.loads, lines):
        formation = cc.Formation.from_grid("recorded", "Recorded", case["grid"])
        position = cc.Position.from_rows(formation, case["board"], case["team"])
        moves = cc.Variant().legal_moves(position, case["roll"])
        scores = {(origin, to): score for score, origin, to in score_moves(position, moves)}
        assert scores == pytest.approx({pair(m): literal.basic(position, m) for m in moves})
        best = max(scores.values())
        assert best == pytest.approx(case["basic_score"])
        assert sum(scores.values()) == pytest.approx(case["basic_score_sum"], abs=1e-6)
        assert {move for move, score in scores.items() if score > best - 1e-6} == {
            (16 * a + b, 16 * c + d) for a, b, c, d in case["basic_best"]
        }


@pytest.mark.parametrize(
    ("counts", "weights"),
    [
        ((0, 0, 0), (100, 40, 2)),
        ((1, 1, 1), (100, 40, 2)),
        ((2, 1, 2), (140, 25, 3.5)),
        ((100, 36, 0), (140, 25, 3.5)),
        ((100, 35, 41), (80, 75, 2)),
        ((100, 35, 40), (100, 45, 2.5)),
    ],
)
def test_learning_takes_the_first_row_that_fits(counts, weights):
    assert weights_for(*counts) == weights


@pytest.mark.parametrize("name", VARIANTS)
def test_basic_and_learning_pick_what_the_formulas_could(registry, name):
    variant = registry.variants[name]
    basic, learning = CREATE["published-basic"](), CREATE["published-learning"]()
    played = list(game_turns(registry.formations["letter_A"], variant, seed=len(name)))
    for turn in [*played[::5], *small_turns(variant, 30)]:
        position = turn.position
        assert_could_pick(basic, turn, {m: literal.basic(position, m) for m in turn.moves}, 0.8)
        weights = weights_for(*literal.learning_counts(position, turn.history))
        scores = {move: literal.learning(position, move, weights) for move in turn.moves}
        assert_could_pick(learning, turn, scores, 1)


def test_learning_counts_this_game_alone_however_it_is_reused():
    first, second = (list(game_turns(HOOK, cc.Variant(), seed)) for seed in (1, 2))
    veteran = CREATE["published-learning"]()
    for turn in [*first[:20:2], *second[20::2], *first, *first[::-2]]:
        expected = literal.learning_counts(turn.position, turn.history)
        assert veteran.count(turn) == CREATE["published-learning"]().count(turn) == expected


@pytest.mark.parametrize("name", ["classic", "momentum", "exact", "three-quarters", None])
@pytest.mark.slow
def test_advanced_values_and_picks_match_the_literal_search(registry, name):
    variant = registry.variants[name] if name else SafeColumns()
    for turn in small_turns(variant, 8):
        values = {move: literal.advanced(turn.position, move, variant) for move in turn.moves}
        look = LookAhead(turn.position, variant)
        for move, value in values.items():
            assert value == literal.WON or look.value(*pair(move)) == value, (turn, move)
        assert_could_pick(CREATE["published-advanced"](), turn, values, 0.5)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["classic", "momentum", "exact"])
def test_advanced_skips_no_contender(registry, name):
    variant = registry.variants[name]
    played = list(game_turns(registry.formations["letter_A"], variant, seed=3))
    for turn in [*played[::7], *small_turns(variant, 150)]:
        look = LookAhead(turn.position, variant)
        quiet = turn.moves.restricted(destinations=~(look.target | look.enemies))
        bounds = list(ceilings(look, quiet, float("-inf")))
        assert len(bounds) == len(quiet)
        assert [bound for bound in bounds if look.value(*bound[1:]) > bound[0] + 1e-9] == []
        if turn.position.score(turn.team) + 1 < variant.score_to_win(turn.formation):
            values = {move: look.value(*pair(move)) for move in turn.moves}
            assert_could_pick(CREATE["published-advanced"](), turn, values, 0.5)
    for turn in played[40::40]:
        move = CREATE["published-advanced"]().choose(turn)
        value = LookAhead(turn.position, variant).value(*pair(move))
        assert value == literal.advanced(turn.position, move, variant)


@pytest.mark.parametrize("name", ["published-learning", "published-advanced"])
def test_equal_moves_are_equally_likely_even_if_they_share_a_square(name):
    position = setups.position("g8 g7 j8", "a16")
    turn = cc.Turn(position, cc.Variant(), 1, rng=random.Random(1))
    if name == "published-advanced":
        scores = {move: literal.advanced(position, move, turn.variant) for move in turn.moves}
    else:
        scores = {move: literal.learning(position, move, (100, 40, 2)) for move in turn.moves}
    best = [move for move, score in scores.items() if score == max(scores.values())]
    picks = collections.Counter(CREATE[name]().choose(turn) for _ in range(900))
    assert len(best) > 1
    assert picks == pytest.approx(dict.fromkeys(best, 900 / len(best)), rel=0.15)
