"""The jobs that ask an analyst something. They run in a worker."""

from typing import Any, TypeVar

from creator_core._board.team import BLUE, RED
from creator_core._runner.jobs import checked_move, restored
from creator_core._runner.worker import JobFailure, WorkerContext
from creator_core._table.agent import Turn
from creator_core._table.analysis import Chances, Hint, Question, Review, TurnReview

T = TypeVar("T")


def hint(context: WorkerContext, analyst_id: str, fields: dict[str, Any]) -> Hint:
    """Ask for a legal move and its reason."""
    turn = Turn(**restored(context, fields))
    answer = _checked(context.registry.analysts[analyst_id].create().hint(turn), Hint)
    checked_move(answer.move, turn)
    return answer


def chances(context: WorkerContext, analyst_id: str, fields: dict[str, Any]) -> Chances:
    """Ask how a match stands. A finished one needs no opinion."""
    question = Question(**restored(context, fields))
    spec = context.registry.analysts[analyst_id]
    if (outcome := question.outcome) is None:
        return _checked(spec.create().chances(question), Chances)
    if outcome.winner is None:
        return Chances(sentence=f"{outcome}.")
    return Chances(outcome.winner is BLUE, outcome.winner is RED)


def review(
    context: WorkerContext, analyst_id: str, fields: dict[str, Any], timeout: float
) -> Review:
    """Ask about every turn, each under a deadline of its own."""
    question = Question(**restored(context, fields))
    variant, analyst = question.variant, context.registry.analysts[analyst_id].create()
    start = Question(variant.start(question.position.formation), variant)
    note = _checked(analyst.chances(start), Chances).sentence
    turns = []
    for number, turn in enumerate(question.history, 1):
        context.checkpoint(number, timeout)
        judged = _checked(analyst.review_turn(turn, variant), TurnReview)
        if judged.better:
            checked_move(judged.better.move, Turn(turn.before, variant, turn.roll))
        turns.append(judged)
    return Review(tuple(turns), note)


def _checked(answer: object, kind: type[T]) -> T:
    if not isinstance(answer, kind):
        raise JobFailure(f"returned {answer!r:.60}, which is not a {kind.__name__}")
    return answer
