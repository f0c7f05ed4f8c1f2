"""The page's API: what an analyst says of a match, and the quick finish."""

import functools
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack
from typing import Annotated, TypedDict, TypeVar

import msgspec
from flask import Blueprint

import creator_core as cc
from creator_frontend_web.answers import Answer
from creator_frontend_web.api import advice_json
from creator_frontend_web.api.acting import REFUSALS, ActionReply
from creator_frontend_web.api.attempts import Try, attempt_json
from creator_frontend_web.api.match_json import AnyMatch, open_creator_match
from creator_frontend_web.api.values import Json
from creator_frontend_web.bodies import Count, Revision, arguments, fields
from creator_frontend_web.later import Later
from creator_frontend_web.site import Site
from creator_store.errors import RefusedError

T = TypeVar("T")

_MOST_TURNS_REVIEWED = 1000


class _StudyQuery(TypedDict, total=False):
    at: Count
    line: str
    roll: Annotated[int, msgspec.Meta(ge=1, le=6)]


_ReviewQuery = TypedDict("_ReviewQuery", {"from": Count}, total=False)


def advice_routes(site: Site) -> Blueprint:
    """Return the routes, bound to this site."""
    routes = Blueprint("advice", __name__)

    def advised(match_id: str) -> tuple[AnyMatch, cc.Adviser]:
        match = open_creator_match(site.host, match_id)
        return match, cc.Adviser(site.host, match, site.client().player)

    def later(ask: Callable[[], Future[T]], reply: Callable[[Future[T]], Answer]) -> Later:
        with ExitStack() as held:
            held.callback(site.questions.take(site.client()))
            held.callback((job := ask()).cancel)
            return Later(job, lambda: reply(job), held.pop_all())

    def told(ask: Callable[[], Future[T]], describe: Callable[[T], Json]) -> Later:
        return later(ask, lambda job: Answer.json(describe(job.result())))

    @routes.get("/hint")
    def hint(match_id: str) -> Later:
        match, adviser = advised(match_id)
        return told(
            adviser.hint, lambda hint: {"revision": match.revision, **advice_json.hint(hint)}
        )

    @routes.get("/chances")
    def chances(match_id: str) -> Later:
        return told(advised(match_id)[1].chances, advice_json.chances)

    @routes.get("/study")
    def study(match_id: str) -> Answer:
        return Answer.json(advice_json.study(_study(advised(match_id)[0])))

    @routes.get("/analysis")
    def analysis(match_id: str) -> Later:
        match, adviser = advised(match_id)
        study = _study(match)
        return told(lambda: adviser.analyse(study), functools.partial(advice_json.analysis, study))

    @routes.get("/review")
    def review(match_id: str) -> Answer | Later:
        (match, adviser), first = advised(match_id), arguments(_ReviewQuery).get("from", 0)
        if len(match.state.history) > _MOST_TURNS_REVIEWED:
            raise RefusedError(
                f"This match has over {_MOST_TURNS_REVIEWED:,} turns. "
                "Download it for `creator review`."
            )
        if (kept := adviser.kept_report()).judged(first + 1):
            return Answer.json(advice_json.report(kept, first))
        return told(adviser.review, lambda report: advice_json.report(report, first))

    @routes.post("/retry/<int(max=999999):number>")
    def retry(match_id: str, number: int) -> Answer | Later:
        asked, adviser = fields(site.body(), Try), advised(match_id)[1]
        if "move" in asked:
            move = cc.Move.parse(asked["move"])
            return told(lambda: adviser.try_again(number, move), lambda end: attempt_json(*end))
        attempt = adviser.retry(number)
        shown = attempt.solutions()[0] if asked.get("reveal") else None
        return Answer.json(attempt_json(attempt, shown=shown))

    @routes.get("/decided")
    def decided(match_id: str) -> Later:
        return told(advised(match_id)[1].finisher.offer, advice_json.decided)

    @routes.post("/finish")
    def finish(match_id: str) -> Answer | Later:
        body, (match, adviser) = site.body(), advised(match_id)
        reply = ActionReply(site, site.client(), match_id)
        try:
            if fields(body, Revision)["revision"] != match.revision:
                raise cc.StaleError
            return later(adviser.finisher.step, reply.after)
        except REFUSALS as error:
            return reply.refused(error)

    return routes


def _study(match: AnyMatch) -> cc.Study:
    query, table = arguments(_StudyQuery), match.state
    line = query["line"].split(",") if query.get("line") else ()
    return cc.Study(table, query.get("at", len(table.history)), line, query.get("roll"))
