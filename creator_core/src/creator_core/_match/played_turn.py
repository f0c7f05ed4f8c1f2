"""One turn as it was played, with all that it did."""

from __future__ import annotations

import functools
from collections.abc import Mapping
from typing import Any

import attrs

from creator_core._board.formation import Formation
from creator_core._board.move import Move
from creator_core._board.position import Position
from creator_core._board.square import Square, squares_of
from creator_core._board.team import Team
from creator_core._message import Message, joined, tr
from creator_core._rules.variant import Variant

_stored_move = functools.lru_cache(maxsize=4096)(Move.parse)


@attrs.frozen(slots=False)  # Quicker to create, as for Position.
class PlayedTurn:
    """A roll, the move made with it and its effects. `move` is None when the turn passed."""

    before: Position
    roll: int
    move: Move | None
    after: Position
    captured: bool = False
    returned_to: Square | None = None
    """Where the captured pawn went; None if it joined the reserve."""
    entered: tuple[tuple[Team, Square], ...] = ()
    """The reserve pawns that came onto the board, in order."""
    seconds: float | None = attrs.field(default=None, eq=False)
    """How long the player took, where that was measured."""

    @classmethod
    def play(cls, variant: Variant, before: Position, roll: int, move: Move) -> PlayedTurn:
        """Apply a legal move. Effects are read off the board, so they hold under any variant."""
        after = variant.apply(before, move)
        landing = 1 << move.destination.index
        occupied = before.blue_mask | before.red_mask
        if not occupied & landing and before.reserves == after.reserves:
            return cls(before, roll, move, after)

        mover, victim = before.to_move, before.to_move.opponent
        captured = before.team_at(move.destination) is victim
        own = _arrivals(variant, after, mover, before.occupancy(mover) ^ move.origin.mask | landing)
        enemy = _arrivals(variant, after, victim, before.occupancy(victim) & ~landing)
        returned_to = enemy.pop(0) if captured and enemy else None
        entered = [(mover, at) for at in own] + [(victim, at) for at in enemy]
        return cls(before, roll, move, after, captured, returned_to, tuple(entered))

    @property
    def team(self) -> Team:
        """Who played the turn."""
        return self.before.to_move

    @property
    def notation(self) -> str:
        """`e2-e6`, `e2xe6` for a capture, or `pass`."""
        if self.move is None:
            return "pass"
        return str(self.move).replace("-", "x") if self.captured else str(self.move)

    def describe(self) -> str:
        """The turn in words, fit to be read aloud."""
        team = self.team
        if self.move is None:
            said = tr(
                "{side} rolled {roll}, had no legal move and passed.", side=team, roll=self.roll
            )
            own = tr("You rolled {roll}, had no legal move and passed.", roll=self.roll)
            return said.or_to(team, own)
        sentences = [_moved(team, self.roll, self.move, self.captured)]
        if self.returned_to:
            sentences.append(tr("It returned to {square}.", square=self.returned_to))
        elif self.captured and self.after.reserve(team.opponent):
            sentences.append(tr("It joined the reserve."))
        for owner, square in self.entered:
            said = tr("{side} brought in a reserve pawn on {square}.", side=owner, square=square)
            own = tr("You brought in a reserve pawn on {square}.", square=square)
            sentences.append(said.or_to(owner, own))
        return joined(sentences) if len(sentences) > 1 else sentences[0]

    def to_json(self) -> dict[str, Any]:
        """The turn for a store of snapshots. The snapshot's version covers it."""
        return {
            "before": position_to_json(self.before),
            "roll": self.roll,
            "move": self.move and str(self.move),
            "after": position_to_json(self.after),
            "captured": self.captured,
            "returned_to": self.returned_to and str(self.returned_to),
            "entered": [[team.value, str(square)] for team, square in self.entered],
            **({} if self.seconds is None else {"seconds": self.seconds}),
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any], formation: Formation) -> PlayedTurn:
        """Read what `to_json` wrote. The data is trusted: nothing is replayed."""
        return cls(
            position_from_json(data["before"], formation),
            data["roll"],
            data["move"] and _stored_move(data["move"]),
            position_from_json(data["after"], formation),
            data["captured"],
            data["returned_to"] and Square.parse(data["returned_to"]),
            tuple((Team(team), Square.parse(square)) for team, square in data["entered"]),
            data.get("seconds"),
        )

    def __str__(self) -> str:
        return f"{self.roll} {self.notation}"


@functools.lru_cache(maxsize=1024)  # A turn is described again with the roll that follows it.
def _moved(team: Team, roll: int, move: Move, captured: bool) -> Message:
    facts = {"roll": roll, "origin": str(move.origin), "destination": str(move.destination)}
    if not captured:
        said = tr("{side} rolled {roll} and moved {origin} to {destination}.", side=team, **facts)
        return said.or_to(
            team, tr("You rolled {roll} and moved {origin} to {destination}.", **facts)
        )
    said = tr(
        "{side} rolled {roll} and moved {origin} to {destination}, capturing a pawn.",
        side=team,
        **facts,
    )
    own = tr("You rolled {roll} and moved {origin} to {destination}, capturing a pawn.", **facts)
    suffered = tr(
        "{side} rolled {roll} and moved {origin} to {destination}, capturing your pawn.",
        side=team,
        **facts,
    )
    return said.or_to(team, own).or_to(team.opponent, suffered)


def _arrivals(variant: Variant, after: Position, team: Team, known: int) -> list[Square]:
    """Where `team` has pawns outside the mask `known`, in the order in which they came home."""
    new = list(squares_of(after.occupancy(team) & ~known))
    if len(new) > 1:
        order = variant.home_order(team)
        new.sort(key=lambda square: order.index(square) if square in order else len(order))
    return new


def position_to_json(position: Position) -> list[Any]:
    """A position without its formation; far quicker to read back than its text form."""
    return [
        f"{position.blue_mask:x}",
        f"{position.red_mask:x}",
        position.to_move.value,
        position.turn_count,
        list(position.reserves),
        list(position.losses),
    ]


def position_from_json(data: list[Any], formation: Formation) -> Position:
    """Read what `position_to_json` wrote."""
    blue, red, to_move, turn_count, reserves, losses = data
    masks = int(blue, 16), int(red, 16)
    return Position(formation, *masks, Team(to_move), turn_count, tuple(reserves), tuple(losses))
