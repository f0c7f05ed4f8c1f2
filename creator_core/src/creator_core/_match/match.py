"""A game in progress."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import attrs

from creator_core._board.formation import Formation
from creator_core._board.move import Move
from creator_core._board.position import Position
from creator_core._board.team import Team
from creator_core._errors import IllegalMoveError, OutOfTurnError, PositionError
from creator_core._match.dice import Dice, SecureDice
from creator_core._match.history import History
from creator_core._match.played_turn import PlayedTurn
from creator_core._message import Message, tr
from creator_core._rules.values import Outcome
from creator_core._rules.variant import Variant


class Match:
    """Roll, then play, until there is an outcome. A refused action changes nothing.

    A `start` that the rules cannot play from raises `PositionError`.
    """

    def __init__(
        self,
        formation: Formation,
        variant: Variant | None = None,
        dice: Dice | None = None,
        *,
        start: Position | None = None,
    ) -> None:
        self.formation = formation
        self.variant = variant or Variant()
        self._dice = dice or SecureDice()
        self._position = self.variant.start(formation) if start is None else self._checked(start)
        self._history: History[PlayedTurn] = History()
        self._latest: list[PlayedTurn] = []
        self._roll: int | None = None
        self._moves: Sequence[Move] = ()
        self._undone_rolls: list[int] = []
        self._outcome: Outcome | None = None

    @classmethod
    def resume(
        cls,
        position: Position,
        variant: Variant,
        dice: Dice | None = None,
        *,
        history: Sequence[PlayedTurn] = (),
        pending_roll: int | None = None,
        undone_rolls: Iterable[int] = (),
        outcome: Outcome | None = None,
    ) -> Match:
        """A match that goes on from `position`. The arguments are trusted, not replayed."""
        match = cls(position.formation, variant, dice)
        match._position = position
        match._history = History(history)
        match._undone_rolls = list(undone_rolls)
        match._outcome = outcome or variant.outcome(position)
        if pending_roll is not None:
            match._offer(pending_roll)
        return match

    def rename(self, formation: Formation) -> None:
        """Go on with the same grid under another id and name."""
        self.formation = formation
        self._position = self._position.replace(formation=formation)

    @property
    def position(self) -> Position:
        """The position now."""
        return self._position

    @property
    def start(self) -> Position:
        """The position before the first turn."""
        return self.history[0].before if self.history else self._position

    @property
    def history(self) -> History[PlayedTurn]:
        """The turns played so far."""
        # Joined only when asked for, so that a playout does not pay for it on every turn.
        if self._latest:
            self._history, self._latest = self._history.extended(*self._latest), []
        return self._history

    @property
    def pending_roll(self) -> int | None:
        """The roll that waits for its move; None before the roll."""
        return self._roll

    @property
    def undone_rolls(self) -> tuple[int, ...]:
        """Rolls taken back by `undo`, which come again before any new one. Never show these."""
        return tuple(self._undone_rolls)

    @property
    def outcome(self) -> Outcome | None:
        """How the match ended, or None while it goes on."""
        return self._outcome

    @property
    def winner(self) -> Team | None:
        """The winner; None in a draw and while playing."""
        return self._outcome.winner if self._outcome else None

    def roll(self) -> int:
        """Roll the die. With no legal move the turn passes at once, and no roll is pending."""
        if self._roll is not None or self._outcome is not None:
            self._require_playing()
            mover, rolled = self._position.to_move, self._roll
            said = tr("{side} has already rolled {roll}", side=mover, roll=rolled)
            raise OutOfTurnError(
                said.or_to(mover, tr("you have already rolled {roll}", roll=rolled))
            )
        roll = self._undone_rolls.pop(0) if self._undone_rolls else self._dice.roll()
        self._offer(roll)
        if not self._moves:
            passed = self.variant.pass_turn(self._position)
            self._record(PlayedTurn(self._position, roll, None, passed))
        return roll

    def legal_moves(self) -> Sequence[Move]:
        """The moves that the pending roll allows, in a stable order; none before the roll."""
        return self._moves

    def play(self, move: Move, *, seconds: float | None = None) -> PlayedTurn:
        """Make a move, which took `seconds`; or raise `IllegalMoveError` with the reason."""
        if self._roll is None:
            self._require_playing()
            mover = self._position.to_move
            said = tr("{side} must roll before moving", side=mover)
            raise OutOfTurnError(said.or_to(mover, tr("you must roll before moving")))
        if move not in self._moves:
            if not isinstance(move, Move):
                raise IllegalMoveError(f"{move!r} is not a Move; Move.parse reads one from text")
            raise IllegalMoveError(self.variant.refusal(self._position, self._roll, move))
        turn = PlayedTurn.play(self.variant, self._position, self._roll, move)
        if seconds is not None:
            turn = attrs.evolve(turn, seconds=seconds)
        self._record(turn)
        return turn

    def undo(self) -> PlayedTurn:
        """Take back the last move, and any passes since. The same rolls will come again."""
        self._require_playing()
        history = self.history
        rolls = [] if self._roll is None else [self._roll]
        while history:
            turn, history = history[-1], history.shortened()
            if turn.move is not None:
                self._history, self._position = history, turn.before
                self._undone_rolls[:0] = rolls
                self._offer(turn.roll)
                return turn
            rolls.insert(0, turn.roll)
        raise OutOfTurnError(tr("there is no move to take back"))

    def forget_undone_rolls(self) -> None:
        """Have the dice decide the rolls to come, rather than repeat those that were undone."""
        self._undone_rolls.clear()

    def resign(self, team: Team, reason: str = "resignation") -> None:
        """End the match as a win for `team`'s opponent."""
        self._end(Outcome(Team(team).opponent, reason))

    def agree_draw(self) -> None:
        """End the match with no winner, as both players wish. The rules know no such draw."""
        self._end(Outcome(None, "agreement"))

    def _checked(self, start: Position) -> Position:
        if not isinstance(start, Position):
            raise PositionError("the start must be a Position; Position.parse reads one from text")
        if start.formation != self.formation:
            raise PositionError(
                f"the position is on the formation {start.formation.id}, not {self.formation.id}"
            )
        self.variant.check_start(start)
        if outcome := self.variant.outcome(start):
            raise PositionError(f"the match would be over before it began: {outcome}")
        return start

    def _end(self, outcome: Outcome) -> None:
        self._require_playing()
        self._outcome = outcome
        self._roll, self._moves = None, ()

    def _offer(self, roll: int) -> None:
        self._moves = self.variant.legal_moves(self._position, roll)
        self._roll = roll

    def _record(self, turn: PlayedTurn) -> None:
        self._outcome = self.variant.outcome(turn.after)
        self._latest.append(turn)
        self._position = turn.after
        self._roll, self._moves = None, ()

    def _require_playing(self) -> None:
        if self._outcome is not None:
            raise OutOfTurnError(already_over(self._outcome))


def already_over(outcome: Outcome) -> Message:
    """Why nothing more can be done."""
    return tr("the match is over: {result}", result=str(outcome))
