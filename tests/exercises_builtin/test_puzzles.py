import collections
import datetime
import random
import re
import subprocess
import sys

import pytest

import creator_core as cc
from creator_exercises_builtin import creator_exercises
from creator_exercises_builtin.mining.playouts import compare, play_out
from creator_exercises_builtin.puzzles import read_facts, read_puzzles

PUZZLES = read_puzzles()
FACTS = read_facts()
RIVALS = {each["id"]: each["rivals"] for each in FACTS["puzzles"]}
CLAIMED = [puzzle for puzzle in PUZZLES if RIVALS[puzzle.id]]
MINED_FIRST = PUZZLES[: FACTS["runs"][0]["shipped"]]
# Another processor may round the network's sums differently.
ROUNDING = 1e-3


def turn_of(registry, puzzle, seed=0):
    variant = registry.variants[puzzle.variant]
    return cc.Turn(puzzle.start, variant, puzzle.tasks[0].roll, rng=random.Random(seed))


def solutions_of(puzzle):
    return [cc.Move.parse(move) for move in puzzle.tasks[0].solutions]


def counted(label):
    return collections.Counter(map(label, PUZZLES))


def check_margins(registry, puzzles):
    coach = registry.analysts["coach"].create()
    for puzzle in puzzles:
        turn, solutions = turn_of(registry, puzzle), solutions_of(puzzle)
        chances = {each.move: each.chance for each in coach.rank(turn, turn.moves)}
        assert set(chances) == set(turn.moves)
        tolerance = 1 if puzzle.theme == "Stop the win" else 0.03
        for move, chance in chances.items():
            loss = chances[solutions[0]] - chance
            if move in solutions:
                assert -ROUNDING <= loss <= tolerance + ROUNDING, (puzzle.id, move)
            elif move.destination in {each.destination for each in solutions}:
                assert loss > 0.03, (puzzle.id, move)
            else:
                assert loss >= 0.08 - ROUNDING, (puzzle.id, move)


def test_the_puzzles_follow_the_lessons_and_have_ids_of_their_own(registry):
    lessons = registry.lessons()
    assert creator_exercises() == [*lessons, *PUZZLES]
    assert [each for each in registry.exercises.values() if each.kind == "puzzle"] == PUZZLES
    assert all(re.fullmatch("puzzle-[0-9a-f]{8}", puzzle.id) for puzzle in PUZZLES)


def test_there_are_enough_over_many_formations_and_both_sides():
    assert len(PUZZLES) >= 300
    assert len(counted(lambda puzzle: puzzle.start.formation.id)) >= 45
    sides = counted(lambda puzzle: puzzle.start.to_move)
    assert min(sides[team] for team in cc.Team) >= 0.4 * len(PUZZLES)


def test_no_theme_and_no_difficulty_swamps_the_set():
    themes, difficulties = counted(lambda p: p.theme), counted(lambda p: p.difficulty)
    assert len(themes) >= 8
    assert set(difficulties) == set(range(1, 9))
    assert max(*themes.values(), *difficulties.values()) <= len(PUZZLES) / 3


def test_beginners_have_enough_with_wins_and_blocks_among_them():
    easy = collections.Counter(puzzle.theme for puzzle in PUZZLES if puzzle.difficulty <= 2)
    assert easy.total() >= 100
    assert easy["Win in one"] >= 20
    assert easy["Stop the win"] >= 20


def test_the_figures_of_the_runs_add_up():
    assert sum(run["shipped"] for run in FACTS["runs"]) == len(PUZZLES)
    for run in FACTS["runs"]:
        assert run["shipped"] <= run["found"] - run["rejected_by_playouts"]


def test_the_week_starts_easy(registry):
    with cc.AgentRunner() as runner:
        puzzles = cc.PlayerStore.local(registry, runner, pytest.fail).puzzles
    monday = datetime.date(2027, 1, 4)
    days = (monday + datetime.timedelta(weeks=week) for week in range(26))
    assert {puzzles.of_the_day(day).difficulty for day in days} <= {1, 2}


