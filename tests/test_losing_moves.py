"""Under rules by which completing the formation loses, no built-in player does so by choice."""

import random

import pytest

import creator_core as cc
from coached import LINE
from setups import position


class Misere(cc.Variant):
    def outcome(self, position):
        usual = super().outcome(position)
        return usual and cc.Outcome(usual.winner.opponent, "misere")


BRINK = position("f8 g8 h8 i8 j7", "a16 b16", LINE)


@pytest.mark.parametrize("name", ["basic", "learning", "advanced:level=1", "advanced"])
def test_no_player_walks_into_a_loss(registry, name):
    for seed in range(12):
        turn = cc.Turn(BRINK, Misere(), seed % 6 + 1, rng=random.Random(seed))
        move = registry.opponent(name).create().choose(turn)
        assert Misere().outcome(Misere().apply(BRINK, move)) is None


def test_a_forced_loss_is_still_a_move():
    class Forced(Misere):
        def legal_moves(self, position, roll):
            return [cc.Move.parse("j7-j8")]

    assert Forced().safe_moves(BRINK, 1) == [cc.Move.parse("j7-j8")]
