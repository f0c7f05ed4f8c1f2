"""Hints, winning chances and reviews, from the first installed analyst."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack
from typing import Any

import creator_core as cc
from creator_frontend_web.answers import Answer
from creator_frontend_web.api.match_json import Match, may_be_advised
from creator_frontend_web.api.values import Json, move_json
from creator_frontend_web.errors import ForbiddenError, RefusedError
from creator_frontend_web.later import Later
from creator_frontend_web.site import Site

Asked = tuple[Future[Any], Callable[[Any], Json]]
"""A job, and what describes its result."""

_MOST_TURNS_REVIEWED = 1000


def advise(site: Site, match: Match, question: str) -> Answer | Later:
    """Answer one of `QUESTIONS`, unless that would be unfair, or nobody can."""
    client = site.client()
    if not match.seats_of(client.player):
        raise ForbiddenError("You have no seat in this match.")
    if not may_be_advised(match):
        raise ForbiddenError("There is no advice during a match between people.")
    if not site.registry.analysts:
        raise RefusedError("No analyst is installed.")
    runner, is_long = site.runner_for(client), question == "review"

    def answer() -> Answer:
        try:
            return Answer.json(describe(job.result()))
        except cc.AgentError as error:
            raise cc.AgentError(f"The analyst could not answer: {error}") from error

    with ExitStack() as held:
        held.callback((site.reviews if is_long else site.questions).take(client))
        job, describe = QUESTIONS[question](runner, next(iter(site.registry.analysts)), match)
        # Stopping a job that runs costs a new worker, which only a review is worth.
        held.callback(runner.abandon if is_long else Future.cancel, job)
        site.host.progress.helped(match)
        return Later(job, answer, held.pop_all())


def _hint(runner: cc.AgentRunner, analyst: str, match: Match) -> Asked:
    table: cc.Table = match.state
    if table.pending_roll is None or table.agent_to_move:
        raise RefusedError("A hint needs a roll of yours to play.")
    job = runner.hint(analyst, table.turn())
    return job, lambda hint: {"revision": match.revision, **_hint_json(hint)}


def _chances(runner: cc.AgentRunner, analyst: str, match: Match) -> Asked:
    job = runner.chances(analyst, match.state.question())
    return job, lambda chances: {"blue": chances.blue, "red": chances.red, "text": str(chances)}


def _review(runner: cc.AgentRunner, analyst: str, match: Match) -> Asked:
    if len(match.state.history) > _MOST_TURNS_REVIEWED:
        raise RefusedError(
            f"This match has over {_MOST_TURNS_REVIEWED:,} turns. Download it for `creator review`."
        )
    return runner.review(analyst, match.state.question()), _review_json


def _review_json(review: cc.Review) -> Json:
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


QUESTIONS: dict[str, Callable[[cc.AgentRunner, str, Match], Asked]] = {
    "hint": _hint,
    "chances": _chances,
    "review": _review,
}
