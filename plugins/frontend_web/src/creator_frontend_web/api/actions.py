"""What the owner of a seat can do to a match that is still being played."""

from collections.abc import Callable
from dataclasses import dataclass

import creator_core as cc
from creator_frontend_web.api.seats import may_advance, resigning_team
from creator_frontend_web.bodies import Body, text_field
from creator_frontend_web.matches import Matches, OpenMatch, require_person_to_move


@dataclass(frozen=True)
class Attempt:
    """One request to act: on which match, by the owner of which teams, with what details."""

    matches: Matches
    match: OpenMatch
    teams: list[cc.Team]
    body: Body


def _roll(attempt: Attempt) -> None:
    _table_to_advance(attempt).roll()


def _move(attempt: Attempt) -> None:
    table = _table_to_advance(attempt)
    require_person_to_move(table)
    table.play(cc.Move.parse(text_field(attempt.body, "move")))


def _computer(attempt: Attempt) -> None:
    attempt.matches.play_computer_move(attempt.match)


def _resign(attempt: Attempt) -> None:
    table = attempt.match.table
    table.resign(resigning_team(table, attempt.teams))


def _table_to_advance(attempt: Attempt) -> cc.Table:
    if not may_advance(attempt.match.table, attempt.teams):
        raise cc.OutOfTurnError("it is your opponent's turn")
    return attempt.match.table


ACTIONS: dict[str, Callable[[Attempt], None]] = {
    "roll": _roll,
    "move": _move,
    "computer": _computer,
    "resign": _resign,
}
