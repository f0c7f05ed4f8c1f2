"""The view model: everything that a frontend draws, so that no frontend holds a rule."""

import functools
from collections.abc import Collection, Mapping, Sequence

import attrs

from creator_core._board.move import Move
from creator_core._board.position import Position
from creator_core._board.square import Square, squares_of
from creator_core._board.team import Team
from creator_core._match.played_turn import PlayedTurn
from creator_core._match.player import Player
from creator_core._rules.moveset import MoveSet
from creator_core._rules.values import Mark, Outcome
from creator_core._rules.variant import Variant


@attrs.frozen
class SideView:
    """One team's player and progress."""

    team: Team
    player: Player
    name: str
    target: tuple[Square, ...]
    held: tuple[Square, ...]
    score: int
    needed: int
    """The score that wins."""
    reserve: int
    captures_suffered: int
    near_win: bool
    """Whether the team is one square from winning."""
    rolls: tuple[int, ...]
    """How often the team has rolled a 1, a 2 and so on, in the whole match so far."""


@attrs.frozen
class View:
    """One moment of a match, ready to draw."""

    position: Position
    roll: int | None
    target: tuple[Square, ...]
    """The squares to outline: the target of the side to move."""
    moves: Sequence[Move]
    """The legal moves. Empty unless a person can move now."""
    last: PlayedTurn | None
    sides: Mapping[Team, SideView]
    marks: tuple[Mark, ...]
    notice: str
    """The variant's sentence about the position, or nothing."""
    warning: str
    """Says who is one square from winning, or nothing."""
    status: str
    """The sentence that describes the turn."""
    outcome: Outcome | None
    can_undo: bool
    ply: int
    """How many turns lead to this view; less than `plies` when looking back."""
    plies: int
    can_redo: bool = False
    finishing: bool = False
    """Whether a quick finish is under way, so that nobody is to move."""

    def prompt(self, held: Collection[str], *, failed: bool = False) -> str:
        """`status`, as it is put to someone who holds the seats of these teams.

        `failed` says that the computer to move has given up thinking.
        """
        mover = self.sides[self.position.to_move]
        if self.outcome or self.finishing or self.ply < self.plies:
            return self.status
        if not mover.player.is_human:
            return f"{mover.name} ({mover.team}) is stuck." if failed else self.status
        passed = f"{self.last.describe()} " if self.last and self.last.move is None else ""
        if mover.team not in held:
            return f"{passed}Waiting for {mover.name}."
        if sum(self.sides[Team(team)].player.is_human for team in held) > 1:
            return self.status
        return f"Your turn: you rolled {self.roll}." if self.roll else f"{passed}Your turn to roll."

    @functools.cached_property
    def destinations(self) -> Mapping[Square, tuple[Square, ...]]:
        """`moves` by pawn: where each may go."""
        return MoveSet.of(self.moves).destinations()


def build_view(
    *,
    position: Position,
    variant: Variant,
    players: Mapping[Team, Player],
    roll_counts: Mapping[Team, tuple[int, ...]],
    roll: int | None,
    last: PlayedTurn | None,
    outcome: Outcome | None,
    can_undo: bool,
    can_redo: bool,
    ply: int,
    plies: int,
    finishing: bool = False,
) -> View:
    """Work a view out from a table's state."""
    needed = variant.score_to_win(position.formation)
    sides = {
        team: SideView(
            team=team,
            player=player,
            name=player.name or (team.title() if player.is_human else player.agent),
            target=position.formation.targets(team),
            held=squares_of(position.held_mask(team)),
            score=position.score(team),
            needed=needed,
            reserve=position.reserve(team),
            captures_suffered=position.captures_suffered(team),
            near_win=outcome is None and position.score(team) == needed - 1,
            rolls=roll_counts[team],
        )
        for team, player in players.items()
    }
    mover = sides[position.to_move]
    moves: Sequence[Move] = ()
    if roll is not None and ply == plies and mover.player.is_human and not finishing:
        moves = variant.legal_moves(position, roll)
    status = _looking_back(ply, plies)
    if finishing:
        status = f"Quick finish: turn {ply + 1}."
    elif ply == plies:
        status = result_text(outcome, players) if outcome else _status(mover, roll, last)
    return View(
        position=position,
        roll=roll,
        target=mover.target,
        moves=moves,
        last=last,
        sides=sides,
        marks=() if outcome else tuple(variant.marks(position)),
        notice="" if outcome else variant.notice(position),
        warning=_warning([team for team, side in sides.items() if side.near_win]),
        status=status,
        outcome=outcome,
        can_undo=can_undo,
        ply=ply,
        plies=plies,
        can_redo=can_redo,
        finishing=finishing,
    )


def result_text(outcome: Outcome, players: Mapping[Team, Player]) -> str:
    """The ending as a sentence, which names a winner who has a name."""
    winner = outcome.winner
    if winner and players[winner].name:
        return f"{players[winner].name} ({winner}){str(outcome).removeprefix(winner)}."
    return f"{outcome}."


def _status(mover: SideView, roll: int | None, last: PlayedTurn | None) -> str:
    if roll is None:
        passed = f"{last.describe()} " if last and last.move is None else ""
        return f"{passed}{mover.team} to roll."
    if mover.player.is_human:
        return f"{mover.team} rolled {roll}: move a pawn."
    return f"{mover.name} ({mover.team}) rolled {roll} and is thinking."


def _looking_back(ply: int, plies: int) -> str:
    return f"After turn {ply} of {plies}." if ply else "The start of the match."


def _warning(near: list[Team]) -> str:
    if not near:
        return ""
    return f"{'Both teams are' if len(near) > 1 else f'{near[0]} is'} one square from winning."
