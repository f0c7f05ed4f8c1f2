"""An analyst's opinion of a move that a puzzle does not list."""

from concurrent.futures import Future

import attrs

from creator_core._board.move import Move
from creator_core._coaching import wording
from creator_core._coaching.analyst_choice import AnalystChoice
from creator_core._coaching.answers import answer, at_once
from creator_core._exercises.attempt import AS_GOOD, Attempt, Opinion
from creator_core._host.host import Host
from creator_core._match.played_turn import PlayedTurn
from creator_core._table.analysis import GRADES, Question, Review

# Of winning chance. The coach's inaccuracies start here too.
_AS_GOOD_WITHIN = 0.03


def second_opinion(host: Host, player: str, attempt: Attempt, move: Move) -> Future[Opinion | None]:
    """None where the rules say enough, and where the player's analyst is missing or fails."""
    if not (attempt.task and attempt.needs_analyst(move)):
        return at_once(None)
    if not (analyst := AnalystChoice.of(host.registry, host.progress.of(player)).chosen):
        return at_once(None)
    variant, position = host.registry.variants[attempt.exercise.variant], attempt.view.position
    moves = attempt.solutions()[0], move
    turns = tuple(PlayedTurn.play(variant, position, attempt.task.roll, each) for each in moves)
    job = host.runner_for(player).review(analyst.id, Question(position, variant, history=turns))
    return answer(job, _compared, failed=lambda: None)


def _compared(review: Review) -> Opinion | None:
    """With the solution, which need not be the analyst's own best move."""
    solution, tried = review.turns
    behind = tried.loss - solution.loss
    if solution.chance is not None and tried.chance is not None:
        behind = solution.chance - tried.chance
    grade, solution_s = (GRADES.index(each.grade or "good") for each in (tried, solution))
    # An analyst that gives no figures has not found two poor moves equal.
    is_measured = tried.loss or tried.wasted
    is_no_worse = grade <= solution_s and tried.wasted <= solution.wasted
    if is_no_worse and behind <= _AS_GOOD_WITHIN and (not grade or is_measured):
        return Opinion(True, AS_GOOD)
    against = attrs.evolve(
        tried, loss=min(max(behind, 0), 1), wasted=max(tried.wasted - solution.wasted, 0)
    )
    return Opinion(False, wording.cost(against, in_chances=not review.note), tried.drawback)