@pytest.mark.slow
def test_every_solution_is_accepted_and_explained(registry):
    for puzzle in PUZZLES:
        solutions, variant = solutions_of(puzzle), registry.variants[puzzle.variant]
        attempt = cc.Attempt(puzzle, registry.variants)
        assert attempt.solutions() == solutions
        wins = set(variant.winning_moves(puzzle.start, puzzle.tasks[0].roll))
        assert wins == (set(solutions) if puzzle.theme == "Win in one" else set())
        explanation, verdict = attempt.explanation(), attempt.play(solutions[0])
        assert attempt.solved
        assert isinstance(verdict.text, cc.Message)
        assert verdict.text == explanation.reason != ""
        assert not re.search("BLUE|RED", verdict.text)


@pytest.mark.slow
def test_with_no_analyst_a_tempting_move_or_the_wrong_pawn_is_told_what_is_wrong(registry):
    for puzzle in CLAIMED:
        attempt = cc.Attempt(puzzle, registry.variants)
        squares = {move.destination for move in attempt.solutions()}
        wrong_pawns = {move for move in attempt.view.moves if move.destination in squares}
        wrong_pawns.difference_update(attempt.solutions())
        for move in *wrong_pawns, *map(cc.Move.parse, RIVALS[puzzle.id]):
            verdict = attempt.play(move)
            assert (verdict.correct, verdict.tried) == (False, move)
            assert re.match(r"Not that one\. (It |After it|Another move (?!places))", verdict.text)
            named = set(re.findall(r"\b[a-p]\d+", verdict.text))
            assert named <= set(map(str, verdict.squares))


@pytest.mark.parametrize("seed", range(3))
def test_published_basic_gets_two_thirds_wrong_but_not_all(registry, seed):
    agent = registry.agents["published-basic"].create()
    wrong = sum(
        agent.choose(turn_of(registry, p, seed)) not in solutions_of(p) for p in MINED_FIRST
    )
    assert 2 / 3 <= wrong / len(MINED_FIRST) <= 0.9


def test_the_margins_hold_against_every_legal_move_in_a_sample(registry):
    check_margins(registry, random.Random(1).sample(CLAIMED, 2))


@pytest.mark.slow
def test_the_margins_hold_in_a_larger_sample(registry):
    check_margins(registry, random.Random(2).sample(CLAIMED, 30))


@pytest.mark.slow
def test_fresh_dice_bear_a_sample_out(registry):
    leads = []
    for puzzle in random.Random(3).sample(CLAIMED, 20):
        moves = [solutions_of(puzzle)[0], *map(cc.Move.parse, RIVALS[puzzle.id])]
        results = play_out(turn_of(registry, puzzle), moves, seed=3, games=300)
        leads += [each.lead for each in compare(results)]
    assert sum(leads) / len(leads) >= 0.08
    assert sum(lead > 0 for lead in leads) >= 0.9 * len(leads)


@pytest.mark.slow
def test_the_levels_solve_fewer_of_the_harder_puzzles(registry):
    agents = [registry.opponent(f"advanced:level={level}").create() for level in range(1, 8)]

    def share_solved(difficulties):
        tries = [
            agent.choose(turn_of(registry, puzzle, seed)) in solutions_of(puzzle)
            for puzzle in PUZZLES
            if puzzle.difficulty in difficulties
            for seed, agent in enumerate(agents, int(puzzle.id[-4:], 16))
        ]
        return sum(tries) / len(tries)

    assert share_solved({1, 2, 3}) > share_solved({4, 5}) > share_solved({6, 7, 8})


def test_a_file_of_another_version_is_refused(tmp_path):
    file = tmp_path / "puzzles.json"
    file.write_text('{"version": 3}')
    with pytest.raises(cc.CreatorError, match="version 3"):
        read_puzzles(file)


def test_listing_the_puzzles_loads_neither_the_miner_nor_numpy():
    code = "import sys, creator_core as cc; cc.discover().exercises; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "creator_exercises_builtin.puzzles" in loaded
    assert not {"numpy", "creator_exercises_builtin.mining"} & set(loaded)
