import itertools
import random

import pytest

import creator_core as cc
from creator_ai_advanced.agent import AdvancedAgent
from creator_core.testing import check_agent
from setups import play_out, position

CLASSIC = cc.Variant()


@pytest.fixture
def level(registry):
    return lambda number: registry.opponent(f"advanced:level={number}").create()


def choices(agent, start, roll, times):
    turns = (cc.Turn(start, CLASSIC, roll, rng=random.Random(seed)) for seed in range(times))
    return [agent.choose(turn) for turn in turns]


def test_the_ladder_has_basic_and_learning_among_the_levels(registry, level):
    names = [rung.name.removeprefix("Level ") for rung in registry.ladder()]
    assert names == ["1", "2", "3", "4", "Basic", "5", "Learning", "6", "7", "8"]
    assert registry.ladder()[-1].id == "advanced"
    assert isinstance(level(8), AdvancedAgent)


def test_a_low_level_passes_the_test_kit(registry):
    check_agent(registry.opponent("advanced:level=1").create)


def test_the_lowest_level_never_overlooks_a_win(level):
    assert set(map(str, choices(level(1), position("h8 i2 a1 b1", "a16"), 6, 10))) == {"i2-i8"}


def test_higher_levels_and_shorter_moves_are_overlooked_less(level):
    def captures(number, pawn):
        # RED is about to win, unless h9 is taken.
        start = position(f"{pawn} a1 b1 c1 n1 o1 p1", "h9 i10")
        return sum(str(move.destination) == "h9" for move in choices(level(number), start, 6, 100))

    assert captures(1, "b9") < captures(1, "g9") < captures(4, "g9") < captures(7, "g9") < 100


def test_a_low_level_does_not_wander_and_ends_the_first_match(registry, level):
    line = registry.formations["shape_LINE"]
    table = cc.Table(line, CLASSIC, dice=cc.SeededDice(1), seed=1)
    assert play_out(table, dict.fromkeys(cc.Team, level(1)), max_turns=400).outcome
    for turn in itertools.filterfalse(lambda turn: turn.captured, table.history[:-1]):
        missing = cc.squares_of(line.target_mask(turn.team) & ~turn.before.held_mask(turn.team))
        before, after = (
            min(cc.Move(square, goal).distance for goal in missing)
            for square in (turn.move.origin, turn.move.destination)
        )
        assert after < before
        assert turn.after.score(turn.team) >= turn.before.score(turn.team)


def test_with_no_purposeful_move_it_still_moves(level):
    start = position("h8", "a16")
    assert choices(level(1), start, 1, 1)[0] in CLASSIC.legal_moves(start, 1)
