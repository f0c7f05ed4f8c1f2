"""What a puzzle says of a move: with the coach, with another analyst, and with none."""

import attrs
import pytest

import creator_core as cc
from coached import LINE, MORE_ANALYSTS, ROW
from creator_core._coaching.second_opinion import _compared
from creator_core._exercises.attempt import Opinion
from creator_core._plugins.catalogue import Catalogue
from setups import position

move = cc.Move.parse


def puzzle(blue, red, solution, **fields):
    task = cc.Task(6, "Find it.", [solution], **fields)
    return cc.Exercise("p", "P", position(blue, red, LINE), [task], kind="puzzle")


@pytest.fixture
def runner():
    with cc.AgentRunner() as runner:
        yield runner


def judged(registry, runner, exercise, notation, analyst=None):
    installed = attrs.evolve(registry, exercises=Catalogue("exercises", {"p": exercise}, {}))
    store = cc.PlayerStore.local(installed, runner, pytest.fail)
    if analyst:
        store.host.progress.change(store.player, lambda kept: kept.choices.update(analyst=analyst))
    attempt = cc.Attempt(exercise, registry.variants)
    _, verdict = store.judge(attempt, move(notation)).result(60)
    assert (attempt.moves, attempt.slipped) == ([], False)
    return verdict, store.puzzles.result(exercise)


@pytest.mark.parametrize(
    ("blue", "red", "solution", "tried", "said", "rival"),
    [
        ("f8 g8 h8 i8 j5", "a16", "j5-j8", "j5-j6", "Another move wins at once.", None),
        ("m10 h5", "f9 g9 h9 i9 j10", "m10-j10", "h5-h8", "Red could win at once.", "j10-j9"),
        ("f8 h5", "a16", "h5-h8", "f8-f7", "It gave up a square of your target.", None),
        ("h5", "a16", "h5-h8", "h5-h6", "leaves more of your target filled.", None),
        ("h5", "h9", "h5-h9", "h5-c5", "knocks a pawn out of Red's target.", None),
        ("f5 j5", "j13", "f5-f8", "j5-j8", "Red could capture the pawn on j8.", "j13-j8"),
    ],
)
def test_the_rules_alone_say_what_is_wrong(registry, blue, red, solution, tried, said, rival):
    attempt = cc.Attempt(puzzle(blue, red, solution), registry.variants)
    verdict = attempt.play(move(tried))
    assert (verdict.correct, verdict.tried, attempt.slipped) == (False, move(tried), True)
    assert verdict.text.endswith(said)
    assert verdict.rival == (rival and move(rival))


@pytest.mark.parametrize(
    ("id", "tried", "said", "rival"),
    [
        ("9b08df41", "h11-g10", "It leaves you fewer rolls that fill h7.", None),
        ("5e931883", "h4-h8", "It leaves h5 less well guarded.", "h10-h5"),
        ("d2145113", "g8-g9", "Blue could take g8, which you need.", "h8-g8"),
        ("d2145113", "j12-g9", "It leaves j12 empty, and that square is harder to fill.", None),
        ("3d34eb7c", "k10-j9", "Another move brings up one from behind.", None),
    ],
)
def test_the_right_square_with_the_wrong_pawn_is_told_its_cost(registry, id, tried, said, rival):
    verdict = cc.Attempt(registry.exercises[f"puzzle-{id}"], registry.variants).play(move(tried))
    assert verdict.text.endswith(said)
    assert (len(verdict.squares), verdict.rival) == (1, rival and move(rival))


def test_a_win_is_right_though_the_puzzle_does_not_list_it(registry):
    attempt = cc.Attempt(puzzle("f8 g8 h8 i8 j5 m5", "a16", "j5-j8"), registry.variants)
    assert attempt.play(move("m5-j8")).text == "That is a good move too. It wins the game."
    assert attempt.solved


