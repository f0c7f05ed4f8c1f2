"""What an analyst says of a match, and the quick finish.

Each needs a seat, and a match that is over or against the computer. A finished match is
also open to the server's owner and, if it is public, to anyone. Your own analyst answers,
unless a route takes the id of another as `analyst`.
"""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Annotated, TypedDict, TypeVar

import msgspec

import creator_core as cc
from creator_core import trn
from creator_frontend_web.coach import replies
from creator_frontend_web.coach.exercises import Attempt, Try, attempt_json
from creator_frontend_web.matches.acting import Acting
from creator_frontend_web.matches.match_json import AnyMatch, MatchReply
from creator_frontend_web.play.opening import open_creator_match
from creator_frontend_web.serving.bodies import Count, From, Revision
from creator_frontend_web.serving.routes import Routes
from creator_frontend_web.serving.visit import Visit
from creator_store.errors import RefusedError

T = TypeVar("T")

_MOST_TURNS_REVIEWED = 1000

routes = Routes()


class _Whose(TypedDict, total=False):
    analyst: str


class _Line(TypedDict, total=False):
    at: Count
    line: str
    roll: Annotated[int, msgspec.Meta(ge=1, le=6)]


class _WhoseLine(_Line, _Whose):
    pass


class _WhoseFrom(From, _Whose):
    pass


@routes.get("/matches/{match_id}/hint")
async def hint(visit: Visit, match_id: str) -> replies.Hint:
    """A move for your roll. Like all advice during a match, it stops a win from counting."""
    match, adviser = await visit.run(_advised, visit, match_id)
    found = await _ask(visit, adviser.hint)
    return {"revision": match.revision, "text": found.describe(), **replies.advice(found)}


@routes.get("/matches/{match_id}/chances")
async def chances(visit: Visit, match_id: str) -> replies.Chances:
    """Each side's chance of winning."""
    _, adviser = await visit.run(_advised, visit, match_id)
    found = await _ask(visit, adviser.chances)
    return replies.chances(found, await visit.run(lambda: adviser.names.standing(found)))


@routes.get("/matches/{match_id}/study")
def study(visit: Visit, match_id: str, query: _Line) -> replies.Study:
    """The board after `at` turns and a `line` of up to 200 more, as `4 e2-e6,3 pass`."""
    return replies.study(_study(*_advised(visit, match_id), query))


@routes.get("/matches/{match_id}/analysis")
async def analysis(visit: Visit, match_id: str, query: _WhoseLine) -> replies.Analysis:
    """The chances and the best moves on a study's board."""
    match, adviser = await visit.run(_advised, visit, match_id, query.get("analyst"))
    study = await visit.run(_study, match, adviser, query)
    found = await _ask(visit, lambda: adviser.analyse(study))
    return await visit.run(replies.analysis, study, found)


@routes.get("/matches/{match_id}/review")
async def review(visit: Visit, match_id: str, query: _WhoseFrom) -> replies.Review:
    """The review after its first `from` turns. It grows by a few: ask until you have `total`."""
    match, adviser = await visit.run(_advised, visit, match_id, query.get("analyst"))
    first = query.get("from", 0)
    if len(match.state.history) > _MOST_TURNS_REVIEWED:
        raise RefusedError(
            trn(
                "This match has over {count:,} turn. Download it for `creator review`.",
                "This match has over {count:,} turns. Download it for `creator review`.",
                _MOST_TURNS_REVIEWED,
            )
        )
    report = await visit.run(adviser.kept_report)
    if not report.judged(first + 1):
        report = await _ask(visit, adviser.review)
    return await visit.run(replies.review, report, adviser, first)


@routes.post("/matches/{match_id}/retry/{number}")
async def retry(visit: Visit, match_id: str, number: Count, body: Try, query: _Whose) -> Attempt:
    """Your reviewed mistake on a turn, as a puzzle."""
    _, adviser = await visit.run(_advised, visit, match_id, query.get("analyst"))
    if "move" in body:
        move = cc.Move.parse(body["move"])
        return attempt_json(*await _ask(visit, lambda: adviser.try_again(number, move)))
    attempt = await visit.run(adviser.retry, number)
    return attempt_json(attempt, shown=attempt.solutions()[0] if body.get("reveal") else None)


@routes.get("/matches/{match_id}/decided")
async def decided(visit: Visit, match_id: str) -> replies.Decided:
    """Whether a quick finish is on offer. It is worth asking when the match `may_be_decided`."""
    _, adviser = await visit.run(_advised, visit, match_id)
    finisher = await visit.run(lambda: adviser.finisher)
    offer = await _ask(visit, finisher.offer)
    return {"leader": offer.leader if offer else None, "text": offer.text if offer else ""}


@routes.post("/matches/{match_id}/finish")
async def finish(visit: Visit, match_id: str, body: Revision) -> MatchReply:
    """Begins a quick finish that is on offer, or plays one turn of it. Any action ends it."""

    def begin() -> Future[AnyMatch]:
        match, adviser = _advised(visit, match_id)
        if body["revision"] != match.revision:
            raise cc.StaleError
        return adviser.finisher.step()

    return await Acting(visit, match_id).step(begin)


def _advised(
    visit: Visit, match_id: str, analyst: str | None = None
) -> tuple[AnyMatch, cc.Adviser]:
    match = open_creator_match(visit.site.host, match_id)
    player = visit.client().player
    is_owner = not match.seats_of(player) and player == visit.site.store.owner()
    return match, cc.Adviser(visit.site.host, match, player, is_owner=is_owner, analyst=analyst)


async def _ask(visit: Visit, question: Callable[[], Future[T]]) -> T:
    with visit.holding(visit.site.questions):
        return await visit.result(await visit.run(question))


def _study(match: AnyMatch, adviser: cc.Adviser, query: _Line) -> cc.Study:
    line = query["line"].split(",") if query.get("line") else ()
    return adviser.study(query.get("at", len(match.state.history)), line, query.get("roll"))
