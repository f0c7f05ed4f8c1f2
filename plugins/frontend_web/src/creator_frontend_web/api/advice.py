"""Hints, winning chances and reviews, from the first installed analyst."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

import creator_core as cc
from creator_frontend_web.api import seats
from creator_frontend_web.api.values import Json, move_json
from creator_frontend_web.errors import AgentFailedError, ForbiddenError, RefusedError
from creator_frontend_web.matches import Matches, OpenMatch

T = TypeVar("T")

# A review holds a worker for as long as the match is long.
_MOST_REVIEWS_WAITING = 4
_MOST_TURNS_REVIEWED = 1000


def require_advice(matches: Matches, match: OpenMatch, visitor: str | None) -> None:
    """Refuse to advise where that would be unfair, or nobody can."""
    if not seats.own_teams(match, visitor):
        raise ForbiddenError("You have no seat in this match.")
    if not seats.may_be_advised(match):
        raise ForbiddenError("There is no advice during a match between people.")
    if not matches.registry.analysts:
        raise RefusedError("No analyst is installed.")


def _hint(matches: Matches, match: OpenMatch) -> Json:
    table = match.table
    if table.pending_roll is None or table.agent_to_move:
        raise RefusedError("A hint needs a roll of yours to play.")
    hint = _ask(matches, lambda analyst: matches.runner.hint(analyst, table.turn()))
    return {"revision": match.revision, **_hint_json(hint)}


def _chances(matches: Matches, match: OpenMatch) -> Json:
    chances = _ask(matches, lambda analyst: matches.runner.chances(analyst, match.table.question()))
    return {"blue": chances.blue, "red": chances.red, "text": str(chances)}


def _review(matches: Matches, match: OpenMatch) -> Json:
    if len(match.table.history) > _MOST_TURNS_REVIEWED:
        raise RefusedError(
            f"This match has over {_MOST_TURNS_REVIEWED:,} turns. Download it for `creator review`."
        )
    question = match.table.question()
    review = _ask(matches, lambda analyst: matches.runner.review(analyst, question), reviewing=True)
    sides = {team: review.side(team) for team in cc.Team}
    return {
        "note": review.note,
        "sides": {
            team: {"grades": dict(side.grades), "loss": side.loss, "luck": side.luck}
            for team, side in sides.items()
        },
        "turns": [
            {
                "grade": turn.grade,
                "loss": turn.loss,
                "luck": turn.luck,
                "chance": turn.chance,
                "better": turn.better and _hint_json(turn.better),
            }
            for turn in review.turns
        ],
    }


def _hint_json(hint: cc.Hint) -> Json:
    return {"move": move_json(hint.move), "reason": hint.reason}


def _ask(matches: Matches, submit: Callable[[str], Future[T]], *, reviewing: bool = False) -> T:
    analyst = next(iter(matches.registry.analysts))
    try:
        if reviewing:
            return matches.queue.ask("a review", lambda: submit(analyst), _MOST_REVIEWS_WAITING)
        return matches.queue.ask(analyst, lambda: submit(analyst))
    except cc.AgentError as error:
        raise AgentFailedError(f"The analyst could not answer: {error}") from error


QUESTIONS: dict[str, Callable[[Matches, OpenMatch], Json]] = {
    "hint": _hint,
    "chances": _chances,
    "review": _review,
}
