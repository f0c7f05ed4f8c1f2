"""An analyst's answers as JSON. Chances, losses and luck are shares of a win, from 0 to 1."""

from collections.abc import Mapping, Sequence
from typing import TypedDict

import creator_core as cc
from creator_core.frontend import (
    BoardJson,
    MoveJson,
    TurnJson,
    board_json,
    move_json,
    turn_json,
)


class Advice(TypedDict):
    """A move and its reason, with the `squares` and the `rival`'s move that it speaks of."""

    move: MoveJson
    reason: str
    squares: list[str]
    rival: MoveJson | None


class Hint(Advice):
    """With the `revision` that it is for, and the whole as `text`."""

    revision: int
    text: str


class Candidate(Advice):
    """`rank` is null for the move that was played, if it comes last."""

    chance: float | None
    rank: int | None


class Chances(TypedDict):
    """Each side's; null where the analyst gives none."""

    blue: float | None
    red: float | None
    text: str
    caption: str


class Study(TypedDict):
    """A board to try moves on, with `at` and `line` as they were understood."""

    at: int
    line: list[str]
    board: BoardJson
    status: str
    must_pass: bool
    played: TurnJson | None


class Analysis(TypedDict):
    """The best `candidates` first."""

    chances: Chances
    candidates: list[Candidate]


class Decided(TypedDict):
    """The `leader`, if a quick finish is on offer; and a `text` on the first turn that it is."""

    leader: cc.Team | None
    text: str


class SideReview(TypedDict):
    """One side's totals."""

    grades: Mapping[str, int]
    loss: float
    luck: float


class Comment(TypedDict):
    """A remark in parts: the move's grade, what was wrong with it, and what was better."""

    grading: str
    fault: str
    better: str


class TurnReview(TypedDict):
    """One turn, judged for the side that played it. The `remark` speaks of what is `explained`."""

    turn: TurnJson
    grade: str | None
    loss: float
    wasted: float
    luck: float
    chance: float | None
    better: Advice | None
    explained: Advice | None
    label: str
    remark: str
    comment: Comment
    may_retry: bool


class Steps(TypedDict):
    """The turns of the previous mistake and of the next. Yours come before the other side's."""

    earlier: int | None
    later: int | None


class Review(TypedDict):
    """The `curve` is BLUE's chances. `errors`, your `retries` and the `retried` are turns' numbers.

    `steps` lead on from each turn and from the end; those in `tour`, from where a step has led.
    `ending` tells of one that no turn shows, such as a resignation.
    Pass its `analyst` when you ask for more of it, since the player may choose another meanwhile.
    """

    analyst: str
    note: str
    total: int
    summary: str
    ending: str
    marks: Mapping[str, str]
    grade_names: Mapping[str, str]
    curve: list[float | None]
    errors: Sequence[int]
    retries: Sequence[int]
    retried: Sequence[int]
    steps: list[Steps]
    tour: dict[str, Steps]
    sides: dict[cc.Team, SideReview]
    turns: list[TurnReview]


def advice(hint: cc.Hint | cc.Candidate) -> Advice:
    """Describe a move that is advised."""
    return {
        "move": move_json(hint.move),
        "reason": hint.reason,
        "squares": list(map(str, hint.squares)),
        "rival": move_json(hint.rival) if hint.rival else None,
    }


def chances(chances: cc.Chances, caption: str) -> Chances:
    """Describe how a match stands."""
    return {"blue": chances.blue, "red": chances.red, "text": str(chances), "caption": caption}


def study(study: cc.Study) -> Study:
    """Describe a study."""
    return {
        "at": study.at,
        "line": list(map(str, study.line)),
        "board": board_json(study.view),
        "status": study.view.status,
        "must_pass": study.must_pass,
        "played": turn_json(study.played) if study.played else None,
    }


def analysis(study: cc.Study, analysis: cc.Analysis) -> Analysis:
    """Describe a position's chances and best moves."""
    return {
        "chances": chances(analysis.chances, study.names.standing(analysis.chances)),
        "candidates": [
            {**advice(each), "chance": each.chance, "rank": rank}
            for rank, each in study.ranked(analysis)
        ],
    }


def review(report: cc.Report, adviser: cc.Adviser, first: int) -> Review:
    """Describe a review so far, without its `first` turns."""
    review = report.review
    sides = {team: review.side(team) for team in cc.Team}

    def told(hint: cc.Hint | None) -> Advice | None:
        return advice(report.names.advised(hint)) if hint else None

    return {
        "analyst": adviser.analyst.id,
        "note": report.names.retold(review.note),
        "total": report.total,
        "summary": report.summary,
        "ending": report.ending,
        "marks": report.MARKS,
        "grade_names": report.GRADE_NAMES,
        "curve": [chance and round(chance, 3) for chance in report.curve],
        "errors": report.errors,
        "retries": report.retries,
        "retried": adviser.retried(),
        "steps": [_steps(*report.steps(number)) for number in range(1, report.total + 2)],
        "tour": {str(each): _steps(*report.steps(each, touring=True)) for each in report.tour},
        "sides": {
            team: {"grades": dict(side.grades), "loss": side.loss, "luck": side.luck}
            for team, side in sides.items()
        },
        "turns": [
            {
                "turn": {
                    **turn_json(each.turn),
                    "description": report.names.retold(each.turn.describe()),
                },
                "grade": each.grade,
                "loss": each.loss,
                "wasted": each.wasted,
                "luck": each.luck,
                "chance": each.chance,
                "better": told(each.better),
                "explained": told(report.explained(number)),
                "label": report.label(number),
                "remark": report.remark(number),
                "comment": _comment(*report.comment(number)),
                "may_retry": report.may_retry(number),
            }
            for number, each in enumerate(review.turns[first:], first + 1)
        ],
    }


def _comment(grading: str, fault: str, better: str) -> Comment:
    return {"grading": grading, "fault": fault, "better": better}


def _steps(earlier: int | None, later: int | None) -> Steps:
    return {"earlier": earlier, "later": later}
