"""Starting a match: from the setup screen's choices, or from a record."""

import secrets

import creator_core as cc
from creator_frontend_web.api.catalogue import default_choices, player_id
from creator_frontend_web.api.drawn import drawn_formation
from creator_frontend_web.api.seats import LINK
from creator_frontend_web.bodies import Body, text_field
from creator_frontend_web.errors import InvalidError
from creator_frontend_web.matches import MOST_TURNS, Matches, OpenMatch, new_match_id

LARGEST_RECORD = 2 * 1024 * 1024
_LONGEST_NAME = 200


def from_choices(matches: Matches, body: Body, visitor: str) -> OpenMatch:
    """Return the match that the body asks for, not yet stored."""
    defaults = default_choices(matches.registry)
    chosen = {key: text_field(body, key, default) for key, default in defaults.items()}
    custom, side = text_field(body, "custom", ""), _side(body)
    formation = (
        drawn_formation(custom) if custom else matches.registry.formations[chosen["formation"]]
    )
    table = matches.new_table(
        formation, chosen["variant"], player_id(chosen["opponent"]), side.opponent
    )
    by_link = chosen["opponent"] == LINK
    owners = {side.value: visitor} if by_link else _seats_for(table, visitor)
    return OpenMatch(new_match_id(), table, visitor, owners=owners, notes={LINK: by_link})


def from_record(matches: Matches, content: bytes, visitor: str) -> OpenMatch:
    """Return a record's match, with the visitor in every person's seat; not yet stored."""
    record = cc.Record.loads(content, matches.registry.variants, matches.dice, name="The file")
    if len(record.match.history) > MOST_TURNS:
        raise InvalidError(f"The file has over {MOST_TURNS:,} turns.")
    table = cc.Table.from_record(record)
    # Without this, a file could make every later request carry megabytes.
    texts = [table.formation.id, table.formation.name, record.blue.name, record.red.name]
    texts += [record.blue.agent, record.red.agent]
    grid = table.formation.grid
    if (
        max(len(record.match.undone_rolls), len(grid), len(grid[0]), *map(len, texts))
        > _LONGEST_NAME
    ):
        raise InvalidError(
            f"The file has a name, a grid or a list of rolls over {_LONGEST_NAME} long."
        )
    return OpenMatch(new_match_id(), table, visitor, owners=_seats_for(table, visitor))


def _seats_for(table: cc.Table, visitor: str) -> dict[str, str]:
    people = [team for team, player in table.players.items() if player.is_human]
    # Between two computers, someone must still drive the match, and find it again.
    return {team.value: visitor for team in people or cc.Team}


def _side(body: Body) -> cc.Team:
    side = text_field(body, "side", cc.Team.BLUE)
    if side == "random":
        return secrets.choice(list(cc.Team))
    if side not in list(cc.Team):
        raise InvalidError('"side" must be "BLUE", "RED" or "random".')
    return cc.Team(side)
