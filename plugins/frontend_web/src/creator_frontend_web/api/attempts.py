"""A try at an exercise: what is asked of the server, and its reply."""

from typing import TypedDict

import creator_core as cc
from creator_frontend_web.api.values import Json, frame_json, move_json, names


class Try(TypedDict, total=False):
    """The `moves` that have solved some tasks; then a `move` to judge, or a wish to see it."""

    moves: list[str]
    move: str
    reveal: bool


def attempt_json(
    attempt: cc.Attempt, verdict: cc.Verdict | None = None, shown: cc.Move | None = None
) -> Json:
    """Only a lesson gives its solution unasked."""
    exercise, task = attempt.exercise, attempt.task
    if task and exercise.kind == "lesson":
        shown = attempt.solutions()[0]
    return {
        "id": exercise.id,
        "name": exercise.name,
        "team": attempt.team,
        "both_targets": exercise.both_targets,
        "difficulty": exercise.difficulty,
        "theme": exercise.theme if shown or attempt.solved else "",
        "tasks": len(exercise.tasks),
        "moves": list(map(str, attempt.moves)),
        "solved": attempt.solved,
        "text": task.text if task else "",
        "ringed": names(attempt.ringed),
        "hint": shown and move_json(shown),
        "board": frame_json(attempt.view),
        "verdict": verdict
        and {
            "correct": verdict.correct,
            "text": verdict.text,
            "frames": list(map(frame_json, verdict.frames)),
        },
    }
