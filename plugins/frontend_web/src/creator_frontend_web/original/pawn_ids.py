"""The lifelong pawn ids of the original interface. The core's pawns have no identity."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

import creator_core as cc

_IDS = {cc.Team.BLUE: range(32), cc.Team.RED: range(32, 64)}


@dataclass
class PawnIds:
    """Which pawn stands on each square, and who waits in each reserve, longest first."""

    on_board: dict[cc.Square, int]
    reserves: dict[cc.Team, list[int]]

    @classmethod
    def at_start(cls, position: cc.Position) -> Self:
        """Number each team's pawns in reading order."""
        ids = cls({}, {team: list(_IDS[team]) for team in cc.Team})
        ids._agree_with(position)
        return ids

    def follow(self, turn: cc.PlayedTurn) -> None:
        """Move the ids as the turn moved the pawns."""
        if turn.move:
            victim = self.on_board.get(turn.move.destination)
            self.on_board[turn.move.destination] = self.on_board.pop(turn.move.origin)
            if victim is not None and turn.returned_to:
                self.on_board[turn.returned_to] = victim
            elif victim is not None:
                self.reserves[turn.team.opponent].append(victim)
        for team, square in turn.entered:
            if self.reserves[team]:
                self.on_board[square] = self.reserves[team].pop(0)
        # A variant may shift pawns in ways that a turn's effects do not list.
        self._agree_with(turn.after)

    def to_json(self) -> dict[str, Any]:
        """Return the ids as a store keeps them."""
        return {
            "on_board": [[square.index, pawn] for square, pawn in self.on_board.items()],
            "reserves": {team.value: list(queue) for team, queue in self.reserves.items()},
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        """Read what `to_json` wrote."""
        return cls(
            {cc.SQUARES[index]: pawn for index, pawn in data["on_board"]},
            {cc.Team(team): list(queue) for team, queue in data["reserves"].items()},
        )

    def _agree_with(self, position: cc.Position) -> None:
        for square, pawn in list(self.on_board.items()):
            team = team_of(pawn)
            if position.team_at(square) is not team:
                self.reserves[team].append(self.on_board.pop(square))
        for team in cc.Team:
            for square in position.pawns(team):
                if square not in self.on_board:
                    self.on_board[square] = self.reserves[team].pop(0)


def team_of(pawn: int) -> cc.Team:
    """Return the team that a pawn id belongs to."""
    return cc.Team.BLUE if pawn in _IDS[cc.Team.BLUE] else cc.Team.RED
