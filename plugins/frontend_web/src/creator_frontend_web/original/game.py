"""A match as the original interface plays it: roll, select, move."""

from typing import Any

import creator_core as cc
from creator_frontend_web.original.pawn_ids import PawnIds


class OriginalGame:
    """A match with pawn ids and a selection, both kept in the match's notes."""

    def __init__(self, match: cc.HostedMatch[cc.Table]) -> None:
        self.match, self.table = match, match.state
        notes = match.notes.extra
        self.pawn_ids = PawnIds.from_json(notes["pawn_ids"])
        # The host plays the computer's moves, and knows nothing of the ids.
        self._ply: int = notes.get("ply", len(self.table.history))
        self._catch_up()

    @staticmethod
    def first_notes(table: cc.Table) -> dict[str, Any]:
        """The notes of a game at a new table."""
        return {"pawn_ids": PawnIds.at_start(table.position).to_json(), "selected": None, "ply": 0}

    @property
    def selected(self) -> cc.Square | None:
        """The pawn that the next move is made with."""
        index: int | None = self.match.notes.extra["selected"]
        return None if index is None else cc.SQUARES[index]

    def roll(self) -> None:
        """Roll for the side to move."""
        self.table.roll()
        self.note(None)

    def select(self, square: cc.Square) -> None:
        """Choose a pawn of the side to move, whether or not it has a move."""
        position = self.table.position
        if self.table.pending_roll is None:
            raise cc.OutOfTurnError("roll before selecting a pawn")
        if position.team_at(square) is not position.to_move:
            raise cc.IllegalMoveError(f"{position.to_move} has no pawn on {square}")
        self.note(square)

    def move(self, destination: cc.Square) -> None:
        """Move the selected pawn."""
        if self.selected is None:
            raise cc.OutOfTurnError("roll and select a pawn before moving")
        self.table.play(cc.Move(self.selected, destination))
        self.note(None)

    def note(self, selected: cc.Square | None) -> None:
        """Bring the match's notes up to date."""
        self._catch_up()
        index = selected.index if selected else None
        self.match.notes.extra.update(
            pawn_ids=self.pawn_ids.to_json(), ply=self._ply, selected=index
        )

    def _catch_up(self) -> None:
        for turn in self.table.history[self._ply :]:
            self.pawn_ids.follow(turn)
        self._ply = len(self.table.history)
