import pytest

import creator_core as cc
from creator_core._exercises.exercise import fits
from creator_exercises_builtin import creator_exercises

LESSONS = {lesson.id: lesson for lesson in creator_exercises() if lesson.kind == "lesson"}
every_lesson = pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)


def every_attempt(lesson, variants, moves=()):
    """Each point that a learner can reach, by any of the accepted moves."""
    attempt = cc.Attempt(lesson, variants, moves)
    yield attempt
    for move in attempt.solutions():
        yield from every_attempt(lesson, variants, [*moves, move])


def solved(registry, lesson_id):
    attempts = every_attempt(LESSONS[lesson_id], registry.variants)
    return [attempt.view for attempt in attempts if attempt.solved]


def answer(registry, lesson_id, move):
    return cc.Attempt(LESSONS[lesson_id], registry.variants).play(cc.Move.parse(move))


@every_lesson
def test_every_accepted_move_leads_on_through_the_rules_to_the_end(registry, lesson):
    attempts = list(every_attempt(lesson, registry.variants))
    assert all(attempt.solved or attempt.solutions() for attempt in attempts)
    assert any(attempt.solved for attempt in attempts)


@every_lesson
def test_every_wrong_move_is_explained_in_the_lesson_s_words_and_changes_nothing(registry, lesson):
    for attempt in every_attempt(lesson, registry.variants):
        before, solutions = attempt.view, attempt.solutions()
        for move in (move for move in list(before.moves)[::7] if move not in solutions):
            verdict = attempt.play(move)
            assert not verdict.correct
            assert verdict.text in attempt.task.mistakes.values()
        assert attempt.view.position == before.position


@every_lesson
def test_every_listed_solution_can_be_played(registry, lesson):
    attempts = list(every_attempt(lesson, registry.variants))
    for task in lesson.tasks:
        moves = [move for each in attempts if each.task is task for move in each.solutions()]
        assert [p for p in task.solutions if not any(fits(move, p) for move in moves)] == []


@every_lesson
def test_a_lesson_is_on_a_formation_of_the_gallery(registry, lesson):
    assert registry.formations[lesson.start.formation.id] == lesson.start.formation


def test_what_the_lessons_say_of_the_board_is_so(registry):
    def scores(view):
        return [side.score for side in view.sides.values()]

    assert [scores(view)[0] for view in solved(registry, "move")] == [1] * 3
    assert {view.sides["BLUE"].captures_suffered for view in solved(registry, "capture")} == {1}
    assert {tuple(scores(view)) for view in solved(registry, "mirror")} == {(3, 9)}
    assert [scores(view) for view in solved(registry, "shared")] == [[3, 2]]
    assert {tuple(scores(view)) for view in solved(registry, "shield")} == {(3, 2)}
    assert {view.outcome for view in solved(registry, "win")} == {
        cc.Outcome(cc.Team.BLUE, "formation")
    }


def test_the_mirror_lesson_accepts_every_capture_that_costs_blue_nothing(registry):
    attempt = cc.Attempt(LESSONS["mirror"], registry.variants)
    position = attempt.view.position
    assert set(attempt.solutions()) == {
        move
        for move in attempt.view.moves
        if move.destination.mask & position.held_mask(cc.Team.RED)
        and not move.origin.mask & position.held_mask(cc.Team.BLUE)
    }


def test_an_illegal_move_gets_the_rules_reason(registry):
    assert (
        answer(registry, "move", "h2-h7").text == "Not allowed: h2-h7 is 5 squares; you rolled 4."
    )
    assert answer(registry, "mirror", "a1-g6").text.endswith("a column or a diagonal.")
    assert answer(registry, "shield", "g8-h8").text == (
        "Not allowed: shielded: you need a 3. Move to an empty ring."
    )


def test_a_lesson_is_left_out_without_its_variant():
    assert "shield" not in [
        lesson.id for lesson in cc.discover(disable=["variants_builtin"]).lessons()
    ]
