"""All that a player may ask an analyst about one match."""

import functools
from collections.abc import Iterable
from concurrent.futures import Future

import attrs

from creator_core._board.move import Move
from creator_core._coaching import kept_review
from creator_core._coaching.analyst_choice import AnalystChoice
from creator_core._coaching.answers import answer, at_once
from creator_core._coaching.as_shown import as_shown
from creator_core._coaching.finisher import Finisher
from creator_core._coaching.report import Report
from creator_core._coaching.retry import Retry
from creator_core._coaching.study import Study
from creator_core._errors import NoSeatError, OutOfTurnError
from creator_core._exercises.attempt import Attempt, Opinion, Verdict
from creator_core._host.game import HostedMatch
from creator_core._host.host import Host
from creator_core._host.profile import Profile
from creator_core._match.played_turn import PlayedTurn
from creator_core._message import tr
from creator_core._plugins.specs import AnalystSpec
from creator_core._runner.runner import AgentRunner
from creator_core._table.analysis import (
    Analysis,
    Candidate,
    Chances,
    Hint,
    Question,
    Review,
)
from creator_core._table.names import Names
from creator_core._table.table import Table

# About a fifth of a second of the coach's time, so that results come in steadily.
_TURNS_AT_A_TIME = 12
_MOST_RETRIED = 500

_BETWEEN_PEOPLE = tr("There is no advice during a match between people.")


