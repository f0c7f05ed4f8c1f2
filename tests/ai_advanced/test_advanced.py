import itertools
import random

import attrs
import pytest

import creator_core as cc
from coded_variants import CODED, DECLARED
from creator_ai_advanced import agent, growth, search
from creator_ai_advanced.agent import AdvancedAgent
from creator_ai_advanced.analysis import winning_chance
from creator_ai_advanced.candidates import propose
from creator_ai_advanced.evaluation import DISCOUNT, Evaluator
from creator_ai_advanced.network import Network, shipped_networks
from creator_ai_advanced.tree import expand, nodes_for
from creator_core.arrays import Kernel
from setups import play_out, play_randomly, position

BLUE, RED = cc.Team
CLASSIC = cc.Variant()


def choice(start, roll, variant=CLASSIC, **options):
    return AdvancedAgent(**options).choose(cc.Turn(start, variant, roll, rng=random.Random(0)))


def test_it_takes_a_win_in_one():
    assert str(choice(position("h8 i5 a1", "h9 i10"), 3)) == "i5-i8"


def blind_judge():
    judge = shipped_networks().judge
    blind = Network([w * 0 for w in judge.weights], [b * 0 for b in judge.biases])
    return attrs.evolve(shipped_networks(), judge=blind)


@pytest.mark.parametrize("options", [{}, {"effort": 1, "networks": blind_judge()}])
def test_it_never_walks_into_a_lost_game_when_a_safe_move_exists(options):
    # RED wins with any roll, by i10-i9, unless BLUE takes one of its pawns.
    start = position("c4 h5 a1 p1", "h9 i10")
    assert str(choice(start, 6, **options)) in {"c4-i10", "c4-h9", "h5-h9"}


def test_a_node_is_worth_the_mean_over_the_rolls_of_the_best_reply():
    # Only a 5 or a 6 wins for RED, and a blind judge sees nothing else.
    evaluator = Evaluator(CLASSIC, blind_judge())
    start = position("a1", "h9 i14", to_move=RED)
    [node] = nodes_for([start], evaluator)
    expand([node], evaluator)
    assert node.expected_result() == pytest.approx(-2 / 6)


def expectiminimax(node):
    if not node.replies:
        return node.worth
    best = max if node.position.to_move is BLUE else min
    return DISCOUNT * sum(best(map(expectiminimax, options)) for options in node.replies) / 6


def depth(node):
    return max((1 + depth(child) for options in node.replies for child in options), default=0)


def test_a_tree_grown_in_steps_has_the_expectiminimax_value(registry):
    momentum = registry.variants["momentum"]
    evaluator = Evaluator(momentum, shipped_networks())
    [root] = nodes_for([momentum.start(registry.formations["letter_T"])], evaluator)
    tree = growth.Growth(evaluator)
    for _ in range(8):
        tree.grow(list(itertools.islice(tree.likeliest_leaves({root: 1}, 0), 5)))
    assert depth(root) >= 3
    assert tree.worth(root) == pytest.approx(expectiminimax(root))
    assert tree.worth(root) != pytest.approx(root.worth)


def test_effort_is_a_limit_and_more_of_it_is_used(monkeypatch, registry):
    expanded = []
    monkeypatch.setattr(growth, "expand", lambda n, e, **_: (expanded.extend(n), expand(n, e)))
    momentum = registry.variants["momentum"]
    for effort in 20, 100:
        expanded.clear()
        choice(momentum.start(registry.formations["letter_A"]), 2, momentum, effort=effort)
        assert effort / 2 < len(expanded) <= effort


def proposals(variant, positions):
    kernel = Kernel(variant)
    return propose(kernel, kernel.pack(positions), shipped_networks().scout)


def test_the_scout_shows_the_judge_nearly_its_best_move(registry):
    momentum = registry.variants["momentum"]
    evaluator, missed = Evaluator(momentum, shipped_networks()), []
    for seed, name in enumerate(["letter_T", "shape_CROSS", "number_7", "letter_A"] * 3):
        table = cc.Table(registry.formations[name], momentum, dice=cc.SeededDice(seed), seed=seed)
        play_out(table, dict.fromkeys(cc.Team, AdvancedAgent(effort=0)), max_turns=2 * seed)
        start = table.position
        legal = list(momentum.legal_moves(start, 6))
        worths = evaluator.value([momentum.apply(start, move) for move in legal]).worth
        proposed = proposals(momentum, [start]).listed()
        assert set(proposed) <= set(legal)
        assert len(proposed) < len(legal) / 10
        missed.append(worths.max() - max(worths[legal.index(move)] for move in proposed))
    assert sum(missed) / len(missed) < 0.01


