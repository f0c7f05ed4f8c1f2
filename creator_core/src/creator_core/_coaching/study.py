"""A board on which to try moves, beside a match that it never changes."""

from __future__ import annotations

import functools
from collections.abc import Iterable

import attrs

from creator_core._board.move import Move
from creator_core._board.team import Team
from creator_core._errors import IllegalMoveError, NotationError, OutOfTurnError
from creator_core._match.played_turn import PlayedTurn
from creator_core._match.player import Player
from creator_core._message import as_sentence, joined, tr, trn
from creator_core._rules.values import ROLLS
from creator_core._table.analysis import Analysis, Candidate, Question
from creator_core._table.names import Names, ending_of
from creator_core._table.table import Table
from creator_core._table.view import View, build_view

_LONGEST_LINE = 200
_PASS = "pass"
_COLOURS = Names({team: team.label for team in Team})


class Study:
    """The match after `at` turns, and then after a `line` of turns such as `4 e2-e6` or `3 pass`.

    Without a `roll` it has the match's for that turn, if one was made. It never changes: each
    step gives another. Without `names`, it speaks of BLUE and RED.
    """

    def __init__(
        self,
        table: Table,
        at: int,
        line: Iterable[str] = (),
        roll: int | None = None,
        *,
        names: Names = _COLOURS,
    ) -> None:
        self.names = names
        self._table, history, steps = table, table.history, list(line)
        if len(steps) > _LONGEST_LINE:
            raise OutOfTurnError(
                trn(
                    "you can try {count} turn in a row at most",
                    "you can try {count} turns in a row at most",
                    _LONGEST_LINE,
                )
            )
        self.at = max(0, min(at, len(history)))
        """The match's turns that lead here. A line that follows the match adds to these."""
        self.line: list[PlayedTurn] = []
        self.position = table.question(self.at).position
        for text in steps:
            turn = self._played(text)
            self.position = turn.after
            if not self.line and self.at < len(history) and turn == history[self.at]:
                self.at += 1
            else:
                self.line.append(turn)
        self.ply = self.at + len(self.line)
        self.outcome = table.variant.outcome(self.position)
        """By the rules alone, so that a match that was given up can be played on."""
        rolled = table.question(self.ply).roll if self.ply <= len(history) else None
        self.roll = None if self.outcome else _checked_roll(str(roll)) if roll else rolled

    @property
    def played(self) -> PlayedTurn | None:
        """The turn that the match had here, with this roll."""
        history = self._table.history
        if self.line or self.at == len(history):
            return None
        return history[self.at] if history[self.at].roll == self.roll else None

    @property
    def must_pass(self) -> bool:
        """Whether the roll allows no move."""
        return bool(self.roll) and not self.view.moves

    @functools.cached_property
    def view(self) -> View:
        """What to draw: the position, target and roll that the side to move has."""
        shown = self._table.view(self.at)
        view = build_view(
            position=self.position,
            variant=self._table.variant,
            players={team: Player(name=side.name) for team, side in shown.sides.items()},
            roll_counts={team: side.rolls for team, side in shown.sides.items()},
            roll=self.roll,
            last=self.line[-1] if self.line else shown.last,
            outcome=self.outcome,
            can_undo=False,
            can_redo=False,
            ply=self.ply,
            plies=self.ply,
        )
        status = self.names.retold(self._status(can_move=bool(view.moves)))
        return attrs.evolve(self.names.shown(view), status=status)

    def ranked(self, analysis: Analysis) -> list[tuple[int | None, Candidate]]:
        """Its candidates from 1. The played move is listed however bad, so last it has no rank."""
        played, last = self.played and self.played.move, len(analysis.candidates)
        return [
            (None if each.move == played and 1 < rank == last else rank, each)
            for rank, each in enumerate(analysis.candidates, 1)
        ]

    def question(self) -> Question:
        """What an analyst is told."""
        history = self._table.history
        turns = (*history[: self.at], *self.line)
        return Question(self.position, self._table.variant, self.roll, self.outcome, turns)

    def rolled(self, roll: int) -> Study:
        """The same position with another roll."""
        return self._other(self.at, map(str, self.line), roll)

    def after(self, move: Move | None) -> Study:
        """After a move with the roll, or a pass; or `IllegalMoveError`, with the reason."""
        if self.roll is None:
            raise OutOfTurnError(
                tr("the game is over") if self.outcome else tr("choose a roll first")
            )
        return self._other(self.at, [*map(str, self.line), f"{self.roll} {move or _PASS}"])

    def back(self) -> Study:
        """One turn earlier: in the line, or else in the match."""
        if not self.line:
            return self._other(self.at - 1)
        return self._other(self.at, map(str, self.line[:-1]), self.line[-1].roll)

    def _other(self, at: int, line: Iterable[str] = (), roll: int | None = None) -> Study:
        return Study(self._table, at, line, roll, names=self.names)

    def _status(self, *, can_move: bool) -> str:
        if self.outcome:
            return as_sentence(self.outcome)
        where: str = tr("Turn {number}.", number=self.ply + 1)
        if self.line:
            where = tr("Trying moves: turn {number}.", number=self.ply + 1)
        elif self.at == len(self._table.history) and (ending := ending_of(self._table)):
            where = joined([ending, tr("You can still try moves here.")])
        return joined([where, self._task(can_move=can_move)])

    def _task(self, *, can_move: bool) -> str:
        side, roll = self.position.to_move, self.roll
        if roll is None:
            return tr("Choose a roll for {side}.", side=side).or_to(side, tr("Choose your roll."))
        if can_move:
            return tr("{side} has a {roll} to play.", side=side, roll=roll).or_to(
                side, tr("You have a {roll} to play.", roll=roll)
            )
        return tr("{side} cannot move with a {roll}.", side=side, roll=roll).or_to(
            side, tr("You cannot move with a {roll}.", roll=roll)
        )

    def _played(self, text: str) -> PlayedTurn:
        variant, before = self._table.variant, self.position
        if variant.outcome(before):
            raise OutOfTurnError(tr("the game is over"))
        number, _, notation = text.strip().partition(" ")
        roll = _checked_roll(number)
        legal = variant.legal_moves(before, roll)
        if notation == _PASS:
            if legal:
                raise IllegalMoveError(tr("a {roll} allows a move, so there is no pass", roll=roll))
            return PlayedTurn(before, roll, None, variant.pass_turn(before))
        if (move := Move.parse(notation)) not in legal:
            raise IllegalMoveError(self.names.retold(variant.refusal(before, roll, move)))
        return PlayedTurn.play(variant, before, roll, move)


def _checked_roll(text: str) -> int:
    if text not in map(str, ROLLS):
        raise NotationError(f"a roll is 1 to 6, not {text!r:.20}")
    return int(text)
