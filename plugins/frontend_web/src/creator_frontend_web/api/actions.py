"""What a visitor can do to a match. Each action changes an open copy, which is then saved."""

from collections.abc import Callable
from dataclasses import dataclass

import creator_core as cc
from creator_frontend_web.api import seats
from creator_frontend_web.bodies import Body, text_field
from creator_frontend_web.errors import ForbiddenError
from creator_frontend_web.matches import (
    Matches,
    OpenMatch,
    new_match_id,
    require_person_to_move,
    require_playing,
)


@dataclass(frozen=True)
class Attempt:
    """One request to act: on which match, by whom, with what details."""

    matches: Matches
    match: OpenMatch
    visitor: str
    body: Body

    @property
    def teams(self) -> list[cc.Team]:
        """The teams whose seats the visitor owns."""
        return seats.own_teams(self.match, self.visitor)


def require_seat(attempt: Attempt, action: str) -> None:
    """Refuse everything but joining to someone without a seat."""
    if action != "join" and not attempt.teams:
        raise ForbiddenError("You have no seat in this match.")


def _roll(attempt: Attempt) -> None:
    _table_to_advance(attempt).roll()


def _move(attempt: Attempt) -> None:
    table = _table_to_advance(attempt)
    require_person_to_move(table)
    turn = table.play(cc.Move.parse(text_field(attempt.body, "move")))
    match = attempt.match
    if seats.mode(match) == seats.LINK:
        # Rolling for a player who has asked for it halves the requests of an online turn.
        wishes = {
            **match.notes.get("auto_roll", {}),
            turn.team: attempt.body.get("auto_roll") is True,
        }
        match.notes = {**match.notes, "auto_roll": wishes}
        if not table.outcome and wishes.get(table.position.to_move):
            table.roll()


def _computer(attempt: Attempt) -> None:
    _table_to_advance(attempt)
    attempt.matches.play_computer_move(attempt.match)


def _replace(attempt: Attempt) -> None:
    table = _table_to_advance(attempt)
    if table.agent_to_move is None:
        raise cc.OutOfTurnError("it is not the computer's turn")
    agent = attempt.matches.registry.agents[text_field(attempt.body, "agent")]
    table.seat(table.position.to_move, cc.Player(agent.id, agent.name))


def _resign(attempt: Attempt) -> None:
    table = attempt.match.table
    table.resign(seats.resigning_team(table, attempt.teams))


def _undo(attempt: Attempt) -> None:
    if seats.mode(attempt.match) == seats.LINK:
        raise cc.OutOfTurnError("there is no undo against a friend by link")
    attempt.match.table.undo()


def _join(attempt: Attempt) -> None:
    match, seat = attempt.match, seats.open_seat(attempt.match)
    if attempt.teams:
        raise cc.OutOfTurnError("you already have a seat; the other is for your friend")
    if seat is None:
        raise cc.OutOfTurnError("both seats are taken, but you can watch")
    match.owners = {**match.owners, seat.value: attempt.visitor}


def _rematch(attempt: Attempt) -> None:
    match, matches = attempt.match, attempt.matches
    if not seats.may_rematch(match, attempt.teams):
        raise cc.OutOfTurnError("a rematch follows a match that was played to its end")
    if match.notes.get("rematch"):
        return
    owners = {cc.Team(team).opponent.value: owner for team, owner in match.owners.items()}
    table = match.table.rematch(matches.dice)
    notes = {seats.LINK: seats.mode(match) == seats.LINK}
    sequel = OpenMatch(new_match_id(), table, attempt.visitor, owners=owners, notes=notes)
    # Added first, so that the note never names a match that is not there.
    matches.add(sequel)
    match.notes = {**match.notes, "rematch": sequel.id}


def _table_to_advance(attempt: Attempt) -> cc.Table:
    match = attempt.match
    require_playing(match.table)
    if seats.open_seat(match):
        raise cc.OutOfTurnError("your friend has not taken the other seat yet")
    if not seats.may_advance(match, attempt.teams):
        raise cc.OutOfTurnError("it is your opponent's turn")
    return match.table


ACTIONS: dict[str, Callable[[Attempt], None]] = {
    "roll": _roll,
    "move": _move,
    "computer": _computer,
    "replace": _replace,
    "resign": _resign,
    "undo": _undo,
    "join": _join,
    "rematch": _rematch,
}
