"""The journey, and how well a player plays."""

from collections.abc import Sequence
from http import HTTPStatus
from typing import TypedDict

from creator_core.frontend import JourneyStep, OpponentJson, opponent_json
from creator_frontend_web.matches.match_json import MatchReply, match_reply
from creator_frontend_web.play.opening import open_creator_match
from creator_frontend_web.serving.routes import Routes
from creator_frontend_web.serving.visit import Visit

routes = Routes()


class Chapter(TypedDict):
    """The ids of its `opponent`, of its `formations` in order, and of those that are `done`."""

    opponent: str
    formations: list[str]
    done: list[str]


class NextStep(TypedDict):
    """Ids, as in the catalogue. `match` is that of an unfinished match of it that counts."""

    formation: str
    opponent: str
    variant: str
    length: str
    match: str | None


class YourJourney(TypedDict):
    """`next` is null only if nothing that is installed makes a journey."""

    heading: str
    summary: str
    chapters: list[Chapter]
    next: NextStep | None


class Score(TypedDict):
    """Your matches that count against one computer, also as `text`."""

    opponent: OpponentJson
    won: int
    drawn: int
    lost: int
    text: str


class Mark(TypedDict):
    """A level's `name` and `rating`."""

    name: str
    rating: int


class Strength(TypedDict):
    """Your estimated `rating` on the computers' scale, which is null before a result.

    The `trend` is the rating after each of your latest results; the `scale`, the levels around it.
    """

    rating: int | None
    margin: int
    rough: bool
    trend: Sequence[int]
    scale: list[Mark]
    verdict: str
    basis: str
    scores: list[Score]


@routes.get("/journey")
def journey(visit: Visit) -> YourJourney:
    """The campaign's chapters, and your next step."""
    store = visit.player()
    found = store.journey()
    following: NextStep | None = None
    if step := found.next:
        following = {
            "formation": step.formation.id,
            "opponent": step.opponent.id,
            "variant": step.rules.variant.id,
            "length": step.rules.length,
            "match": store.step_under_way(step),
        }
    return {
        "heading": found.heading,
        "summary": found.summary,
        "chapters": list(map(_chapter, found.chapters)),
        "next": following,
    }


@routes.post("/journey/play", HTTPStatus.CREATED)
def play_step(visit: Visit) -> MatchReply:
    """Starts the match of your next step, or gives the one begun already."""
    visit.site.pace.require_time_for_a_match()
    store = visit.player(admit=True)
    return match_reply(store.play_step(auto=True), store.player)


@routes.post("/matches/{match_id}/climb", HTTPStatus.CREATED)
def climb(visit: Visit, match_id: str) -> MatchReply:
    """Starts the match that `finale.onward` names, or gives the one begun already."""
    visit.site.pace.require_time_for_a_match()
    store = visit.player()
    return match_reply(store.climb(open_creator_match(store.host, match_id)), store.player)


@routes.get("/strength")
def strength(visit: Visit) -> Strength:
    """Your estimated rating, and your results against each computer."""
    found = visit.player().strength()
    return {
        "rating": found.rating,
        "margin": found.margin,
        "rough": found.is_rough,
        "trend": found.trend,
        "scale": [{"name": name, "rating": rating} for name, rating in found.scale],
        "verdict": found.verdict,
        "basis": found.basis,
        "scores": [
            {
                "opponent": opponent_json(each.opponent),
                "won": each.won,
                "drawn": each.drawn,
                "lost": each.lost,
                "text": each.text,
            }
            for each in found.scores
        ],
    }


def _chapter(steps: Sequence[JourneyStep]) -> Chapter:
    return {
        "opponent": steps[0].opponent.id,
        "formations": [step.formation.id for step in steps],
        "done": [step.formation.id for step in steps if step.done],
    }
