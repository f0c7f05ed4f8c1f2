import itertools
import random
from pathlib import Path

import pytest

import creator_core as cc
from coded_variants import CODED, DECLARED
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


def test_the_menus_show_the_ratings_that_the_manual_reports(registry):
    manual = (Path(__file__).parents[2] / "docs/maintaining/strength.md").read_text(
        encoding="utf-8"
    )
    ratings = " | ".join(str(rung.rating) for rung in registry.ladder())
    assert f"| Rating | {ratings} |" in manual


@pytest.mark.parametrize("opponent", ["advanced:level=1", "advanced:level=4", "advanced"])
def test_every_level_is_taken_to_defend(registry, opponent):
    def recommended(formation):
        formation = registry.formations[formation]
        return registry.rules_for(formation, cc.RECOMMENDED, "human", opponent).variant.id

    assert {recommended("shape_DIAGONAL"), recommended("symbol_QUESTION")} == {"momentum"}


def test_the_first_match_is_classic_and_has_chances(registry):
    choices = cc.PlayerStore(cc.Host(registry, cc.AgentRunner(), cc.LocalStore()), "ann").choices()
    assert choices.opponent == "advanced:level=1"
    formation = registry.formations[choices.formation]
    variant = registry.rules_for(formation, choices.variant, "human", choices.opponent).variant
    chances = (
        registry.analysts["coach"].create().chances(cc.Question(variant.start(formation), variant))
    )
    assert variant.id == "classic"
    assert 0.4 < chances.blue < 0.7


@pytest.mark.parametrize("kind", [*DECLARED, *CODED])
def test_a_low_level_plays_legally_under_others_rules(registry, level, kind):
    table = cc.Table(registry.formations["shape_CROSS"], kind(), dice=cc.SeededDice(1), seed=1)
    assert play_out(table, dict.fromkeys(cc.Team, level(2)), max_turns=16).history


@pytest.mark.slow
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
