"""Whose seats are whose, and what they let their owners do."""

import creator_core as cc
from creator_frontend_web.matches import OpenMatch

LINK = "link"
"""The opponent that is a friend who has been sent the match's address."""


def own_teams(match: OpenMatch, visitor: str | None) -> list[cc.Team]:
    """Return the teams whose seats belong to this visitor."""
    return [team for team in cc.Team if visitor and match.owners.get(team) == visitor]


def open_seat(match: OpenMatch) -> cc.Team | None:
    """Return the seat that waits for a friend, if one does."""
    if mode(match) != LINK or match.table.outcome:
        return None
    return next((team for team in cc.Team if team not in match.owners), None)


def mode(match: OpenMatch) -> str:
    """Return `link`, `computer` or `local`, which is two people at one screen."""
    if match.notes.get(LINK):
        return LINK
    return "local" if between_people(match.table) else "computer"


def between_people(table: cc.Table) -> bool:
    """Say whether no computer plays."""
    return all(player.is_human for player in table.players.values())


def may_advance(match: OpenMatch, teams: list[cc.Team]) -> bool:
    """Say whether the owner of `teams` drives this turn: their own, or their computer rival's."""
    table = match.table
    if not teams or table.outcome or open_seat(match):
        return False
    return table.position.to_move in teams or table.agent_to_move is not None


def may_be_advised(match: OpenMatch) -> bool:
    """Say whether an analyst may be asked: never during a live match between people."""
    return match.table.outcome is not None or not between_people(match.table)


def may_rematch(match: OpenMatch, teams: list[cc.Team]) -> bool:
    """Say whether the owner of `teams` can ask for a rematch: there must have been an opponent."""
    unopposed = mode(match) == LINK and len(match.owners) < len(cc.Team)
    return bool(teams) and match.table.outcome is not None and not unopposed


def resigning_team(table: cc.Table, teams: list[cc.Team]) -> cc.Team:
    """Return the side that the owner of `teams` gives up: with both, the one to move."""
    return table.position.to_move if table.position.to_move in teams else teams[0]
