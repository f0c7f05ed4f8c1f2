import random

import pytest

import creator_core as cc
from creator_ai_basic.agent import BasicAgent
from setups import play_out, position


def choice(start, roll, seed, variant=None):
    turn = cc.Turn(start, variant or cc.Variant(), roll, rng=random.Random(seed))
    return str(BasicAgent().choose(turn))


@pytest.mark.parametrize("seed", range(5))
def test_it_takes_a_win_over_a_tempting_capture(seed):
    assert choice(position("h8 i5", "h9"), 3, seed) == "i5-i8"


def test_it_takes_a_win_of_a_kind_that_it_has_never_heard_of():
    class Corner(cc.Variant):
        def outcome(self, position):
            return cc.Outcome(cc.Team.BLUE, "corner") if position.blue_mask & 1 else None

    assert choice(position("c3 h5", "a16"), 3, 0, Corner()) == "c3-a1"


def test_it_beats_random_play_and_never_leaves_its_target(registry):
    class Wanderer:
        def choose(self, turn):
            return turn.rng.choice(turn.moves)

    for seed, name in enumerate(["letter_A", "shape_LINE", "symbol_AT"]):
        formation = registry.formations[name]
        table = cc.Table(formation, cc.Variant(), dice=cc.SeededDice(seed), seed=seed)
        play_out(table, {cc.Team.BLUE: Wanderer(), cc.Team.RED: BasicAgent()})
        assert table.outcome.winner is cc.Team.RED
        origins = {turn.move.origin for turn in table.history if turn.team is cc.Team.RED}
        assert not origins & set(formation.targets(cc.Team.RED))
