import itertools
import random

import numpy as np
import pytest

import creator_core as cc
from creator_ai_advanced import agent, search
from creator_ai_advanced.agent import AdvancedAgent
from creator_ai_advanced.evaluation import Evaluator
from creator_ai_advanced.network import Network, shipped_network
from creator_ai_advanced.training.__main__ import train
from creator_ai_advanced.training.learner import Learner
from creator_ai_advanced.tree import Node, expand
from setups import play_out, position

BLUE, RED = cc.Team
CLASSIC = cc.Variant()


def choice(start, roll, variant=CLASSIC, **options):
    return AdvancedAgent(**options).choose(cc.Turn(start, variant, roll, rng=random.Random(0)))


def test_it_takes_a_win_in_one():
    assert str(choice(position("h8 i5 a1", "h9 i10"), 3)) == "i5-i8"


def blind_network():
    shipped = shipped_network()
    return Network([w * 0 for w in shipped.weights], [b * 0 for b in shipped.biases])


@pytest.mark.parametrize("options", [{}, {"effort": 1, "network": blind_network()}])
def test_it_never_walks_into_a_lost_game_when_a_safe_move_exists(options):
    # RED wins with any roll, by i10-i9, unless BLUE takes one of its pawns.
    start = position("c4 h5 a1 p1", "h9 i10")
    assert str(choice(start, 6, **options)) in {"c4-i10", "c4-h9", "h5-h9"}


def test_a_node_is_worth_the_mean_over_the_rolls_of_the_best_reply():
    # Only a 5 or a 6 wins for RED, and a blind network sees nothing else.
    evaluator = Evaluator(CLASSIC, blind_network())
    start = position("a1", "h9 i14", to_move=RED)
    node = Node.valued(start, evaluator.value([start]), 0)
    expand([node], evaluator)
    assert node.backed_up(1)[1] == pytest.approx(-2 / 6)


def test_a_side_that_cannot_move_passes_in_the_search():
    assert choice(position("h5", ""), 3) in CLASSIC.legal_moves(position("h5", ""), 3)


def test_mirrored_positions_have_opposite_values(registry):
    line, momentum = registry.formations["shape_LINE"], registry.variants["momentum"]
    blue = position("f8 g8 c3", "h9 j12 a16", line, turn_count=30)
    red = position("h8 j5 a1", "f9 g9 c14", line, turn_count=30, to_move=RED)
    worth = Evaluator(momentum, shipped_network()).value([blue, red]).worth
    assert worth[0] == pytest.approx(-worth[1], abs=1e-5)
    assert worth[0] > 0


def test_given_time_it_deepens_until_then_and_no_longer(monkeypatch, registry):
    batches, now = [], [0.0]

    def slow_expand(nodes, evaluator):
        fresh = sum(not node.replies for node in nodes)
        batches.append(fresh)
        now[0] += 0.001 * fresh
        expand(nodes, evaluator)

    monkeypatch.setattr(search, "expand", slow_expand)
    for module in search, agent:
        monkeypatch.setattr(module, "time", type("Clock", (), {"perf_counter": lambda: now[0]}))
    momentum = registry.variants["momentum"]
    start = momentum.start(registry.formations["letter_A"])
    for seconds in 0.06, 0.3:
        now[0] = 0
        turn = cc.Turn(start, momentum, 2, rng=random.Random(0), seconds=seconds)
        assert AdvancedAgent().choose(turn) in turn.moves
        assert seconds / 2 < now[0] <= seconds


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


def test_the_learner_fits_its_targets():
    features = np.random.default_rng(0).random((5, 400), np.float32)
    targets = np.stack([features[0] - 0.5, features[1] * features[2]])
    learner = Learner(5, seed=0)
    learner.remember(features, targets)
    for _ in range(300):
        learner.step(3e-3)
    assert np.abs(learner.network.activations(features)[-1] - targets).mean() < 0.03


def test_training_repeats_from_its_seed_and_fits_the_shipped_shape(tmp_path):
    for name in "ab":
        train(2, seed=3, out=tmp_path / f"{name}.npz")
    first, second = (Network.load(tmp_path / f"{name}.npz") for name in "ab")
    for one, other, shipped in zip(
        first.weights, second.weights, shipped_network().weights, strict=True
    ):
        assert one.shape == shipped.shape
        assert (one == other).all()
