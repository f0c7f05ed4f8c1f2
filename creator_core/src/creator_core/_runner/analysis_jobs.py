"""The jobs that ask an analyst something. They run in a worker."""

import functools
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, TypeVar

from creator_core._board.move import Move
from creator_core._board.team import BLUE, RED
from creator_core._errors import JobFailure
from creator_core._match.history import History
from creator_core._match.played_turn import PlayedTurn
from creator_core._message import as_sentence
from creator_core._runner.jobs import checked_move, restored
from creator_core._runner.worker import WorkerContext
from creator_core._table.agent import Turn
from creator_core._table.analysis import (
    Analysis,
    Analyst,
    Candidate,
    Chances,
    Hint,
    Question,
    Review,
    TurnReview,
)

T = TypeVar("T")


def hint(context: WorkerContext, analyst_id: str, fields: dict[str, Any]) -> Hint:
    """Ask for a legal move and its reason."""
    return _hint(_created(context, analyst_id), Turn(**restored(context, fields)))


def chances(context: WorkerContext, analyst_id: str, fields: dict[str, Any]) -> Chances:
    """Ask how a match stands."""
    question = Question(**restored(context, fields))
    return _chances(_created(context, analyst_id), question)


def analyse(
    context: WorkerContext, analyst_id: str, fields: dict[str, Any], include: Sequence[Move]
) -> Analysis:
    """Ask how a position stands, and what to play with its roll."""
    question = Question(**restored(context, fields))
    analyst = _created(context, analyst_id)
    standing = _chances(analyst, question)
    if question.roll is None or question.outcome:
        return Analysis(standing)
    # Seeded, so that a position always gets the same answer.
    turn = Turn(question.position, question.variant, question.roll, question.history, Random(0))
    if not turn.moves:
        return Analysis(standing)
    rank = getattr(analyst, "rank", functools.partial(_rank_by_hint, analyst))
    candidates = tuple(_checked(each, Candidate) for each in rank(turn, include))
    for each in candidates:
        _check_advice(each, turn)
    return Analysis(standing, candidates)


def review(
    context: WorkerContext, analyst_id: str, fields: dict[str, Any], timeout: float
) -> Review:
    """Ask about every turn, each under a deadline of its own."""
    question = Question(**restored(context, fields))
    variant, analyst = question.variant, _created(context, analyst_id)
    start = Question(variant.start(question.position.formation), variant)
    note = _checked(analyst.chances(start), Chances).sentence
    turns = []
    for number, turn in enumerate(question.history, 1):
        context.checkpoint(number, timeout)
        judged = _checked(analyst.review_turn(turn, variant), TurnReview)
        for advice in filter(None, (judged.better, judged.drawback)):
            _check_advice(advice, Turn(turn.before, variant, turn.roll))
        if judged.drawback and judged.drawback.move != turn.move:
            raise JobFailure(f"gave the drawback of {judged.drawback.move}, which was not played")
        turns.append(judged)
    return Review(tuple(turns), note)


def _created(context: WorkerContext, analyst_id: str) -> Analyst:
    with context.loading():
        return context.registry.analysts[analyst_id].create()


def _hint(analyst: Analyst, turn: Turn) -> Hint:
    answer = _checked(analyst.hint(turn), Hint)
    _check_advice(answer, turn)
    return answer


def _check_advice(advice: Hint | Candidate, turn: Turn) -> None:
    """The rival's move is a threat as things stand, or a reply to the advised move."""
    checked_move(advice.move, turn)
    if (rival := advice.rival) is None:
        return
    boards = turn.position, turn.variant.apply(turn.position, advice.move)
    is_theirs = any(each.team_at(rival.origin) is turn.team.opponent for each in boards)
    if not (is_theirs and rival.distance):
        raise JobFailure(f"gave {rival} as the rival's move, which moves no pawn of the rival's")


def _chances(analyst: Analyst, question: Question) -> Chances:
    """A finished game needs no opinion."""
    if (outcome := question.outcome) is None:
        return _checked(analyst.chances(question), Chances)
    if outcome.winner is None:
        return Chances(sentence=as_sentence(outcome))
    return Chances(outcome.winner is BLUE, outcome.winner is RED)


def _rank_by_hint(analyst: Analyst, turn: Turn, include: Sequence[Move]) -> Iterator[Candidate]:
    """For an analyst without `rank`: its hint, and the chances after each move."""
    best, variant = _hint(analyst, turn), turn.variant
    for move in dict.fromkeys([best.move, *include]):
        played = PlayedTurn.play(variant, turn.position, turn.roll, move)
        history = History(turn.history).extended(played)
        after = Question(played.after, variant, None, variant.outcome(played.after), history)
        told = best if move == best.move else Hint(move, "")
        chance = _chances(analyst, after).of(turn.team)
        yield Candidate(move, told.reason, chance, squares=told.squares, rival=told.rival)


def _checked(answer: object, kind: type[T]) -> T:
    if not isinstance(answer, kind):
        raise JobFailure(f"returned {answer!r:.60}, which is not a {kind.__name__}")
    return answer