def test_proposals_do_not_depend_on_the_rest_of_the_batch(registry):
    momentum = registry.variants["momentum"]
    busy = play_randomly(cc.Match(registry.formations["letter_A"], dice=cc.SeededDice(1)), 41)
    batch = [position("h5", "h9 a16"), busy.position, position("", "h9")]
    moves = proposals(momentum, batch)
    together = [set(moves.take(moves.at == at).listed()) for at in range(len(batch))]
    assert together == [set(proposals(momentum, [start]).listed()) for start in batch]
    assert [bool(each) for each in together] == [True, True, False]


@pytest.mark.slow
@pytest.mark.parametrize("turn_count", [100, 250, 5000])
@pytest.mark.parametrize("loser", cc.Team)
def test_a_side_far_behind_an_unbreakable_shield_is_lost(registry, turn_count, loser):
    momentum = registry.variants["momentum"]
    for seed, formation in enumerate(registry.formations.values()):
        if not formation.shared:
            continue
        # One side has wandered about, while the other filled all but two of its squares.
        wandered = play_randomly(cc.Match(formation, dice=cc.SeededDice(seed)), 120, seed).position
        held = cc.mask_of(formation.targets(loser.opponent)[2:])
        spare = cc.mask_of(loser.opponent.home[held.bit_count() :])
        pawns = {loser.opponent: held | spare, loser: wandered.occupancy(loser) & ~(held | spare)}
        start = cc.Position(formation, pawns[BLUE], pawns[RED], loser, turn_count)
        assert winning_chance(momentum, start) < 0.1, formation.id


@pytest.mark.slow
@pytest.mark.parametrize("kind", [*DECLARED, *CODED])
def test_the_players_cope_with_rules_that_are_only_code(registry, kind):
    table = cc.Table(registry.formations["shape_CROSS"], kind(), dice=cc.SeededDice(1), seed=1)
    for rival in "learning", "advanced:level=4":
        players = {BLUE: AdvancedAgent(effort=6), RED: registry.opponent(rival).create()}
        play_out(table, players, max_turns=len(table.history) + 8)
    assert all(any(turn.after.score(team) for turn in table.history) for team in cc.Team)


def test_a_side_that_cannot_move_passes_in_the_search():
    assert choice(position("h5", ""), 3) in CLASSIC.legal_moves(position("h5", ""), 3)


def test_mirrored_positions_have_opposite_values(registry):
    line, momentum = registry.formations["shape_LINE"], registry.variants["momentum"]
    blue = position("f8 g8 c3", "h9 j12 a16", line, turn_count=30)
    red = position("h8 j5 a1", "f9 g9 c14", line, turn_count=30, to_move=RED)
    worth = Evaluator(momentum, shipped_networks()).value([blue, red]).worth
    assert worth[0] == pytest.approx(-worth[1], abs=1e-5)
    assert worth[0] > 0


def test_given_time_it_deepens_until_then_and_no_longer(monkeypatch, registry):
    now = [0.0]

    def slow_expand(nodes, evaluator, thorough):
        now[0] += 0.002 * len(nodes)
        expand(nodes, evaluator, thorough)

    monkeypatch.setattr(growth, "expand", slow_expand)
    for module in search, agent:
        monkeypatch.setattr(module, "time", type("Clock", (), {"perf_counter": lambda: now[0]}))
    momentum = registry.variants["momentum"]
    start = momentum.start(registry.formations["letter_A"])
    for seconds in 0.01, 0.06, 0.3:
        now[0] = 0
        turn = cc.Turn(start, momentum, 2, rng=random.Random(0), seconds=seconds)
        assert AdvancedAgent().choose(turn) in turn.moves
        assert seconds / 2 < now[0] <= seconds


@pytest.mark.slow
def test_the_shipped_network_beats_basic_even_without_searching(registry):
    players = AdvancedAgent(effort=1), registry.agents["basic"].create()
    wins = 0
    names = ["letter_T", "shape_CROSS", "number_7", "shape_DIAMOND"]
    for seed, (name, team) in enumerate(itertools.product(names, cc.Team)):
        formation, dice = registry.formations[name], cc.SeededDice(seed)
        table = cc.Table(formation, registry.variants["momentum"], dice=dice, seed=seed)
        play_out(table, dict(zip((team, team.opponent), players, strict=True)))
        wins += table.outcome.winner is team
    assert wins >= 6
