"""One moment of one game, in actions and observations. The engine plays it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, SupportsIndex

import attrs
import numpy as np
from numpy.typing import NDArray

import creator_core as cc
from creator_rl._actions import ACTIONS, mask_of, move_of
from creator_rl._observations import Observations, observe_one


@attrs.frozen(eq=False, slots=False)
class Situation:
    """A position, and the roll to play; 0 before the roll, and once the game has stopped."""

    variant: cc.Variant
    position: cc.Position
    turns_left: int
    roll: int = 0
    moves: Sequence[cc.Move] = ()
    outcome: cc.Outcome | None = None

    @property
    def is_truncated(self) -> bool:
        """Whether the turn limit has stopped a game that has no result."""
        return not self.turns_left and not self.outcome

    @property
    def has_stopped(self) -> bool:
        """By the rules, or by the turn limit."""
        return not self.turns_left or self.outcome is not None

    def rolled(self, roll: int) -> Situation:
        """With the roll to play."""
        moves = self.variant.legal_moves(self.position, roll)
        return Situation(self.variant, self.position, self.turns_left, roll, moves)

    def checked(self, action: SupportsIndex) -> cc.Move | None:
        """The move that `action` is, or an `IllegalMoveError` that says why it is not legal."""
        if not self.roll:
            raise cc.OutOfTurnError("the game has stopped, or has not begun: reset it")
        move = move_of(action, self.position.to_move)
        if move is None and self.moves:
            raise cc.IllegalMoveError(f"action {action} passes, though there is a legal move")
        if move and move not in self.moves:
            reason = self.variant.refusal(self.position, self.roll, move)
            raise cc.IllegalMoveError(f"action {action} is {move}: {reason}")
        return move

    def after(self, move: cc.Move | None) -> Situation:
        """After a legal move or pass, and before the next roll."""
        variant, before = self.variant, self.position
        position = variant.apply(before, move) if move else variant.pass_turn(before)
        return Situation(variant, position, self.turns_left - 1, 0, (), variant.outcome(position))

    def mask(self, team: cc.Team) -> NDArray[np.int8]:
        """1 for each action that `team` may take now."""
        if self.roll and team is self.position.to_move:
            return mask_of(self.moves, team)
        return np.zeros(ACTIONS, np.int8)

    def observation(self, team: cc.Team) -> Observations:
        """What `team` sees."""
        roll = self.roll if team is self.position.to_move else 0
        return observe_one(self.variant, self.position, roll, team)

    def reward(self, team: cc.Team) -> float:
        """1 if `team` has won, -1 if it has lost, else 0."""
        winner = self.outcome and self.outcome.winner
        return 0.0 if winner is None else 1.0 if winner is team else -1.0

    def __str__(self) -> str:
        position = self.position
        scores = ", ".join(f"{team} {position.score(team)}" for team in cc.Team)
        state = f"{position.to_move} " + (f"rolled {self.roll}" if self.roll else "to roll")
        if self.has_stopped:
            state = str(self.outcome or "Unfinished at the turn limit")
        return f"{cc.draw_board(position)}\nTurn {position.turn_count + 1}. {scores}. {state}."

    def __deepcopy__(self, memo: Any) -> Situation:
        return self  # OpenSpiel copies a state for every simulation.
