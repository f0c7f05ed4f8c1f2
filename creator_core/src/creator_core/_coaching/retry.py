"""A reviewed mistake as an exercise."""

from collections.abc import Mapping

from creator_core._board.move import Move
from creator_core._coaching.report import Report
from creator_core._errors import OutOfTurnError
from creator_core._exercises.attempt import AS_GOOD, NOT_THAT, Attempt, Opinion
from creator_core._exercises.exercise import Exercise, Task
from creator_core._message import joined, tr
from creator_core._rules.variant import Variant
from creator_core._table.analysis import GRADES, Hint, TurnReview


class Retry(Attempt):
    """Turn `number`, with the same roll. It calls the sides what its review does."""

    def __init__(
        self, report: Report, number: int, variant_id: str, variants: Mapping[str, Variant]
    ) -> None:
        judged = report.judged(number)
        if not (judged and judged.better and report.may_retry(number)):
            raise OutOfTurnError(
                tr("the review has no mistake of yours on turn {number}", number=number)
            )
        self._report, self._judged, self._better = report, judged, judged.better
        turn, name = judged.turn, report.label(number)
        played = tr("You played {move}.", move=turn.notation)
        text = joined([played, report.cost(judged), tr("Find a better move.")])
        tasks = [Task(turn.roll, text, [str(judged.better.move)])]
        exercise = Exercise(
            f"retry-{number}", name, str(turn.before), tasks, variant=variant_id, kind="retry"
        )
        super().__init__(exercise, variants)
        self.names = report.names

    def opinion(self, tried: TurnReview) -> Opinion:
        """Any move that the analyst grades as good solves it."""
        if tried.grade == "good":
            return Opinion(True, AS_GOOD)
        text = joined([self._compared(tried), self._report.cost(tried)])
        return Opinion(False, text, tried.drawback)

    def _merit(self, task: Task, move: Move) -> Hint:
        return self._better

    def _compared(self, tried: TurnReview) -> str:
        if tried.turn == self._judged.turn:
            return tr("That is the move that you played.")
        if GRADES.index(tried.grade or "good") < GRADES.index(self._judged.grade or "good"):
            return tr("Better than your move, but not good yet.")
        return NOT_THAT