def test_an_author_s_words_stand(registry):
    exercise = puzzle(ROW, "a16", "h2-h8", praise="Mine.", mistakes={"g2-*": "Not {g}."})
    attempt = cc.Attempt(exercise, registry.variants)
    for opinion in None, Opinion(True, "Good."):
        assert attempt.play(move("g2-g8"), opinion) == cc.Verdict(False, "Not {g}.")
    assert attempt.play(move("g2-g3"), Opinion(False, "It costs.")).text.startswith("Not {g}. It c")
    assert attempt.explanation().reason == attempt.play(move("h2-h8")).text == "Mine."


def test_a_move_as_good_is_no_miss_where_the_reply_was_written_for_another(registry):
    first = puzzle(ROW, "a16", "h2-h8", reply="1 a16-a15")
    exercise = attrs.evolve(first, tasks=[*first.tasks, cc.Task(6, "Again.", ["g2-g8"])])
    attempt = cc.Attempt(exercise, registry.variants)
    verdict = attempt.play(move("g2-g8"), Opinion(True, "Good."))
    assert verdict.text == "Good. But this puzzle goes another way."
    assert (attempt.moves, attempt.slipped) == ([], False)


@pytest.mark.parametrize(
    ("solution", "tried", "is_as_good"),
    [
        (("good", 0, 0.6), ("good", 0.02, 0.58), True),
        (("good", 0, 0.6), ("good", 0, 0.5), False),
        (("mistake", 0.1, 0.5), ("mistake", 0.08, 0.52), True),
        (("good", 0, 0.99), ("mistake", 0, 0.99), False),
        (("mistake", 0, None), ("mistake", 0, None), False),
    ],
    ids=["close", "only the puzzle sees it", "a poor solution", "lopsided", "no figures"],
)
def test_a_move_is_measured_against_the_solution(solution, tried, is_as_good):
    turn = cc.PlayedTurn.play(cc.Variant(), position(ROW, "a16", LINE), 6, move("h2-h8"))
    turns = (cc.TurnReview(turn, grade, loss, chance=at) for grade, loss, at in (solution, tried))
    assert _compared(cc.Review(tuple(turns))).is_as_good == is_as_good


@pytest.mark.slow
def test_the_coach_says_what_a_wrong_move_costs(registry, runner):
    exercise = attrs.evolve(registry.exercises["puzzle-4fd549dd"], id="p")
    verdict, result = judged(registry, runner, exercise, "f12-f7")
    assert "It cut your chance of winning from 74% to 59%." in verdict.text
    assert verdict.correct is result is False


@pytest.mark.slow
def test_the_coach_accepts_a_move_as_good_as_a_third_party_s_solution(registry, runner):
    verdict, result = judged(registry, runner, puzzle(ROW, "a16 b16", "h2-h8"), "g2-g8")
    assert verdict.text.startswith("That is a good move too. It fills a square of your target.")
    assert verdict.correct is result is True


@pytest.mark.slow
@pytest.mark.parametrize("analyst", [None, "faulty"])
def test_with_no_analyst_or_one_that_fails_the_rules_answer(install_plugin, runner, analyst):
    if analyst:
        install_plugin("more", MORE_ANALYSTS)
    registry = cc.discover(disable=["ai_advanced"])
    verdict, result = judged(registry, runner, puzzle(ROW, "a16", "h2-h8"), "h2-h3", analyst)
    assert verdict.text == "Not that one. Another move leaves more of your target filled."
    assert result is False


@pytest.mark.parametrize(
    ("solution", "why"),
    [("c6-f9", "takes a square that Red needs."), ("c6-c7", "places your pawns better.")],
)
def test_figures_never_stand_without_a_reason(registry, solution, why):
    attempt = cc.Attempt(puzzle("c6 a1 f4 g4 h4 i4 j4", "a16", solution), registry.variants)
    verdict = attempt.play(move("a1-a2"), Opinion(False, "It costs."))
    assert verdict.text == f"Not that one. It costs. Another move {why}"
