"""Walking through a match and the player's own lines, with the analysis of each position."""

import functools

import attrs

import creator_core as cc
from creator_frontend_pygame.board.arrows import Arrow
from creator_frontend_pygame.inquiry import Inquiry


class Explorer:
    """Holds the study that is on the board. Nothing here draws or waits."""

    def __init__(self, adviser: cc.Adviser, table: cc.Table, at: int) -> None:
        self._adviser, self.table = adviser, table
        self._analyses: dict[tuple[object, ...], cc.Analysis] = {}
        self._inquiry = Inquiry(self._fail)
        self._ahead: list[cc.Study] = []
        """The steps of the player's line that were taken back, the nearest last."""
        self._report = adviser.kept_report()
        self._toured = 0
        self._visit(adviser.study(at))

    @property
    def analysis(self) -> cc.Analysis | None:
        """Of the study, once it has come."""
        return self._analyses.get(self._key())

    @property
    def number(self) -> int:
        """The match's turn that is on the board, or that the player's line replaces."""
        return self.study.at + 1

    @property
    def has_strayed(self) -> bool:
        """Whether a move or the roll is not the match's."""
        study = self.study
        return bool(study.line) or study.roll != cc.Study(self.table, study.at).roll

    @property
    def may_go_forward(self) -> bool:
        """Whether a turn follows, in the line or in the match."""
        return bool(self._ahead) or (not self.study.line and self.number <= len(self.table.history))

    def ranked(self) -> list[tuple[cc.Candidate, Arrow]]:
        """The analyst's moves, best first."""
        played = self.study.played and self.study.played.move
        return [
            (self._judged(each), Arrow(each.move, str(rank or ""), rank != 1, each.move == played))
            for rank, each in (self.study.ranked(self.analysis) if self.analysis else ())
        ]

    def arrows(self) -> list[Arrow]:
        """The best move, and the played one even before that has come."""
        pair = [arrow for _, arrow in self.ranked() if arrow.played or not arrow.lesser]
        arrows, played = [attrs.evolve(arrow, label="") for arrow in pair], self.study.played
        if played and played.move and not any(arrow.played for arrow in arrows):
            arrows.append(Arrow(played.move, lesser=True, played=True))
        return arrows

    def explained(self) -> cc.Hint | cc.Candidate | None:
        """What the review's remark on this turn speaks of, or else the best move."""
        told = self._report.explained(self.number) if self.study.played else None
        return told or next(iter(self.analysis.candidates if self.analysis else ()), None)

    def go_to(self, number: int) -> None:
        """Show a turn of the match as its mover had it."""
        self._branch(self._adviser.study(number - 1))

    def steps(self, report: cc.Report) -> tuple[int | None, int | None]:
        """The previous mistake, and the next."""
        return report.steps(self.number, touring=self._toured == self.number)

    def tour_to(self, number: int | None) -> None:
        """Take one of the `steps`."""
        if number:
            self.go_to(number)
            self._toured = number

    def roll(self, roll: int) -> None:
        """Have another roll."""
        self._branch(self.study.rolled(roll))

    def play(self, move: cc.Move | None) -> None:
        """Move or pass, or raise the reason why not."""
        self._branch(self.study.after(move))

    def back(self) -> None:
        """One turn earlier."""
        self._ahead = [*self._ahead, self.study] if self.study.line else []
        self._visit(self.study.back())

    def forward(self) -> None:
        """One turn later: along the line that was taken back, or else along the match."""
        if self._ahead:
            self._visit(self._ahead.pop())
        elif self.may_go_forward:
            self.go_to(self.number + 1)

    def turn_to(self, adviser: cc.Adviser) -> None:
        """Have another analyse the same board."""
        self._adviser, self._analyses = adviser, {}
        self._visit(self.study)

    def resume(self) -> None:
        """Ask for the analysis, if it is missing."""
        self.failure = ""
        self._inquiry.drop()
        if not self.analysis:
            keep = functools.partial(self._analyses.__setitem__, self._key())
            self._inquiry.ask(self._adviser.analyse(self.study), keep)

    def update(self, report: cc.Report) -> bool:
        """Collect the analysis, and say whether there is news.

        One that was made before the review got here is made again, to start with its better move.
        """
        key, self._report = self._key(), report
        if key != self._key():
            self.resume()
        return self._inquiry.poll()

    def _judged(self, listed: cc.Candidate) -> cc.Candidate:
        """A mistake is listed with its fault, since what it achieved would read as praise."""
        judged = self._report.judged(self.number) if self.study.played else None
        if not (judged and judged.better and judged.turn.move == listed.move):
            return listed
        comment, why = self._report.comment(self.number), judged.drawback
        squares, rival = (why.squares, why.rival) if why else ((), None)
        reason = comment.fault or comment.grading
        return attrs.evolve(listed, reason=reason, squares=squares, rival=rival)

    def _branch(self, study: cc.Study) -> None:
        self._ahead = []
        self._visit(study)

    def _visit(self, study: cc.Study) -> None:
        self.study = study
        self.resume()

    def _key(self) -> tuple[object, ...]:
        judged = self._report.judged(self.number) if self.study.played else None
        return judged and judged.better, self.study.at, self.study.roll, *map(str, self.study.line)

    def _fail(self, reason: str) -> None:
        self.failure = reason