class Adviser:
    """Asks the player's analyst about one revision of a match of CREATOR. No call waits.

    Advice during a match stops a win in it from counting. A future fails with an `AgentError`
    if the analyst does.
    """

    def __init__(
        self,
        host: Host,
        match: HostedMatch[Table],
        player: str | None,
        *,
        is_owner: bool = False,
        analyst: str | None = None,
    ) -> None:
        """Raises `NoSeatError` or `OutOfTurnError` unless the player `may_ask`.

        The server's owner may ask about any match that is over. `analyst` is the id of one to ask
        in place of the player's.
        """
        if refusal := _refusal(match, player, is_owner=is_owner):
            raise refusal
        self._host, self._match, self._table = host, match, match.state
        self._held, self._runner = match.seats_of(player), host.runner_for(player or "")
        self._player = player or ""
        self._named = None if analyst is None else host.registry.analysts[analyst]

    @functools.cached_property
    def analyst(self) -> AnalystSpec:
        """Who answers. It stays the same, whatever the player chooses later."""
        if self._named:
            return self._named
        chosen = AnalystChoice.of(self._host.registry, self._host.progress.of(self._player)).chosen
        assert chosen
        return chosen

    @functools.cached_property
    def names(self) -> Names:
        """What the player's screen calls the sides."""
        return Names.of(self._shown, self._held)

    @property
    def finisher(self) -> Finisher:
        """The quick finish."""
        return Finisher(self._host, self._match, self._runner, self.analyst.id)

    @staticmethod
    def may_ask(match: HostedMatch[Table], player: str | None) -> bool:
        """With a seat, or once a public match is over; never during one between people."""
        return _refusal(match, player) is None

    def hint(self) -> Future[Hint]:
        """A move for the pending roll."""
        if self._table.pending_roll is None or self._table.agent_to_move:
            raise OutOfTurnError(tr("A hint needs a roll of yours to play."))
        return answer(self._helper().hint(self.analyst.id, self._table.turn()), self.names.advised)

    def chances(self) -> Future[Chances]:
        """How the match stands."""
        job = self._helper().chances(self.analyst.id, self._table.question())
        return answer(job, lambda chances: chances)

    def study(self, at: int, line: Iterable[str] = (), roll: int | None = None) -> Study:
        """A `Study` of the match that calls the sides what its review does."""
        return Study(self._shown, at, line, roll, names=self.names)

    def analyse(self, study: Study) -> Future[Analysis]:
        """The best moves of a study's position, with the one played.

        Once the review has a better move for that turn, it comes first.
        """
        played = study.played and study.played.move
        judged = self.kept_report().judged(study.at + 1) if played else None
        better = judged.better if judged else None

        def agreeing(analysis: Analysis) -> Analysis:
            listed = {each.move: each for each in analysis.candidates}
            if better:
                chance = listed.pop(better.move).chance if better.move in listed else None
                first = Candidate(chance=chance, **attrs.asdict(better, recurse=False))
                listed = {better.move: first, **listed}
            retold = tuple(study.names.advised(each) for each in listed.values())
            return attrs.evolve(analysis, candidates=retold)

        include = [move for move in (played, better and better.move) if move]
        return answer(self._helper().analyse(self.analyst.id, study.question(), include), agreeing)

    def kept_report(self) -> Report:
        """As much of the review as has been made."""
        text = self._host.store.reviews.get(self._match.id)
        review = kept_review.loads(text, self._table, self._host.registry, self.analyst.id)
        return Report.of(self._shown, review, self._held)

    def review(self) -> Future[Report]:
        """Review the next few turns, and keep the result."""
        report, table = self.kept_report(), self._table
        if report.is_complete and report.total:
            return at_once(report)
        earlier = report.review.turns
        turns = table.history[len(earlier) : len(earlier) + _TURNS_AT_A_TIME]

        def keep(more: Review) -> Report:
            review = Review((*earlier, *more.turns), more.note)
            reviews, registry = self._host.store.reviews, self._host.registry
            text = reviews.get(self._match.id)
            text = kept_review.including(text, review, table, registry, self.analyst.id)
            reviews.put(self._match.id, text)
            return attrs.evolve(report, review=review)

        question = Question(table.position, table.variant, history=turns)
        return answer(self._helper().review(self.analyst.id, question), keep)

    def retry(self, number: int) -> Attempt:
        """A fresh try at the player's reviewed mistake on turn `number`."""
        return self._retry(number)

    def retried(self) -> list[int]:
        """The turns whose `retry` the player has solved."""
        kept = set(self._host.progress.of(self._player).retried)
        numbers = range(1, len(self._table.history) + 1)
        return [number for number in numbers if self._retry_key(number) in kept]

    def try_again(self, number: int, move: Move) -> Future[tuple[Attempt, Verdict]]:
        """Judge a move in that `retry`. Any that the analyst grades as good solves it."""
        attempt, variant = self._retry(number), self._table.variant
        if move in attempt.solutions() or move not in attempt.view.moves:
            return at_once(self._played(attempt, number, move))

        def judge(review: Review) -> tuple[Attempt, Verdict]:
            return self._played(attempt, number, move, attempt.opinion(review.turns[0]))

        turn = self._table.history[number - 1]
        tried = PlayedTurn.play(variant, turn.before, turn.roll, move)
        question = Question(tried.after, variant, history=(tried,))
        return answer(self._runner.review(self.analyst.id, question), judge)

    def _retry(self, number: int) -> Retry:
        variants = self._host.registry.variants
        return Retry(self.kept_report(), number, self._table.variant.id, variants)

    def _played(
        self, attempt: Attempt, number: int, move: Move, opinion: Opinion | None = None
    ) -> tuple[Attempt, Verdict]:
        verdict, key = attempt.play(move, opinion), self._retry_key(number)

        def remember(profile: Profile) -> None:
            profile.retried = list(dict.fromkeys([*profile.retried, key]))[-_MOST_RETRIED:]

        if attempt.solved:
            self._host.progress.note(self._player, remember)
        return attempt, verdict

    def _retry_key(self, number: int) -> str:
        """With the turn itself, since an undo may put another in its place."""
        return f"{self._match.id} {number} {self._table.history[number - 1]}"

    @functools.cached_property
    def _shown(self) -> Table:
        return as_shown(self._match)

    def _helper(self) -> AgentRunner:
        self._host.progress.helped(self._match)
        return self._runner


def _refusal(
    match: HostedMatch[Table], player: str | None, *, is_owner: bool = False
) -> Exception | None:
    if not (match.seats_of(player) or ((match.public or is_owner) and match.outcome)):
        return NoSeatError(tr("You have no seat in this match."))
    if not (match.outcome or match.mode == "computer"):
        return NoSeatError(_BETWEEN_PEOPLE)
    return None if match.game.registry.analysts else OutOfTurnError(tr("No analyst is installed."))
