"""Who a visitor is, and what their seats let them do."""

import creator_core as cc
from creator_frontend_web.cookies import current_visitor, fingerprint
from creator_frontend_web.matches import OpenMatch


def own_teams(match: OpenMatch, secret: str | None = None) -> list[cc.Team]:
    """Return the teams whose seats belong to this visitor, or to the holder of `secret`."""
    visitor = fingerprint(secret) if secret else current_visitor()
    return [team for team in cc.Team if visitor and match.owners.get(team) == visitor]


def may_advance(table: cc.Table, teams: list[cc.Team]) -> bool:
    """Say whether the owner of `teams` drives this turn: their own, or their computer rival's."""
    return bool(teams) and (table.position.to_move in teams or table.agent_to_move is not None)


def resigning_team(table: cc.Table, teams: list[cc.Team]) -> cc.Team:
    """Return the side that the owner of `teams` gives up: with both, the one to move."""
    return table.position.to_move if table.position.to_move in teams else teams[0]
