"""Lessons and puzzles."""

import datetime
from typing import TypedDict

import creator_core as cc
from creator_core import tr
from creator_core.frontend import BoardJson, MoveJson, board_json, move_json, square_names
from creator_frontend_web.coach import replies
from creator_frontend_web.serving.routes import Routes
from creator_frontend_web.serving.visit import Visit

# How far from UTC a clock on Earth can be.
_ZONES = datetime.timedelta(hours=-12), datetime.timedelta(hours=14)

routes = Routes()


class _Today(TypedDict, total=False):
    today: datetime.date


class _After(_Today, total=False):
    after: str


class Try(_Today, total=False):
    """The `moves` that have solved some tasks; then a `move` to judge, or a wish to see it.

    Send back the last reply's `slipped`, and your own date as `today`.
    """

    moves: list[str]
    move: str
    reveal: bool
    slipped: bool


class Verdict(TypedDict):
    """With the `frames` to show: the move, then the reply. The rest is to draw with the `text`."""

    correct: bool
    text: str
    frames: list[BoardJson]
    squares: list[str]
    rival: MoveJson | None
    tried: MoveJson | None


class Attempt(TypedDict):
    """A lesson has its solution in `hint`; a puzzle only once revealed, with its `explanation`.

    It has `slipped` after a wrong move, or a look at the solution.
    """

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
    explanation: replies.Advice | None
    slipped: bool
    board: BoardJson
    verdict: Verdict | None


class Daily(TypedDict):
    """The `result` is whether your first try was right; `solved`, whether you found it today."""

    id: str
    solved: bool
    result: bool | None


class Puzzles(TypedDict):
    """The ids of the puzzle to open `first`, the `next` in your stream, and those `missed`.

    `next_missed` is the one that follows `after`. Your `standing` is in words.
    """

    daily: Daily
    first: str
    next: str
    missed: list[str]
    next_missed: str | None
    streak: int
    standing: str


@routes.post("/exercises/{exercise_id:path}")
async def attempt(visit: Visit, exercise_id: str, body: Try) -> Attempt:
    """Shows a lesson or a puzzle, and judges a move in it. Your analyst rates a puzzle's."""
    attempt = await visit.run(_resumed, visit.site.registry, exercise_id, body)
    if not (body.get("reveal") or "move" in body):
        return await visit.run(attempt_json, attempt)
    player = await visit.run(lambda: visit.player(admit=True))
    today = _today(body)
    if body.get("reveal"):
        return await visit.run(lambda: attempt_json(attempt, shown=player.reveal(attempt, today)))
    move = cc.Move.parse(body["move"])
    if not await visit.run(attempt.needs_analyst, move):
        return await visit.run(lambda: attempt_json(attempt, player.try_move(attempt, move, today)))
    with visit.holding(visit.site.questions):
        judged = await visit.result(await visit.run(player.judge, attempt, move, today))
    return await visit.run(attempt_json, *judged)


@routes.get("/puzzles")
def puzzles(visit: Visit, query: _After) -> Puzzles:
    """The puzzle of `today`, which is your own date, and your next, which is not `after`."""
    own, today, after = visit.player().puzzles, _today(query), query.get("after", "")
    daily, exercises = own.of_the_day(today), visit.site.registry.exercises
    missed = own.next_missed(exercises[after]) if after in exercises else None
    return {
        "daily": {"id": daily.id, "solved": own.is_day_solved(today), "result": own.result(daily)},
        "first": own.first(today).id,
        "next": own.next(after).id,
        "missed": [each.id for each in own.missed()],
        "next_missed": missed.id if missed else None,
        "streak": own.streak(today),
        "standing": own.standing(today),
    }


def _today(asked: _Today) -> datetime.date:
    """The nearest to the asker's date that it is somewhere now; without one, that in UTC."""
    now = datetime.datetime.now(datetime.UTC)
    earliest, latest = ((now + zone).date() for zone in _ZONES)
    return min(max(asked.get("today", now.date()), earliest), latest)


def _resumed(registry: cc.Registry, exercise_id: str, body: Try) -> cc.Attempt:
    if exercise_id not in registry.exercises:
        raise cc.CreatorError(tr("There is no such lesson or puzzle."))
    earlier = map(cc.Move.parse, body.get("moves", ()))
    attempt = cc.Attempt(registry.exercises[exercise_id], registry.variants, earlier)
    attempt.slipped = body.get("slipped", False)
    return attempt


def attempt_json(
    attempt: cc.Attempt, verdict: cc.Verdict | None = None, shown: cc.Move | None = None
) -> Attempt:
    """Describe an attempt."""
    exercise, task = attempt.exercise, attempt.task
    is_explained = bool(shown)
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
        "explanation": replies.advice(attempt.explanation()) if is_explained else None,
        "slipped": attempt.slipped,
        "board": _board(attempt, attempt.view),
        "verdict": _verdict(attempt, verdict) if verdict else None,
    }


def _board(attempt: cc.Attempt, view: cc.View) -> BoardJson:
    board = board_json(view)
    if last := board["last"]:
        last["description"] = attempt.names.retold(last["description"])
    return board


def _verdict(attempt: cc.Attempt, verdict: cc.Verdict) -> Verdict:
    return {
        "correct": verdict.correct,
        "text": verdict.text,
        "frames": [_board(attempt, frame) for frame in verdict.frames],
        "squares": square_names(verdict.squares),
        "rival": move_json(verdict.rival) if verdict.rival else None,
        "tried": move_json(verdict.tried) if verdict.tried else None,
    }
