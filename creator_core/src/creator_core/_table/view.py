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
from creator_core._message import Message, joined, tr
from creator_core._rules.moveset import MoveSet
from creator_core._rules.values import Mark, Outcome
from creator_core._rules.variant import Variant

COLOURS = {Team.BLUE: tr("Blue"), Team.RED: tr("Red")}
"""What a person who has no name is called."""
# Every reply has one of a few sentences. A message, a team and a name may be equal as text.
_made_once = functools.lru_cache(maxsize=512, typed=True)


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

    @property
    def counters(self) -> str:
        """The pawns in reserve, if there are any."""
        return _in_reserve(self.reserve) if self.reserve else ""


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
        mover, roll = self.sides[self.position.to_move], self.roll
        name = mover.name
        if name.casefold() == self.sides[mover.team.opponent].name.casefold():
            name = name_in_full(name, mover.team)
        if self.outcome:
            return with_full_stop(self.outcome)
        if self.finishing or self.ply < self.plies:
            return self.status
        if not mover.player.is_human:
            if failed:
                return tr("{side} is stuck.", side=name)
            if roll:
                return _thinking(name, roll)
            said = _to_roll(name)
        elif mover.team not in held:
            said = _waiting_for(name)
        elif sum(self.sides[Team(team)].player.is_human for team in held) > 1:
            said = _to_move(name, roll) if roll else _to_roll(name)
        else:
            said = _your_turn(roll)
        return said if roll else _after_any_pass(self.last, said)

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
            name=name_of(team, player),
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
    if finishing:
        status: str = tr("Quick finish: turn {turn}.", turn=ply + 1)
    elif ply < plies:
        status = _looking_back(ply, plies)
    else:
        status = (
            with_full_stop(_named_end(outcome, players)) if outcome else _status(mover, roll, last)
        )
    return View(
        position=position,
        roll=roll,
        target=mover.target,
        moves=moves,
        last=last,
        sides=sides,
        marks=() if outcome else tuple(variant.marks(position)),
        notice="" if outcome else variant.notice(position),
        warning=_warning(*(team for team, side in sides.items() if side.near_win)),
        status=status,
        outcome=outcome,
        can_undo=can_undo,
        ply=ply,
        plies=plies,
        can_redo=can_redo,
        finishing=finishing,
    )


def name_of(team: Team, player: Player) -> str:
    """What the player of a side is called."""
    return player.name or (COLOURS[team] if player.is_human else player.agent)


def with_full_stop(result: object) -> Message:
    """An ending as a sentence. It may begin with a name, whose capitals are its owner's."""
    return tr("{result}.", result=result)


def _named_end(outcome: Outcome, players: Mapping[Team, Player]) -> str:
    """The ending, which names a winner who has a name."""
    said, winner = str(outcome), outcome.winner
    if winner and players[winner].name and isinstance(said, Message):
        said = said.with_values({**said.values, "side": name_in_full(players[winner].name, winner)})
    return said


@_made_once
def name_in_full(name: str, team: Team) -> Message:
    """With its side's colour, to tell it from a namesake."""
    return tr("{name} ({colour})", name=name, colour=team.label)


def _status(mover: SideView, roll: int | None, last: PlayedTurn | None) -> str:
    if roll is None:
        return _after_any_pass(last, _to_roll(mover.team))
    if mover.player.is_human:
        return _to_move(mover.team, roll)
    return _thinking(name_in_full(mover.name, mover.team), roll)


def _after_any_pass(last: PlayedTurn | None, said: str) -> str:
    return joined([last.describe(), said]) if last and last.move is None else said


@_made_once
def _your_turn(roll: int | None) -> Message:
    return tr("Your turn: you rolled {roll}.", roll=roll) if roll else tr("Your turn to roll.")


@_made_once
def _waiting_for(side: str) -> Message:
    return tr("Waiting for {side}.", side=side)


@_made_once
def _to_roll(side: str) -> Message:
    return tr("{side} to roll.", side=side)


@_made_once
def _to_move(side: str, roll: int) -> Message:
    return tr("{side} rolled {roll}: move a pawn.", side=side, roll=roll)


@_made_once
def _thinking(side: str, roll: int) -> Message:
    return tr("{side} rolled {roll} and is thinking.", side=side, roll=roll)


def _looking_back(ply: int, plies: int) -> str:
    if not ply:
        return tr("The start of the match.")
    return tr("After turn {turn} of {turns}.", turn=ply, turns=plies)


@_made_once
def _warning(*near: Team) -> str:
    if len(near) != 1:
        return tr("Both teams are one square from winning.") if near else ""
    said = tr("{side} is one square from winning.", side=near[0])
    return said.or_to(near[0], tr("You are one square from winning."))


@_made_once
def _in_reserve(pawns: int) -> str:
    return tr("Reserve {pawns}", pawns=pawns)
