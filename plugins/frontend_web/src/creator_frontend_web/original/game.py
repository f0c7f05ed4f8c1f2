"""A match as the original interface plays it: roll, select, move."""

from typing import Self

import creator_core as cc
from creator_frontend_web.matches import Matches, OpenMatch
from creator_frontend_web.original.pawn_ids import PawnIds


class OriginalGame:
    """A match with pawn ids and a selection, both kept in the match's notes."""

    def __init__(self, match: OpenMatch) -> None:
        self.match = match
        self.table = match.table
        self.pawn_ids = PawnIds.from_json(match.notes["pawn_ids"])

    @classmethod
    def start(cls, match_id: str, table: cc.Table, visitor: str) -> Self:
        """Begin a game at a new table."""
        pawn_ids = PawnIds.at_start(table.position).to_json()
        notes = {"pawn_ids": pawn_ids, "selected": None}
        return cls(OpenMatch(match_id, table, visitor, notes=notes))

    @property
    def selected(self) -> cc.Square | None:
        """The pawn that the next move is made with."""
        index: int | None = self.match.notes["selected"]
        return None if index is None else cc.SQUARES[index]

    def roll(self) -> None:
        """Roll for the side to move."""
        self.table.roll()
        if self.table.pending_roll is None:
            self._follow(self.table.history[-1])

    def select(self, square: cc.Square) -> None:
        """Choose a pawn of the side to move, whether or not it has a move."""
        position = self.table.position
        if self.table.pending_roll is None:
            raise cc.OutOfTurnError("roll before selecting a pawn")
        if position.team_at(square) is not position.to_move:
            raise cc.IllegalMoveError(f"{position.to_move} has no pawn on {square}")
        self.match.notes = {**self.match.notes, "selected": square.index}

    def move(self, destination: cc.Square) -> None:
        """Move the selected pawn."""
        if self.selected is None:
            raise cc.OutOfTurnError("roll and select a pawn before moving")
        self._follow(self.table.play(cc.Move(self.selected, destination)))

    def advance_computer(self, matches: Matches) -> None:
        """Take half of the computer's turn: its roll, or else its move."""
        if self.table.agent_to_move is None:
            raise cc.OutOfTurnError("it is not the computer's turn")
        if self.table.pending_roll is None:
            self.roll()
        else:
            self._follow(matches.play_computer_move(self.match))

    def _follow(self, turn: cc.PlayedTurn) -> None:
        self.pawn_ids.follow(turn)
        self.match.notes = {"pawn_ids": self.pawn_ids.to_json(), "selected": None}
