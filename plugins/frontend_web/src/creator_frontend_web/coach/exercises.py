"""Lessons and puzzles."""

from typing import TypedDict

import creator_core as cc
from creator_core.frontend import BoardJson, MoveJson, board_json, move_json, square_names
from creator_frontend_web.serving.routes import Routes
from creator_frontend_web.serving.visit import Visit

routes = Routes()


class _After(TypedDict, total=False):
    after: str


class Try(TypedDict, total=False):
    """The `moves` that have solved some tasks; then a `move` to judge, or a wish to see it."""

    moves: list[str]
    move: str
    reveal: bool


class Verdict(TypedDict):
    """With the `frames` to show: the move, then the reply."""

    correct: bool
    text: str
    frames: list[BoardJson]


class Attempt(TypedDict):
    """A lesson has its solution in `hint`; a puzzle, and its `theme`, only once revealed."""

    id: str
    name: str
    team: cc.Team
    both_targets: bool
    difficulty: int
    theme: str
    tasks: int
    moves: list[str]
    solved: bool
    text: str
    ringed: list[str]
    hint: MoveJson | None
    board: BoardJson
    verdict: Verdict | None


class Daily(TypedDict):
    """The `result` is whether your first try was right."""

    id: str
    result: bool | None


class Puzzles(TypedDict):
    """The id of the `next` in your stream, and your `standing` in words."""

    daily: Daily
    next: str
    standing: str


@routes.post("/exercises/{exercise_id:path}")
def attempt(visit: Visit, exercise_id: str, body: Try) -> Attempt:
    """Shows a lesson or a puzzle, and judges a move in it."""
    registry, earlier = visit.site.registry, map(cc.Move.parse, body.get("moves", ()))
    attempt = cc.Attempt(registry.exercises[exercise_id], registry.variants, earlier)
    verdict = shown = None
    if body.get("reveal"):
        shown = visit.player(admit=True).reveal(attempt)
    elif "move" in body:
        verdict = visit.player(admit=True).try_move(attempt, cc.Move.parse(body["move"]))
    return attempt_json(attempt, verdict, shown)


@routes.get("/puzzles")
def puzzles(visit: Visit, query: _After) -> Puzzles:
    """The puzzle of the day, and your next, which is not `after`."""
    own = visit.player().puzzles
    daily, following = own.of_the_day(), own.next(query.get("after", ""))
    today: Daily = {"id": daily.id, "result": own.result(daily)}
    return {"daily": today, "next": following.id, "standing": own.standing()}


def attempt_json(
    attempt: cc.Attempt, verdict: cc.Verdict | None = None, shown: cc.Move | None = None
) -> Attempt:
    """Describe an attempt."""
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
        "ringed": square_names(attempt.ringed),
        "hint": move_json(shown) if shown else None,
        "board": board_json(attempt.view),
        "verdict": _verdict(verdict) if verdict else None,
    }


def _verdict(verdict: cc.Verdict) -> Verdict:
    frames = list(map(board_json, verdict.frames))
    return {"correct": verdict.correct, "text": verdict.text, "frames": frames}
