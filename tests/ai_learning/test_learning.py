import copy
import json
import random
import subprocess
import sys

import pytest

import creator_core as cc
from creator_ai_learning import memory as stored
from creator_ai_learning.agent import LearningAgent
from creator_ai_learning.features import FEATURES, FIRST_WEIGHTS
from creator_ai_learning.habits import ORDINARY, habits_of
from creator_ai_learning.remarks import describe
from creator_ai_learning.survey import seen_by, survey
from creator_core.arrays import Kernel
from creator_core.testing import check_agent
from setups import play_out, position

BLUE, RED = cc.Team.BLUE, cc.Team.RED


def choice(start, roll, variant=None, seed=0, **fields):
    turn = cc.Turn(start, variant or cc.Variant(), roll, rng=random.Random(seed), **fields)
    return str(LearningAgent().choose(turn))


def played(registry, seed=0, max_turns=400, variant="momentum"):
    formation = list(registry.formations.values())[seed]
    table = cc.Table(formation, registry.variants[variant], dice=cc.SeededDice(seed), seed=seed)
    return play_out(
        table, {BLUE: LearningAgent(), RED: registry.agents["basic"].create()}, max_turns
    )


def taught(table, memory=None):
    memory = {} if memory is None else memory
    LearningAgent().finish(table.ending(BLUE, memory=memory))
    return memory


def weights(memory):
    return dict(zip(FEATURES, stored.read(memory)["momentum"].weights, strict=True))


@pytest.mark.slow
def test_it_passes_the_kit(registry):
    check_agent(registry.agents["learning"])


def test_discovery_and_describing_leave_numpy_alone():
    code = "import sys, creator_ai_learning as p; p.describe({}); sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_it_takes_a_win_of_any_kind():
    class Corner(cc.Variant):
        def outcome(self, position):
            return cc.Outcome(BLUE, "corner") if position.blue_mask & 1 else None

    assert choice(position("h8 i5", "h9"), 3) == "i5-i8"
    assert choice(position("c3 h5", "a16"), 3, Corner()) == "c3-a1"


def test_it_moves_a_placed_pawn_when_it_has_no_other():
    assert choice(position("h8", "a16"), 1).startswith("h8-")


@pytest.mark.parametrize(("turn_count", "strike"), [(0, 4 / 6), (40, 3 / 6), (100, 0)])
def test_a_threat_needs_both_the_distance_and_the_roll(registry, turn_count, strike):
    after = position("h8 a1", "h11", to_move=RED, turn_count=turn_count)
    kernel = Kernel(registry.variants["momentum"])
    [values] = survey(kernel, seen_by([BLUE], kernel.pack([after])), [ORDINARY])
    features = dict(zip(FEATURES, values, strict=True))
    assert features["their_strike"] == pytest.approx(strike)


def repeated(start, move):
    return [cc.PlayedTurn.play(cc.Variant(), start, 6, cc.Move.parse(move))] * 20


def test_it_counts_captures_and_contests_apart():
    start = position("c3", "c5 h10", to_move=RED)
    capturer, contester = (habits_of(RED, repeated(start, move)) for move in ("c5-c3", "h10-h8"))
    assert capturer.captures > ORDINARY.captures > contester.captures
    assert contester.contests > ORDINARY.contests > capturer.contests
    assert habits_of(BLUE, repeated(start, "c5-c3")) == pytest.approx(ORDINARY)


def test_it_keeps_out_of_the_reach_of_a_capturer_only():
    earlier = position("c3", "c5", to_move=RED)
    start = position("h7 i7", "f6")  # RED reaches h8 and not i8.
    for move, square in [("c5-c3", "i8"), ("c5-c6", "h8")]:
        history = repeated(earlier, move)
        assert {choice(start, 1, seed=seed, history=history)[-2:] for seed in range(5)} == {square}


@pytest.mark.slow
def test_it_learns_to_fear_threats_and_stays_stable(registry):
    tables, memory = [played(registry, seed) for seed in range(20)], {}
    for table in tables * 15:
        taught(table, memory)
    learnt = weights(memory)
    assert learnt["their_targets"] + learnt["their_loose"] + learnt["their_swing"] < -0.1
    assert learnt["lead"] > 0
    assert max(map(abs, learnt.values())) < 2
    assert describe(memory).startswith("Learning has studied 300 momentum matches. ")


def test_it_plays_by_what_it_has_learnt():
    for weight, square in [(-1.0, "i8"), (1.0, "h8")]:
        changed = dict(zip(FEATURES, FIRST_WEIGHTS, strict=True)) | {"their_strike": weight}
        memory = {}
        stored.write(memory, {"classic": stored.Experience(weights=tuple(changed.values()))})
        assert choice(position("h7 i7", "f6"), 1, memory=memory).endswith(square)


@pytest.mark.parametrize("reason", ["resignation", "forfeit"])
@pytest.mark.parametrize("loser", cc.Team)
def test_giving_up_teaches_only_what_the_moves_do(registry, reason, loser):
    table = played(registry, max_turns=20)
    unfinished = taught(table)
    table.resign(loser, reason)
    assert taught(table) == unfinished != {}


def test_a_match_that_hardly_began_teaches_nothing(registry):
    assert taught(played(registry, max_turns=2)) == {}


def test_variants_are_kept_apart_and_the_memory_stays_small(registry):
    memory = taught(played(registry))
    before = weights(memory)
    table = played(registry, max_turns=60, variant="classic")
    assert weights(taught(table, memory)) == before
    for number in range(10):
        table.variant = type("Stranger", (cc.Variant,), {"id": f"stranger-{number}"})()
        taught(table, memory)
    assert list(stored.read(memory)) == [f"stranger-{number}" for number in range(4, 10)]
    assert len(json.dumps(memory)) < 48_000


@pytest.mark.parametrize(
    "damage",
    [
        {"version": 2},
        {"variants": 3},
        {"variants": [None]},
        {"matches": "many"},
        {"weights": [1.0]},
        {"weights": [float("nan")] * len(FEATURES)},
        {"evidence": None},
        {"opponent": [2, "x"]},
    ],
)
def test_an_unusable_memory_is_ignored_with_a_warning(registry, damage):
    table = played(registry, max_turns=10)
    fresh = taught(table)
    memory = copy.deepcopy(fresh)
    (memory if damage.keys() <= memory.keys() else memory["variants"][0]).update(damage)
    assert "cannot use its memory" in describe(memory)
    with pytest.warns(UserWarning, match="ignores its memory"):
        assert choice(table.position, 3, memory=memory) == choice(table.position, 3)
    with pytest.warns(UserWarning, match="ignores its memory"):
        assert taught(table, memory) == fresh
