import numpy as np
import pytest

import creator_core as cc
from creator_ai_advanced.evaluation import DISCOUNT
from creator_ai_advanced.network import Networks, shipped_networks
from creator_ai_advanced.training import __main__ as training
from creator_ai_advanced.training.judge import JudgeTrainer
from creator_ai_advanced.training.selfplay import LAMBDA, Game, Step
from setups import position


def arrays(networks):
    return [a for net in (networks.judge, networks.scout) for a in (*net.weights, *net.biases)]


def test_the_judge_fits_its_targets():
    features = np.random.default_rng(0).integers(7, size=(5, 3000), dtype=np.uint8)
    targets = np.stack([features[0] / 6 - 0.5, features[1] * features[2] / 40]).astype(np.float32)
    trainer = JudgeTrainer(5, np.random.default_rng(0))
    trainer.remember(features, targets)
    for _ in range(300):
        trainer.step(3e-3)
    assert np.abs(np.tanh(trainer.network.outputs(features)) - targets).mean() < 0.03


@pytest.mark.parametrize(("followed", "carried"), [(True, LAMBDA * 0.2), (False, 0)])
def test_a_target_carries_back_misjudgement_and_not_luck(followed, carried):
    # A lucky roll leads from 0.1 to 0.5. A look ahead then shows that 0.5 was really 0.7.
    blue, red = (position("a1", "a16", to_move=team) for team in cc.Team)
    steps = [Step(blue, (0, 0), (0.1, 0.1), followed), Step(red, (0.5, 0.5), (0.7, 0.7), True)]
    discounted, plain = Game(None, {}, steps).targets()
    assert plain == pytest.approx([0.1 + carried, -0.7])
    assert discounted[1] == pytest.approx(-0.7 * DISCOUNT)


@pytest.mark.slow
def test_training_repeats_from_its_seed_and_fits_the_shipped_shape(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "_SIDE_BY_SIDE", {"momentum": 6, "classic": 2})
    monkeypatch.setattr(training, "_LONGEST", 24)
    for name in "ab":
        training.train(32, seed=3, out=tmp_path / f"{name}.npz")
    first, second = (arrays(Networks.load(tmp_path / f"{name}.npz")) for name in "ab")
    for one, other, shipped in zip(first, second, arrays(shipped_networks()), strict=True):
        assert one.shape == shipped.shape
        assert (one == other).all()
    assert all(weights.any() for weights in (first[2], first[7])), "both last layers start at 0"


def test_weights_of_another_version_are_refused(tmp_path):
    np.savez(tmp_path / "other.npz", version=1)
    with pytest.raises(ValueError, match="weights of version 1"):
        Networks.load(tmp_path / "other.npz")
