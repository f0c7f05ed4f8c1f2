"""A reviewed mistake as an exercise."""

from collections.abc import Mapping

import attrs

from creator_core._board.move import Move
from creator_core._coaching.report import Report
from creator_core._errors import OutOfTurnError
from creator_core._exercises.attempt import Attempt, Verdict
from creator_core._exercises.exercise import Exercise, Task
from creator_core._message import joined, tr
from creator_core._rules.variant import Variant
from creator_core._table.analysis import GRADES, TurnReview
from creator_core._table.names import Names
from creator_core._table.view import View


class Retry(Attempt):
    """An attempt that calls the sides what its review does."""

    def __init__(self, exercise: Exercise, variants: Mapping[str, Variant], names: Names) -> None:
        self._names = names
        super().__init__(exercise, variants)

    @property
    def view(self) -> View:
        """What to draw."""
        return self._names.shown(super().view)

    def play(self, move: Move) -> Verdict:
        """Judge a move."""
        verdict = super().play(move)
        return attrs.evolve(verdict, text=self._names.retold(verdict.text))


def retry_of(report: Report, number: int, variant_id: str, tried: TurnReview | None) -> Exercise:
    """Turn `number`, with the same roll. It knows the better move, and the one just `tried`."""
    judged = report.judged(number)
    if not (judged and judged.better and report.may_retry(number)):
        raise OutOfTurnError(
            tr("the review has no mistake of yours on turn {number}", number=number)
        )
    turn, better = judged.turn, judged.better
    played = tr("You played {move}.", move=turn.notation)
    text = joined([played, report.cost(judged), tr("Find a better move.")])
    praise = joined([tr("That is it."), better.reason])
    task = Task(turn.roll, text, [str(better.move)], praise=praise)
    if tried and tried.grade == "good":
        chosen = tr("The review chose {move}.", move=better.move)
        praise = joined([tr("That is a good move too."), chosen, better.reason])
        task = attrs.evolve(task, solutions=[*task.solutions, str(tried.turn.move)], praise=praise)
    elif tried:
        verdict = joined([_compared(tried, judged), report.cost(tried)])
        task = attrs.evolve(task, mistakes={str(tried.turn.move): verdict})
    return Exercise(
        f"retry-{number}",
        report.label(number),
        str(turn.before),
        [task],
        variant=variant_id,
        kind="retry",
    )


def _compared(tried: TurnReview, judged: TurnReview) -> str:
    if tried.turn == judged.turn:
        return tr("That is the move that you played.")
    is_better = GRADES.index(tried.grade or "good") < GRADES.index(judged.grade or "good")
    return tr("Better than your move, but not good yet.") if is_better else tr("Not that one.")
